import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '../base/findings';
import { KINDS } from '../base/kinds';
import { sameKind } from '../base/objects';
import { quotedList } from '../base/quotedList';
import { folderSourceOf } from '../repository/argocd/applications';
import { leavesOf, stringsIn } from '../repository/fields';
import { DeployedObject } from '../repository/types';
import { readYaml } from '../yaml/readYaml';
import { ClusterDiff, placeOf } from './ClusterDiff';

const CREDENTIAL_KEY =
  /(password|passwd|passphrase|token|(api|private|secret|access)[_-]?key|client[_-]?secret)$/i;
const CREDENTIAL_TEXT = /PRIVATE KEY-----|:\/\/[^\s/:@]+:[^\s/@$]+@/;
/** Encrypted, or a variable that Flux fills in. */
const NOT_A_VALUE = /^(ENC\[|\$\{\w+\}$|$)/;

const decode = (text: unknown) => Buffer.from(`${text}`, 'base64').toString();

/** Helm values are settings, so only what plainly is a credential counts. */
function credentialsIn(text: string): [string, unknown][] {
  return [...leavesOf(readYaml(text, { lastKeyWins: true }).documents)]
    .filter(
      ({ keys, value }) =>
        typeof value === 'string' &&
        (CREDENTIAL_TEXT.test(value) ||
          (CREDENTIAL_KEY.test(keys.at(-1)!) &&
            !/existing|secret.*(password|token)key/i.test(keys.join('.')))),
    )
    .map(({ keys, value }) => [keys.slice(1).join('.'), value]);
}

function valuesInClear(
  secret: DeployedObject | undefined,
): [string, unknown][] {
  const { data, stringData } = { ...secret?.object };
  const values: [string, unknown][] = secret?.generatedFrom
    ? Object.entries(data ?? {}).flatMap(([key, value]) =>
        /\.ya?ml$/.test(key)
          ? credentialsIn(decode(value))
          : [[key, decode(value)]],
      )
    : Object.entries({ ...data, ...stringData });
  return values.filter(([, value]) => !NOT_A_VALUE.test(`${value ?? ''}`));
}

function inClear(diff: ClusterDiff, secret: DeployedObject): Finding[] {
  const old = new Map(valuesInClear(diff.before.find(secret.ref)));
  const keys = valuesInClear(secret)
    .filter(([key, value]) => old.get(key) !== value)
    .map(([key]) => key);
  return keys.length === 0
    ? []
    : [
        error(
          'secret-in-clear',
          `The Secret \`${secret.ref.name}\` would hold ${quotedList(keys)} in clear in Git.`,
          'Give the value as a secret to encrypt, or refer to an ExternalSecret or an existing Secret.',
          placeOf(diff, secret),
        ),
      ];
}

function undecrypted(diff: ClusterDiff, secret: DeployedObject): Finding[] {
  const { unit, via } = secret;
  // Under Argo CD a plugin or a kustomize generator decrypts, if anything does.
  const decrypts =
    unit.object?.spec?.decryption?.provider === 'sops' ||
    folderSourceOf(unit.object)?.plugin ||
    diff.after.kustomizations.some(
      ({ path, content }) =>
        via.includes(path) && stringsIn(content.generators).length > 0,
    );
  return decrypts
    ? []
    : [
        error(
          'secret-not-decrypted',
          `The Secret \`${secret.ref.name}\` is encrypted, but \`${unit.ref.name}\`, which applies it, does not decrypt.`,
          unit.engine === 'flux'
            ? 'Give that Kustomization `decryption.provider: sops` and its key.'
            : 'Argo CD cannot decrypt it: use an ExternalSecret or an existing Secret.',
          placeOf(diff, secret),
        ),
      ];
}

/** No Secret is in clear, and an encrypted one has a unit that decrypts it. */
export function checkSecrets(diff: ClusterDiff): Finding[] {
  return diff.changed
    .filter(({ ref }) => sameKind(ref, KINDS.secret))
    .flatMap(secret => {
      if (diff.input.pendingSecrets.has(secret.declaredAt.path)) {
        return undecrypted(diff, secret);
      }
      const newlyEncrypted =
        secret.object.sops && !diff.before.find(secret.ref)?.object.sops;
      return [
        ...inClear(diff, secret),
        ...(newlyEncrypted ? undecrypted(diff, secret) : []),
      ];
    });
}

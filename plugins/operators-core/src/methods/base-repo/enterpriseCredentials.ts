import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error, note, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { SecretSlot } from '../../recipes/presets/types';
import { FLUX_SYSTEM } from '../../repository/namespaces';
import { secretFile, secretNameOf } from '../../secrets/providers';
import { Stage, StageFile } from '../stage';
import { Install } from '../types';

const registrySlot = (name: string, title: string): SecretSlot => ({
  name,
  title,
  type: 'kubernetes.io/dockerconfigjson',
  keys: [{ name: '.dockerconfigjson' }],
});

const GIT_SLOT: SecretSlot = {
  name: 'git',
  title: 'The Git credential',
  keys: [{ name: 'username' }, { name: 'password' }],
};
const GIT_SSH_SLOT: SecretSlot = {
  ...GIT_SLOT,
  keys: [{ name: 'identity' }, { name: 'known_hosts' }],
};

/** The enterprise base names these two Secrets itself. */
const REGISTRY_SECRETS = [
  {
    name: 'oci-creds',
    slot: registrySlot('charts', 'The chart registry credential'),
  },
  {
    name: 'registry-credentials',
    slot: registrySlot('images', 'The image registry credential'),
  },
];

export interface EnterpriseCredentials {
  gitSecretName: string;
  /** What the source needs before it can be fetched. */
  git?: Stage;
  /** These go to a namespace that the base creates, so the base cannot wait for them. */
  registries?: Stage;
  findings: Finding[];
}

/** The stages that provide the Secrets of the enterprise edition, unless Git or the cluster has them. */
export function enterpriseCredentials(
  install: Install,
  target: { service: string; namespace: string; url: string },
): EnterpriseCredentials {
  const { service, namespace } = target;
  const sources = install.options.secrets ?? {};
  const findings: Finding[] = [];

  function provide(
    slot: SecretSlot,
    secret: { name: string; namespace: string },
  ): StageFile[] {
    const source = sources[slot.name] ?? {
      source: 'existing',
      name: secret.name,
    };
    const field = `secrets.${slot.name}`;
    const name = secretNameOf(source) ?? secret.name;
    if (name !== secret.name) {
      throw new Refusal(
        error(
          'request-invalid',
          `The enterprise base reads the Secret \`${secret.name}\`, not \`${name}\`.`,
          `Name the Secret \`${secret.name}\`, or supply its value.`,
          { field },
        ),
      );
    }
    if (install.cluster.find({ ...KINDS.secret, ...secret })) {
      return [];
    }
    const file = secretFile(install, slot, secret, source);
    if (!file) {
      findings.push(
        note(
          'credentials-referenced',
          `${slot.title} is expected in the Secret \`${secret.namespace}/${secret.name}\`, which is not in Git.`,
          `Make sure that it exists in the cluster, or supply it with the request.${slot.name === GIT_SLOT.name ? ' A source that cannot be fetched holds up every Kustomization that waits for `sources`.' : ''}`,
          { field },
        ),
      );
    }
    return file ? [file] : [];
  }

  const stageOf = (
    name: string,
    what: string,
    home: string,
    files: StageFile[],
  ): Stage | undefined =>
    files.length === 0
      ? undefined
      : {
          name,
          role: 'credentials',
          service: name,
          description: `Provide the enterprise ${what}`,
          namespace: home,
          content: { type: 'manifests', files },
          after: [],
        };

  const gitSecretName = secretNameOf(sources.git) ?? 'enterprise-repo';
  const gitFiles = provide(
    target.url.startsWith('ssh:') ? GIT_SSH_SLOT : GIT_SLOT,
    { name: gitSecretName, namespace: FLUX_SYSTEM },
  );
  const registryFiles = REGISTRY_SECRETS.flatMap(({ slot, name }) =>
    provide(slot, { name, namespace }),
  );
  return {
    gitSecretName,
    git: stageOf('enterprise-repo', 'Git credential', FLUX_SYSTEM, gitFiles),
    registries: stageOf(
      `${service}-registries`,
      'registry credentials',
      namespace,
      registryFiles,
    ),
    findings,
  };
}

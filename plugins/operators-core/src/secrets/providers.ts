import {
  GroupKind,
  KubernetesObject,
  SecretSource,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isKind } from '../base/objects';
import { SecretSlot } from '../recipes/presets/types';
import { existing } from './existing/existing';
import { external } from './external/external';
import { fromModule } from './module/fromModule';
import { sealed } from './sealed/sealed';
import { sops } from './sops/sops';
import { SecretTarget, SourceProvider, StageFile, WantedSecret } from './types';

const PROVIDERS: Record<SecretSource['source'], SourceProvider> = {
  sops,
  sealed,
  external,
  existing,
  provider: fromModule,
};

const DEFAULT_SOURCE: SecretSource = { source: 'sops' };

/** The kinds that hold a Secret, or from which a controller makes one. */
export const SECRET_KINDS: GroupKind[] = Object.values(PROVIDERS).flatMap(
  ({ kind }) => kind ?? [],
);

/** The file that provides a Secret. An existing Secret needs none. */
export function secretFile(
  target: SecretTarget,
  slot: SecretSlot,
  metadata: WantedSecret['metadata'],
  source: SecretSource = DEFAULT_SOURCE,
): StageFile | undefined {
  return PROVIDERS[source.source].file({ target, slot, metadata }, source);
}

/** The Secret's name, where its source chooses it. */
export const secretNameOf = (source?: SecretSource): string | undefined =>
  source && PROVIDERS[source.source].secretName?.(source);

/** The names of the existing Secrets among some sources, by slot. */
export function existingSecretNames(
  sources: Record<string, SecretSource> = {},
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(sources).flatMap(([slot, source]) => {
      const name = secretNameOf(source);
      return name === undefined ? [] : [[slot, name]];
    }),
  );
}

/** Whether a source needs a value for each of the Secret's keys, and so needs to know them. */
export const takesValues = (source: SecretSource = DEFAULT_SOURCE): boolean =>
  PROVIDERS[source.source].takesValues === true;

/** Whether a source asks for nothing, so that a Secret in Git stays as it is. */
export function isBlank(source: SecretSource = DEFAULT_SOURCE): boolean {
  const { keys, rotate } = source as { keys?: unknown; rotate?: boolean };
  return takesValues(source) && !keys && !rotate;
}

/** Whether Flux or Argo CD must decrypt a file before it can apply it. */
export const needsDecryption = ({ encrypt, encryption }: StageFile): boolean =>
  encrypt !== undefined &&
  PROVIDERS[encryption?.provider ?? 'sops'].decryptedByEngine === true;

/** Why an object gives more than a plain Secret of one's own, as a clause. */
export const secretPrivilege = (object: KubernetesObject): string | undefined =>
  Object.values(PROVIDERS)
    .find(({ kind }) => kind && isKind(object, kind))
    ?.privilege?.(object);

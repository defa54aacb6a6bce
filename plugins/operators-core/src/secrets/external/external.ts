import { KINDS } from '../../base/kinds';
import { apiVersionOf } from '../../base/objects';
import { fileOf, mayBeToken } from '../manifests';
import { SourceOf, SourceProvider } from '../types';

/** An ExternalSecret, from which the External Secrets Operator makes the Secret. */
export const external: SourceProvider<SourceOf<'external'>> = {
  kind: KINDS.externalSecret,
  file: ({ slot, metadata }, source) =>
    fileOf({
      apiVersion: apiVersionOf(KINDS.externalSecret),
      kind: KINDS.externalSecret.kind,
      metadata: { ...metadata },
      spec: {
        refreshInterval: '1h',
        secretStoreRef: {
          kind: source.storeKind ?? 'ClusterSecretStore',
          name: source.store,
        },
        target: {
          name: metadata.name,
          ...(slot.type && { template: { type: slot.type } }),
        },
        dataFrom: [{ extract: { key: source.remoteKey } }],
      },
    }),
  privilege: ({ spec }) =>
    spec?.target?.manifest || mayBeToken(spec?.target?.template?.type)
      ? 'it writes something other than a plain Secret'
      : undefined,
};

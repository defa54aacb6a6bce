import { error, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { apiVersionOf } from '../../base/objects';
import { fileOf, mayBeToken } from '../manifests';
import { placeholders, valuesOf } from '../typedValues';
import { SourceOf, SourceProvider } from '../types';
import { certificateOf } from './certificateOf';

const CLUSTER_WIDE = 'sealedsecrets.bitnami.com/cluster-wide';

/** A SealedSecret, which only the cluster's controller can open. */
export const sealed: SourceProvider<SourceOf<'sealed'>> = {
  kind: KINDS.sealedSecret,
  takesValues: true,
  file({ target: { cluster, repository }, slot, metadata }, { keys, rotate }) {
    const field = `secrets.${slot.name}`;
    if (!repository) {
      throw new Refusal(
        error(
          'request-invalid',
          `${slot.title} cannot be sealed in an exported program.`,
          'Use the source `sops`, whose values the program takes from its secret config.',
          { field },
        ),
      );
    }
    const certificate = certificateOf(cluster, repository, field);
    const encrypt = valuesOf(slot, keys);
    return {
      ...fileOf({
        apiVersion: apiVersionOf(KINDS.sealedSecret),
        kind: KINDS.sealedSecret.kind,
        metadata: { ...metadata },
        spec: {
          encryptedData: placeholders(encrypt),
          template: { metadata: { ...metadata }, type: slot.type ?? 'Opaque' },
        },
      }),
      encrypt,
      encryption: { provider: 'sealed', certificate },
      rotate,
    };
  },
  privilege({ metadata, spec }) {
    if (mayBeToken(spec?.template?.type)) {
      return 'it writes something other than a plain Secret';
    }
    return [metadata, spec?.template?.metadata].some(
      each => each?.annotations?.[CLUSTER_WIDE] === 'true',
    )
      ? "it is sealed for the whole cluster, so it may be a copy of another team's"
      : undefined;
  },
};

import { KINDS } from '../../base/kinds';
import { mayBeToken } from '../manifests';
import { placeholders, valuesOf } from '../typedValues';
import { SourceOf, SourceProvider } from '../types';

/** The Secret itself, encrypted under the repository's `.sops.yaml`. */
export const sops: SourceProvider<SourceOf<'sops'>> = {
  kind: KINDS.secret,
  decryptedByEngine: true,
  takesValues: true,
  file({ slot, metadata }, { keys, rotate }) {
    const encrypt = valuesOf(slot, keys);
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { ...metadata },
      type: slot.type ?? 'Opaque',
      stringData: placeholders(encrypt),
    };
    return {
      name: `${metadata.name}.sops.yaml`,
      objects: [secret],
      encrypt,
      rotate,
    };
  },
  privilege: ({ type }) =>
    mayBeToken(type)
      ? "it would be filled with a ServiceAccount's token"
      : undefined,
};

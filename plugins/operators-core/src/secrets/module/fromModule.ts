import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { omit } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { fileOf } from '../manifests';
import { SourceOf, SourceProvider } from '../types';

/** The manifest that a backend module's provider writes. */
export const fromModule: SourceProvider<SourceOf<'provider'>> = {
  file(
    { target: { cluster, facts }, slot, metadata },
    { provider, settings = {} },
  ) {
    const manifest = facts.secretManifest(provider, {
      ...metadata,
      cluster: cluster.name,
      type: slot.type ?? 'Opaque',
      keys: slot.keys.map(key => key.name),
      settings,
    });
    if (!manifest.proven) {
      throw new Refusal(
        error(
          'secret-required',
          `The provider \`${provider}\` gave no manifest for ${slot.title}: ${manifest.reason}`,
          'Correct `provider` or its `settings`, or choose another source.',
          { field: `secrets.${slot.name}` },
        ),
      );
    }
    const { apiVersion, kind, ...rest } = manifest.value;
    return fileOf({
      apiVersion,
      kind,
      metadata: { ...metadata },
      ...omit(rest, 'metadata'),
    } as KubernetesObject);
  },
};

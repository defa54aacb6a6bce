import { JsonObject } from '@backstage/types';
import {
  KubernetesObject,
  UpdateRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { omit, pick } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { Workload } from '../../inventory/types';
import { differences } from '../../yaml/differences';
import { mergePatch } from '../../yaml/mergePatch';
import { refuseList } from '../create/fromManifests';
import { mergeChanges } from './mergeChanges';
import { WorkloadChange } from './WorkloadChange';

const IDENTITY = ['apiVersion', 'kind', 'metadata', 'status'];

/** The change whose values are the primary resource's own fields, such as `spec`. */
export function changeByFields(
  { primary }: Workload,
  { values = {}, previous }: Pick<UpdateRequest, 'values' | 'previous'>,
): WorkloadChange {
  const fixed = IDENTITY.find(key => key in values);
  if (fixed) {
    throw new Refusal(
      error(
        'request-invalid',
        `\`${fixed}\` cannot be changed by this action.`,
        'Give only fields such as `spec`.',
        { field: `values.${fixed}` },
      ),
    );
  }
  refuseList(values, 'values.items');

  const current = omit(primary.object, IDENTITY);
  const wanted = (
    previous
      ? mergeChanges({ previous, wanted: values, current })
      : mergePatch(current, values)
  ) as JsonObject;
  const identity = pick(primary.object, IDENTITY);
  const after = { ...identity, ...wanted } as KubernetesObject;
  return {
    changed: [{ deployed: primary, after }],
    added: [],
    removed: [],
    fields: differences(current, wanted).map(({ keys }) => keys.join('.')),
  };
}

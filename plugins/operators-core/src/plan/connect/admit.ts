import { JsonObject } from '@backstage/types';
import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, xorWith } from 'lodash';
import { Workload } from '../../inventory/types';
import { readPreset } from '../../recipes/readPreset';
import { Recipes } from '../../recipes/Recipes';
import { Preset, WorkloadObjects } from '../../recipes/types';
import { stringsIn } from '../../repository/fields';
import { differences } from '../../yaml/differences';
import { getAt, toPointer } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { refusalOf } from '../edit/attempts';
import { editObject } from '../edit/editObject';
import { carrierOf } from '../privileges/ExemptChange';
import { changeByPreset } from '../update/changeByPreset';
import { WorkloadChange } from '../update/WorkloadChange';
import { findWorkload, manifestsOf, titleOfWorkload } from '../workloads';

/**
 * The preset's values that make its network policy admit a namespace, or stop
 * admitting it. Absent where it has no policy, or nothing would change.
 */
export function admission(
  recipes: Recipes,
  preset: Preset | undefined,
  { primary, members }: WorkloadObjects,
  { namespace, admit }: { namespace?: string; admit: boolean },
): JsonObject | undefined {
  const known = preset && recipes.kind(preset.primary);
  const field = known?.kind.connect?.admits;
  if (
    !preset ||
    !field ||
    !namespace ||
    namespace === primary.metadata.namespace
  ) {
    return undefined;
  }
  const listed = readPreset(preset, known.recipe, primary, members)[field];
  if (!Array.isArray(listed) || listed.includes(namespace) === admit) {
    return undefined;
  }
  const others = stringsIn(listed).filter(name => name !== namespace);
  return { [field]: admit ? [...others, namespace] : others };
}

/** Whether a change adds or removes just one peer. A preset rewrites its whole list, and could undo edits by hand. */
function changesOneEntry({ changed, added, removed }: WorkloadChange): boolean {
  return (
    added.length + removed.length === 0 &&
    changed.every(({ deployed: { object }, after }) =>
      differences(object, after).every(({ keys, value }) => {
        const [was, is] = [getAt(object, toPointer(keys)), value].map(list =>
          [list ?? []].flat(),
        );
        return xorWith(was, is, isEqual).length === 1;
      }),
    )
  );
}

/** Opens or closes a workload's own network policy for a namespace, and says whether it did. */
export function setAdmitted(
  draft: ClusterDraft,
  { ref }: Workload,
  wanted: { namespace?: string; admit: boolean },
  clusters: string[],
): boolean {
  const workload = findWorkload(draft, stringifyObjectRef(ref));
  const values =
    workload &&
    admission(draft.recipes, workload.preset, manifestsOf(workload), wanted);
  if (!values) {
    return false;
  }
  const before = draft.repository;
  refusalOf(draft, () => {
    const change = changeByPreset(draft, workload, { values });
    for (const { deployed, after } of changesOneEntry(change)
      ? change.changed
      : []) {
      draft.plan.asExempt(
        () => editObject(draft, deployed, after, { clusters, objects: [] }),
        carrierOf(deployed),
      );
    }
  });
  if (draft.repository === before) {
    return false;
  }
  draft.say(
    `${wanted.admit ? 'Opens' : 'Closes'} the network policy of the ${titleOfWorkload(workload)} to \`${wanted.namespace}\``,
  );
  return true;
}

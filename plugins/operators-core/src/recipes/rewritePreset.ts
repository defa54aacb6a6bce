import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { Draft, draftsOf } from './presets/draftsOf';
import { changesBetween, withChanges } from './presets/manifestChanges';
import { pathIn, valueAt } from './presets/places';
import { PresetReader } from './presets/PresetReader';
import { PresetScope } from './presets/PresetScope';
import { WorkloadObjects } from './types';

const holds = (object: KubernetesObject | undefined, paths: string[]) =>
  object !== undefined && valueAt(object, pathIn(object, paths)) !== undefined;

/**
 * Takes a workload's manifests from one scope's values and cluster to
 * another's, and judges nothing. `rest` is the workload after some places were
 * taken out: those that the preset sets are written anew.
 */
export function rewritePreset(
  workload: WorkloadObjects,
  from: PresetScope,
  to: PresetScope,
  rest = workload,
): WorkloadObjects {
  const [whole, reader] = [workload, rest].map(
    objects => new PresetReader(from.preset, from.context.recipe, objects),
  );
  const old = draftsOf(from).map((draft): Draft => {
    const [had, has] = [whole, reader].map(each =>
      each.objectFor(draft.manifest, draft.item),
    );
    return {
      ...draft,
      assignments: draft.assignments.filter(
        ({ paths }) => holds(has, paths) || !holds(had, paths),
      ),
    };
  });
  return withChanges(rest, changesBetween(reader, old, draftsOf(to)));
}

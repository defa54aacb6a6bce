import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { warning } from '../../base/findings';
import { Workload } from '../../inventory/types';
import { pruneObjects } from '../../layouts/pruneObjects';
import { titleOf } from '../../methods/describeInstall';
import { InstalledOperator, ValuePlace } from '../../methods/InstalledOperator';
import { Recipe } from '../../recipes/types';
import { stringsIn } from '../../repository/fields';
import { clustersIncluding } from '../../repository/sharing';
import { removeValue } from '../../yaml/editYaml';
import { getAt, parsePointer, toPointer } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { parseWidening } from '../create/widening';
import { currentOperator } from '../operators';

/** Removes a value, and then the maps and lists that it leaves empty, up to some levels. */
function removeUpwards(
  draft: ClusterDraft,
  { path, document, pointer }: ValuePlace,
  levels: number,
): void {
  const keys = parsePointer(pointer);
  const written = draft.repository.snapshot.yaml(path)!.documents[document];
  const isOnlyChild = () =>
    Object.keys(getAt(written, toPointer(keys.slice(0, -1))) as object)
      .length === 1;
  for (
    let level = 0;
    level < levels && keys.length > 1 && isOnlyChild();
    level++
  ) {
    keys.pop();
  }
  draft.edit(path, text => removeValue(text, document, toPointer(keys)));
}

function dropDependency(
  draft: ClusterDraft,
  { unit, overridesUnit = unit }: InstalledOperator,
  name: string,
): void {
  const index = overridesUnit.dependsOn.findLastIndex(ref => ref.name === name);
  if (index >= 0 && overridesUnit.declaredAt) {
    removeUpwards(
      draft,
      { ...overridesUnit.declaredAt, pointer: `/spec/dependsOn/${index}` },
      1,
    );
  }
}

/** Whether a namespace still holds any of the operator's kinds, on any cluster that shares the list. */
function isWatchNeeded(
  { repository }: ClusterDraft,
  { kinds }: Recipe,
  namespace: string | undefined,
  list: ValuePlace,
): boolean {
  return clustersIncluding(repository, list.path).some(name =>
    repository
      .cluster(name)!
      .objects.some(
        ({ ref }) =>
          ref.namespace === namespace &&
          kinds.some(kind => kind.group === ref.group),
      ),
  );
}

/** Undoes what creating a workload did to its operator, once no other workload relies on that. */
export function narrowWatch(
  draft: ClusterDraft,
  { ref, primary, operator: before, recipe }: Workload,
  kept: boolean,
): void {
  const record = primary.object.metadata.annotations?.[ANNOTATIONS.widened];
  const pointer = recipe?.methods.helm?.watch?.namespaces;
  if (!record || !pointer || !before) {
    return;
  }
  const widening = parseWidening(record);
  const operator = currentOperator(draft, before);
  const layer = operator.valueLayers.findLast(
    ({ values }) => getAt(values, pointer) !== undefined,
  );
  const watched = stringsIn(getAt(layer?.values, pointer));
  const index = watched.indexOf(ref.namespace!);
  if (
    !layer?.at ||
    index < 0 ||
    isWatchNeeded(draft, recipe, ref.namespace, layer.at)
  ) {
    return;
  }
  draft.say(`Stops ${titleOf(operator)} from watching \`${ref.namespace}\``);
  if (kept) {
    draft.report(
      warning(
        'left-in-cluster',
        `${titleOf(operator)} stops watching \`${ref.namespace}\`, so it no longer looks after the ${ref.kind} \`${ref.name}\` that stays there.`,
        'Create the workload again to have it looked after, or delete it.',
      ),
    );
  }
  if (
    widening.overrides &&
    operator.overridesUnit &&
    watched.length === 1 &&
    Object.keys(layer.values!).length === 1
  ) {
    const applied = draft.cluster.objects.filter(
      ({ unit }) => unit === operator.overridesUnit,
    );
    if (applied.length === 1) {
      draft.apply(
        pruneObjects(draft.repository, draft.name, {
          objects: [operator.overridesUnit.ref],
        }),
      );
      return;
    }
  }
  removeUpwards(
    draft,
    { ...layer.at, pointer: `${layer.at.pointer}${pointer}/${index}` },
    widening.levels,
  );
  // A namespace that was added after ours may rely on the same dependency.
  if (widening.dependency && index === watched.length - 1) {
    dropDependency(draft, operator, widening.dependency);
  }
}

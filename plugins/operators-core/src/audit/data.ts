import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy } from 'lodash';
import { KINDS } from '../base/kinds';
import { sameKind } from '../base/objects';
import { asksForStorage } from '../checks/checkStorage';
import { ClusterDiff, Side } from '../checks/ClusterDiff';
import { releasesOf } from '../checks/releasesOf';
import { inventoryOf } from '../inventory/inventoryOf';
import { isOperand } from '../inventory/workloads';
import { holdsData } from '../plan/create/workloadStage';
import { listOf } from '../plan/remove/leftovers';
import { Cluster, DeployedObject } from '../repository/types';

const MOST_NAMED = 3;

/**
 * The objects that may hold data before a change. With no recipe, that is a
 * custom resource or a HelmRelease that asks for a volume.
 */
export function dataIn(diff: ClusterDiff): DeployedObject[] {
  const { recipes } = diff.input;
  const withVolumes = new Set(
    releasesOf(diff, 'before')
      .filter(({ values }) => asksForStorage(values))
      .map(({ ref }) => stringifyObjectRef(ref)),
  );
  return diff.before.objects.filter(deployed => {
    const { ref, object } = deployed;
    if (sameKind(ref, KINDS.helmRelease)) {
      return (
        withVolumes.has(stringifyObjectRef(ref)) || asksForStorage(object.spec)
      );
    }
    return (
      holdsData(recipes, object, false) ||
      (isOperand(deployed, recipes) && asksForStorage(object.spec))
    );
  });
}

/** Whether the volume of a claim may outlive it. */
function mayBeRetained(cluster: Cluster, { ref, object }: DeployedObject) {
  if (!sameKind(ref, KINDS.volumeClaim)) {
    return false;
  }
  const { volumeName, storageClassName } = object.spec ?? {};
  const [volume, storageClass] = [
    { group: '', kind: 'PersistentVolume', name: volumeName },
    { ...KINDS.storageClass, name: storageClassName },
  ].map(other => other.name && cluster.find(other)?.object);
  // A volume that is made by hand, in Git or elsewhere, is retained by default.
  return volumeName
    ? (volume?.spec?.persistentVolumeReclaimPolicy ?? 'Retain') === 'Retain'
    : storageClass?.reclaimPolicy === 'Retain';
}

/** Whether deleting an object is known to destroy data. */
export const destroysData = (
  { input, before }: ClusterDiff,
  old: DeployedObject,
): boolean =>
  holdsData(input.recipes, old.object, false) && !mayBeRetained(before, old);

/** The objects in groups: those of one workload together, its primary first, and each other one alone. */
export function byWorkload(
  { input, after }: ClusterDiff,
  side: Side,
  objects: DeployedObject[],
): DeployedObject[][] {
  if (objects.length === 0) {
    return [];
  }
  const { workloads } = inventoryOf(input[side], after.name, input.recipes);
  const primaryOf = new Map(
    workloads.flatMap(({ primary, members }) =>
      [primary, ...members].map(part => [part, primary] as const),
    ),
  );
  const isPrimary = (each: DeployedObject) => primaryOf.get(each) === each;
  return Object.values(
    groupBy(objects, each =>
      stringifyObjectRef((primaryOf.get(each) ?? each).ref),
    ),
  ).map(group => group.toSorted((a, b) => +isPrimary(b) - +isPrimary(a)));
}

/** Names the first few objects, and counts the rest. */
export function firstFew(objects: DeployedObject[]): string {
  const more = objects.length - MOST_NAMED;
  return `${listOf(objects.slice(0, MOST_NAMED))}${more > 0 ? ` and ${more} more` : ''}`;
}

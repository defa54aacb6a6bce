import {
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import { sameRef } from '../../base/objects';
import { ClusterDiff, objectsBetween } from '../../checks/ClusterDiff';
import { Cluster, DeployedObject, Repository } from '../../repository/types';

/** Tells, among the objects that a step changes, those that the planner answers for. */
export type Covers = (deployed: DeployedObject, cluster: Cluster) => boolean;

/**
 * A change that the planner makes on its own account, such as a workload's unit,
 * its Namespace or an operator's watch. No request chooses what it says, so it
 * needs no privilege. Every other change is judged.
 */
export interface ExemptChange {
  cluster: string;
  ref: ObjectRef;
  before?: KubernetesObject;
  after?: KubernetesObject;
}

/** Takes only the objects from a step, since its models are too large to keep for each. */
export function exemptChangesOf(
  before: Repository,
  after: Repository,
  covers: Covers,
): ExemptChange[] {
  return after.clusterNames.flatMap(cluster => {
    const [from, to] = [before.cluster(cluster)!, after.cluster(cluster)!];
    if (from === to) {
      return [];
    }
    const { changed, removed } = objectsBetween(from, to);
    return [
      ...changed.filter(deployed => covers(deployed, to)),
      ...removed.filter(deployed => covers(deployed, from)),
    ].map(({ ref }) => ({
      cluster,
      ref,
      before: from.find(ref)?.object,
      after: to.find(ref)?.object,
    }));
  });
}

/** Covers what may hold an edit to an object on its behalf: a unit's patches, or what defines a variable. */
export function carrierOf(edited: DeployedObject): Covers {
  const places = Object.values(edited.unit.variables ?? {}).map(
    ({ definedAt }) => definedAt,
  );
  return ({ ref, declaredAt, generatedFrom = {} }, cluster) =>
    !sameRef(ref, edited.ref) &&
    (cluster.unit(ref) !== undefined ||
      places.some(
        ({ path, document }) =>
          (path === declaredAt.path && document === declaredAt.document) ||
          Object.values(generatedFrom).includes(path),
      ));
}

/** Whether some exempt changes account for all of an object's change. */
export function isExempt(
  exempt: ExemptChange[],
  { before, after }: ClusterDiff,
  ref: ObjectRef,
): boolean {
  const explained = exempt
    .filter(step => step.cluster === after.name && sameRef(step.ref, ref))
    .reduce(
      (current, step) => (isEqual(step.before, current) ? step.after : current),
      before.find(ref)?.object,
    );
  return isEqual(explained, after.find(ref)?.object);
}

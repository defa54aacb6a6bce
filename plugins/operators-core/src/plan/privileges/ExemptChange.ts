import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import { sameRef } from '../../base/objects';
import { ClusterDiff } from '../../checks/ClusterDiff';
import { Cluster, DeployedObject, Repository } from '../../repository/types';

/** Tells, among the objects that a step changes, those that the planner answers for. */
export type Covers = (deployed: DeployedObject, cluster: Cluster) => boolean;

/**
 * Edits that the planner makes on its own account, such as a workload's unit,
 * its Namespace or an operator's watch. No request chooses what they say, so
 * they need no privilege. Every other change is judged.
 */
export interface ExemptChange {
  before: Repository;
  after: Repository;
  paths: string[];
  covers: Covers;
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

/** Whether some exempt edits account for all of an object's change. */
export function isExempt(
  exempt: ExemptChange[],
  { before, after }: ClusterDiff,
  ref: ObjectRef,
): boolean {
  const reaches = (path: string) =>
    before.reached.has(path) || after.reached.has(path);
  let current = before.find(ref)?.object;
  for (const step of exempt.filter(({ paths }) => paths.some(reaches))) {
    const [from, to] = [step.before, step.after].map(repository =>
      repository.cluster(after.name)!,
    );
    const [was, is] = [from.find(ref), to.find(ref)];
    const deployed = is ?? was;
    if (
      deployed &&
      isEqual(was?.object, current) &&
      step.covers(deployed, is ? to : from)
    ) {
      current = is?.object;
    }
  }
  return isEqual(current, after.find(ref)?.object);
}

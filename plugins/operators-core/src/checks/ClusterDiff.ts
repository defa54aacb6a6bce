import {
  Finding,
  ObjectChange,
  Place,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { differenceBy, isEqual } from 'lodash';
import { Facts } from '../base/facts';
import { Recipes } from '../recipes/Recipes';
import { otherBranchOf } from '../repository/otherRevision';
import { Cluster, DeployedObject, Repository } from '../repository/types';
import { lineOf } from '../yaml/editYaml';

export interface CheckInput {
  before: Repository;
  after: Repository;
  /** The clusters that the requests name. */
  clusters: string[];
  recipes: Recipes;
  facts: Facts;
  /** The files whose Secret is filled in and encrypted when it is published. */
  pendingSecrets: Set<string>;
}

export type Side = 'before' | 'after';

/** What a change does to one cluster. */
export interface ClusterDiff {
  input: CheckInput;
  before: Cluster;
  after: Cluster;
  /** The objects that are new, or that differ from before. */
  changed: DeployedObject[];
  added: DeployedObject[];
  removed: DeployedObject[];
}

export function objectsBetween(
  before: Cluster,
  after: Cluster,
): Pick<ClusterDiff, 'changed' | 'added' | 'removed'> {
  const known = new Set(before.objects.map(({ object }) => object));
  const kept = new Set(after.objects.map(({ object }) => object));
  const changed = after.objects.filter(
    ({ ref, object }) =>
      !known.has(object) && !isEqual(before.find(ref)?.object, object),
  );
  const added = changed.filter(({ ref }) => !before.find(ref));
  const removed = before.objects.filter(
    ({ ref, object }) => !kept.has(object) && !after.find(ref),
  );
  return { changed, added, removed };
}

export function diffBetween(
  input: CheckInput,
  before: Cluster,
  after: Cluster,
): ClusterDiff {
  return { input, before, after, ...objectsBetween(before, after) };
}

/** Absent where the change leaves a cluster's model as it was. */
function clusterDiffOf(
  input: CheckInput,
  name: string,
): ClusterDiff | undefined {
  const [before, after] = [
    input.before.cluster(name),
    input.after.cluster(name),
  ];
  return before && after && before !== after
    ? diffBetween(input, before, after)
    : undefined;
}

/** One diff for each cluster that a change affects. One that follows another branch is not. */
export const clusterDiffsOf = (input: CheckInput): ClusterDiff[] =>
  input.after.clusterNames
    .filter(
      name =>
        input.clusters.includes(name) || !otherBranchOf(input.before, name),
    )
    .flatMap(name => clusterDiffOf(input, name) ?? []);

export function objectChangesOf({
  before,
  after,
  changed,
  removed,
}: ClusterDiff): ObjectChange[] {
  return [...changed, ...removed].map(({ ref, declaredAt }) => ({
    cluster: after.name,
    path: declaredAt.path,
    before: before.find(ref)?.object,
    after: after.find(ref)?.object,
  }));
}

const knownFaults = new WeakMap<Cluster, WeakMap<object, Finding[]>>();

/** The faults that a cluster has after the change and did not have before. */
export function introduced(
  { before, after }: ClusterDiff,
  faultsOf: (cluster: Cluster) => Finding[],
): Finding[] {
  const known = knownFaults.get(before) ?? new WeakMap();
  knownFaults.set(
    before,
    known.set(faultsOf, known.get(faultsOf) ?? faultsOf(before)),
  );
  return differenceBy(
    faultsOf(after),
    known.get(faultsOf)!,
    ({ message }: Finding) => message,
  );
}

export function placeOf(
  { input }: ClusterDiff,
  { ref, declaredAt }: DeployedObject,
  pointer?: string,
): Place {
  const { path, document } = declaredAt;
  return {
    path,
    line: lineOf(
      input.after.snapshot.read(path) ?? '',
      document,
      pointer ?? '',
    ),
    object: stringifyObjectRef(ref),
    ...(pointer && { pointer }),
  };
}

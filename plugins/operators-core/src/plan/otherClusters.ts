import {
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { difference, isEqual, uniq } from 'lodash';
import { error, Refusal } from '../base/findings';
import { quotedList } from '../base/quotedList';
import { destinationOf, isArgoKind } from '../repository/argocd/applications';
import { otherBranchOf } from '../repository/otherRevision';
import { clustersIncluding } from '../repository/sharing';
import { Cluster, Repository } from '../repository/types';
import { ClusterDraft } from './ClusterDraft';

export function changedPaths(before: Repository, after: Repository): string[] {
  return uniq([
    ...before.snapshot.edits.keys(),
    ...after.snapshot.edits.keys(),
  ]).filter(path => before.snapshot.read(path) !== after.snapshot.read(path));
}

/** The refusal of an edit that no patch can keep from other clusters. */
export function notAsked(
  draft: ClusterDraft,
  others: string[],
  path: string,
): Refusal {
  const names = quotedList(others);
  return new Refusal(
    error(
      'cluster-not-asked',
      `${names} would change too, through ${path}, and \`${draft.name}\` has no place of its own for this change.`,
      `Ask for the same change on ${names}, or give \`${draft.name}\` a kustomize overlay first.`,
      { field: 'clusters', path },
    ),
  );
}

/** The clusters on this branch that read a file which differs between two states of a repository. */
export function affectedClusters(
  before: Repository,
  after: Repository,
): string[] {
  return uniq(
    changedPaths(before, after).flatMap(path =>
      clustersIncluding(after.snapshot.has(path) ? after : before, path),
    ),
  ).filter(name => !otherBranchOf(before, name));
}

/** Refuses edits that also change what is running on a cluster that the request does not name. */
export function requireOnlyAsked(
  draft: ClusterDraft,
  before: Repository,
  asked: string[],
  refs: ObjectRef[],
): void {
  const changedOn = (name: string) =>
    refs.find(
      ref =>
        !isEqual(
          before.cluster(name)?.find(ref)?.object,
          draft.repository.cluster(name)?.find(ref)?.object,
        ),
    );
  const others = difference(
    affectedClusters(before, draft.repository),
    asked,
  ).filter(changedOn);
  if (others.length > 0) {
    const names = quotedList(others);
    throw new Refusal(
      error(
        'cluster-not-asked',
        `${names} gets \`${stringifyObjectRef(changedOn(others[0])!)}\` from the same files, and would change too.`,
        `Add ${names} to the clusters, or give \`${draft.name}\` a patch of its own, by hand.`,
        { field: 'clusters' },
      ),
    );
  }
}

/** The clusters on this branch that read a file, besides those that were asked for. */
export function otherReaders(
  draft: ClusterDraft,
  path: string,
  asked: string[],
): string[] {
  // The plan's input is asked where it can be, since its clusters are modelled already.
  const { repository: input } = draft.plan.input;
  const repository = input.snapshot.has(path) ? input : draft.repository;
  return difference(clustersIncluding(repository, path), asked).filter(
    name => !otherBranchOf(input, name),
  );
}

/** What runs on a cluster. Its model also holds Applications that deploy to others. */
function deploymentOf(cluster: Cluster) {
  const { objects, units, kustomizations, destination } = cluster;
  return [
    objects.filter(({ ref }) => !isArgoKind(ref)).map(({ object }) => object),
    units
      .filter(({ object }) => !destination || destinationOf(object ?? {}, []))
      .map(({ object }) => object),
    kustomizations.flatMap(file => [
      ...file.remotes,
      ...[file.content.helmCharts ?? []].flat(),
    ]),
  ];
}

/** The clusters that were not asked for, and that would run something else. */
export function movedClusters(
  before: Repository,
  after: Repository,
  asked: string[],
): string[] {
  return difference(affectedClusters(before, after), asked).filter(
    name =>
      !isEqual(
        deploymentOf(before.cluster(name)!),
        deploymentOf(after.cluster(name)!),
      ),
  );
}

import { posix } from 'node:path';
import { error, Refusal } from '../base/findings';
import { ENGINES } from '../engines/engines';
import { folderSourceOf } from '../repository/argocd/applications';
import { admits } from '../repository/argocd/buildDirectory';
import { joinPath, nameOf, parentOf, pathBelow } from '../repository/paths';
import { Snapshot } from '../repository/Snapshot';
import { Cluster, Unit } from '../repository/types';
import { addKustomizeResource } from '../yaml/kustomizeResources';
import { Draft } from './Draft';
import { kustomizationIn, nearestKustomization, upFrom } from './paths';

/** The refusal for a path that a cluster would not apply. The cluster's own findings come along, as they often name the repair. */
export function unreached(cluster: Cluster, path: string): Refusal {
  return new Refusal(
    error(
      'layout-unreached',
      `The cluster \`${cluster.name}\` would not apply \`${path}\`.`,
      "Repair the unit that should apply that folder, or set the cluster's `layout` to paths that it applies.",
      { path },
    ),
    ...cluster.findings,
  );
}

/**
 * The unit that applies a folder's files without their being listed, as the
 * engines do where they find no kustomization file.
 */
export function sweeperOf(
  cluster: Cluster,
  snapshot: Snapshot,
  directory: string,
  file = 'manifest.yaml',
): Unit | undefined {
  const { buildsSubfolders } = ENGINES[cluster.engine];
  for (const folder of upFrom(directory)) {
    const listed = kustomizationIn(snapshot, folder) !== undefined;
    if (listed && buildsSubfolders) {
      return undefined;
    }
    const unit = cluster.units.find(
      each =>
        each.directory === folder &&
        (folder === directory || ENGINES[each.engine].recurses(each)) &&
        admits(
          folderSourceOf(each.object)?.directory,
          pathBelow(folder, joinPath(directory, file))!,
        ),
    );
    if (unit && !listed) {
      return unit;
    }
  }
  return undefined;
}

/** The unit that would apply a new file in the folder, once it is registered. */
export function applierOf(
  draft: Draft,
  directory: string,
  file?: string,
): Unit | undefined {
  const { cluster, snapshot } = draft;
  for (const folder of upFrom(directory)) {
    const index = kustomizationIn(snapshot, folder);
    const unit =
      cluster.kustomizations.find(({ path }) => path === index)?.unit ??
      sweeperOf(cluster, snapshot, folder, file);
    if (unit) {
      return unit;
    }
  }
  return undefined;
}

/**
 * Lists a file or a folder in the nearest kustomization file above it, and so
 * on up to one that the cluster reaches. It never creates one.
 */
export function register(draft: Draft, path: string): void {
  const { cluster, snapshot } = draft;
  if (cluster.reached.has(path)) {
    return;
  }
  if (sweeperOf(cluster, snapshot, parentOf(path), nameOf(path))) {
    return;
  }
  const index = nearestKustomization(snapshot, parentOf(path));
  const isNew = index && !draft.before.snapshot.has(index);
  if (!path || !index || !(isNew || cluster.reached.has(index))) {
    throw unreached(cluster, path);
  }
  const entry = posix.relative(`/${parentOf(index)}`, `/${path}`);
  draft.edit(index, text => addKustomizeResource(text, entry));
  if (isNew) {
    register(draft, parentOf(index));
  }
}

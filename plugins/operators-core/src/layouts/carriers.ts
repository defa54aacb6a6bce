import { isEqual } from 'lodash';
import { KINDS } from '../base/kinds';
import { isKind, sameRef } from '../base/objects';
import { ENGINES } from '../engines/engines';
import {
  destinationOf,
  isArgoKind,
  sourcesOf,
} from '../repository/argocd/applications';
import { survey } from '../repository/detect/survey';
import { isFoothold } from '../repository/foothold';
import { joinPath, parentOf } from '../repository/paths';
import { clustersIncluding } from '../repository/sharing';
import { Cluster, Repository, Unit } from '../repository/types';
import { belongsToApp } from './folderNames';
import { kustomizationIn } from './paths';
import { sweeperOf } from './register';
import { appliesItself, objectsOf } from './units';

/** Whether an Application anywhere in Git applies a folder, such as one of another cluster's Argo CD. */
function isNamedInGit({ snapshot, identity }: Repository, folder: string) {
  const mentions = snapshot
    .paths()
    .filter(path => snapshot.read(path)!.includes(folder));
  return survey(snapshot, mentions, /argoproj\.io/).some(
    ({ object }) =>
      isKind(object, KINDS.application) &&
      sourcesOf(object).some(
        ({ repoURL, path }) =>
          joinPath(`${path}`) === folder && identity.isRepository(repoURL),
      ),
  );
}

/**
 * Whether a merge alone applies what is added to a unit's folder. An entry point
 * of Argo CD that no Application applies may have been applied just once, by hand.
 */
export function followsGit(
  cluster: Cluster,
  repository: Repository,
  { engine, object, directory }: Unit,
): boolean {
  return (
    ENGINES[engine].appliesEntryPoint ||
    object !== undefined ||
    (directory !== undefined &&
      (cluster.units.some(u => u.object && u.directory === directory) ||
        cluster.kustomizations.some(
          ({ unit, path }) => unit.object && parentOf(path) === directory,
        ) ||
        isNamedInGit(repository, directory)))
  );
}

/** Whether a unit in a file or a folder would run on another cluster too. */
export function isShared(
  cluster: Cluster,
  repository: Repository,
  path: string,
): boolean {
  const { snapshot } = repository;
  // To read Helm values or one manifest from a folder is not to apply the folder.
  const applies = (other: Cluster) =>
    snapshot.has(path) ||
    other.reached.has(kustomizationIn(snapshot, path) ?? '') ||
    other.units.some(({ directory }) => directory === path) ||
    sweeperOf(other, snapshot, path) !== undefined;
  return clustersIncluding(repository, path).some(name => {
    const other = repository.cluster(name)!;
    // The clusters of one Argo CD share its Applications, each of which has one destination.
    const sameArgoCd = Boolean(cluster.destination ?? other.destination);
    // A root unit's file and the folder that it applies are two ways into one cluster.
    const [ours, theirs] = [cluster.units[0], other.units[0]];
    const sameRoot =
      other.entryPoint !== cluster.entryPoint &&
      ours.declaredAt !== undefined &&
      ours.directory === theirs.directory &&
      isEqual(ours.declaredAt, theirs.declaredAt);
    return name !== cluster.name && !sameArgoCd && !sameRoot && applies(other);
  });
}

/** Whether a unit is there to apply other units, and is no app's. */
function holdsUnits(cluster: Cluster, unit: Unit): boolean {
  const objects = objectsOf(cluster, unit).filter(
    ({ ref }) => !sameRef(ref, unit.ref),
  );
  const ofArgo = objects.filter(({ ref }) => isArgoKind(ref));
  if (unit === cluster.units[0]) {
    return (
      ENGINES[unit.engine].appliesEntryPoint ||
      objects.length === 0 ||
      ofArgo.length > 0
    );
  }
  const [entry] = cluster.units;
  const isOnlyRoot =
    !entry.object &&
    cluster.units.every(other => (other.parent === entry) === (other === unit));
  if (appliesItself(cluster, unit) || (isOnlyRoot && ofArgo.length > 0)) {
    return true;
  }
  return (
    ofArgo.length > 0 &&
    ofArgo.length === objects.length &&
    !isFoothold(unit.object) &&
    !belongsToApp(cluster, unit.directory!) &&
    /(^|\/)(apps?|applications|argocd|bootstrap|infra\w*|platform)(\/|$)/.test(
      unit.directory!,
    )
  );
}

/** The folders that can carry a new unit to this cluster, and to no other, by a merge alone. */
export function carrierFolders(
  cluster: Cluster,
  repository: Repository,
): string[] {
  return cluster.units
    .filter(
      unit =>
        unit.directory !== undefined &&
        unit.chart === undefined &&
        !unit.pathMissing &&
        !repository.snapshot.has(joinPath(unit.directory, 'Chart.yaml')) &&
        !(cluster.destination && destinationOf(unit.object ?? {}, [])) &&
        holdsUnits(cluster, unit) &&
        followsGit(cluster, repository, unit) &&
        !isShared(cluster, repository, unit.directory),
    )
    .map(unit => unit.directory!);
}

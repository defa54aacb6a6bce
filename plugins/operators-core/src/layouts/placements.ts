import { refOf } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, sortBy } from 'lodash';
import { Refusal } from '../base/findings';
import { ENGINES } from '../engines/engines';
import { Stage } from '../methods/stage';
import { nameOf, parentOf } from '../repository/paths';
import { clustersIncluding } from '../repository/sharing';
import { Cluster, Repository } from '../repository/types';
import { generatorOf } from './builtIn/applicationSets';
import { footholdPlacer } from './builtIn/foothold';
import { isShared } from './carriers';
import { layoutOf } from './detectLayout';
import { belongsToApp, isOwnPath } from './folderNames';
import { isInside } from './paths';
import { sweeperOf } from './register';
import { DeliveryOptions, Placement } from './types';
import { LocalUnit } from './units';

/** The roles whose folders later requests add to. */
const GROWING: Stage['role'][] = ['namespaces', 'credentials', 'overrides'];

/** The names that a stage's unit may get, best first. `apart` is for namespaces that stay out of a shared folder. */
function namesFor({ name, role, namespace }: Stage, apart: boolean): string[] {
  if (role === 'namespaces') {
    // Many repositories have a `namespaces` of their own, which we may be unable to join.
    return apart ? [`workload-${name}`] : [name, `service-${name}`];
  }
  // The name of a Kustomization becomes a label's value.
  const qualified = `${name}-${namespace}`;
  return role === 'workload' && namespace && qualified.length <= 63
    ? [name, qualified]
    : [name];
}

/**
 * Adapts a placement whose folder another unit would apply too. A kustomization
 * file above the folder shields it where that works. Otherwise the stage does
 * without a unit of its own.
 */
function appliedOnce(
  cluster: Cluster,
  { snapshot }: Repository,
  stage: Stage,
  placement: Placement,
): Placement {
  const { directory, unitFile, indexes = {} } = placement;
  const { buildsSubfolders, helmReleases } = ENGINES[cluster.engine];
  const shielded = Object.keys(indexes).some(
    folder => isInside(directory, folder) && !snapshot.isDirectory(folder),
  );
  // A chart's Application has no folder that another could apply.
  const swept =
    (helmReleases || stage.content.type !== 'chart') &&
    sweeperOf(cluster, snapshot, directory);
  if (
    !unitFile ||
    placement.foothold ||
    shielded ||
    !(swept || generatorOf(cluster, directory))
  ) {
    return placement;
  }
  const wrapper = parentOf(unitFile);
  const canShield =
    buildsSubfolders &&
    isInside(parentOf(directory), wrapper) &&
    !snapshot.isDirectory(wrapper);
  return canShield
    ? { ...placement, indexes: { ...indexes, [wrapper]: {} } }
    : { ...placement, unitFile: undefined };
}

/** Whether a cluster that shares a folder's parent has one of the stage's namespaces from elsewhere. */
function wouldRepeat(
  repository: Repository,
  { role, content }: Stage,
  directory: string,
): boolean {
  const namespaces =
    role === 'namespaces' && content.type === 'manifests'
      ? content.files.flatMap(({ objects }) => objects.map(refOf))
      : [];
  return namespaces.some(ref =>
    clustersIncluding(repository, parentOf(directory)).some(name => {
      const path = repository.cluster(name)!.find(ref)?.declaredAt.path;
      return path !== undefined && !isInside(path, directory);
    }),
  );
}

/** Where a stage may go, the most natural place first. */
export function placementsFor(
  repository: Repository,
  cluster: Cluster,
  stage: Stage,
  options: DeliveryOptions,
): Placement[] {
  if (options.into !== undefined) {
    return [{ name: stage.name, directory: options.into, shared: true }];
  }
  const {
    name: layout,
    placer,
    complete,
    findings,
  } = layoutOf(repository, cluster);
  if (findings.length > 0) {
    throw new Refusal(...findings, ...cluster.findings);
  }
  const placers = compact([
    placer,
    !complete && footholdPlacer(cluster, repository),
  ]);
  const placeAll = (names: string[], given: DeliveryOptions) =>
    placers.flatMap(place => names.flatMap(name => place(stage, name, given)));
  const firstFor = (given: DeliveryOptions) =>
    placeAll([stage.name], given).at(0);
  const usual = firstFor({ after: options.after });
  if (
    usual &&
    !options.workloadOnly &&
    !isOwnPath(cluster, repository, usual.directory) &&
    wouldRepeat(repository, stage, usual.directory)
  ) {
    const own = { ...options, workloadOnly: true };
    return placementsFor(repository, cluster, stage, own);
  }
  // Namespaces kept out of a shared folder need a unit beside that folder's.
  const apart =
    usual !== undefined &&
    !isOwnPath(cluster, repository, usual.directory) &&
    firstFor(options)?.directory !== usual.directory;
  const names = namesFor(stage, apart);
  const placements = placeAll(names, options);
  const isHome = ({ ref, directory }: LocalUnit) => {
    const isOurs =
      names.includes(ref.name) ||
      placements.some(own => own.unitFile && own.directory === directory);
    // Namespaces that only workloads need may also join the repository's own folder for them. An operator's unit could not wait for that.
    return options.workloadOnly && layout !== 'patterns'
      ? (isOurs || nameOf(directory) === 'namespaces') &&
          !belongsToApp(cluster, parentOf(directory)) &&
          !isShared(cluster, repository, directory)
      : isOurs;
  };
  const grown = cluster.units
    .filter(
      (unit): unit is LocalUnit =>
        Boolean(unit.parent) && unit.directory !== undefined,
    )
    .filter(unit => GROWING.includes(stage.role) && isHome(unit))
    .map(({ ref, directory }) => ({
      name: ref.name,
      directory,
      shared: true,
      findings: names.includes(ref.name) ? usual?.findings : [],
    }));
  // A place that leaves the stage without its own unit comes after a foothold that needs no step by hand.
  const ranked = sortBy(
    placements.map(wanted => ({
      wanted,
      settled: appliedOnce(cluster, repository, stage, wanted),
    })),
    ({ wanted }) => Boolean(wanted.foothold?.byHand),
    ({ wanted, settled }) => wanted.unitFile !== settled.unitFile,
  );
  return [...grown, ...ranked.map(({ settled }) => settled)];
}

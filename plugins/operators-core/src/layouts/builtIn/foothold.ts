import { once } from 'lodash';
import { shortName } from '../../base/shortName';
import { ENGINES } from '../../engines/engines';
import { Stage } from '../../methods/stage';
import {
  FOOTHOLD,
  footholdOf,
  footholdRoot,
  handAppliedFile,
  unitsFolder,
} from '../../repository/foothold';
import { joinPath, parentOf } from '../../repository/paths';
import { Cluster, Repository } from '../../repository/types';
import { carrierFolders } from '../carriers';
import { sweeperOf } from '../register';
import { NewFoothold, Placer } from '../types';

const GROUPS: Record<Stage['role'], string> = {
  namespaces: '',
  credentials: 'operators',
  placement: 'policies',
  operator: 'operators',
  overrides: 'operators',
  workload: 'workloads',
};

/** One Argo CD keeps the Applications of all its clusters in one namespace. */
const unitName = ({ destination, name }: Cluster, plain: string) =>
  destination ? shortName(`${plain}-${name}`) : plain;

/** The ways to take a foothold, those with no step by hand first. */
function newFootholds(cluster: Cluster, repository: Repository): NewFoothold[] {
  const root = footholdRoot(cluster.name);
  const name = unitName(cluster, FOOTHOLD);
  const folders = carrierFolders(cluster, repository);
  const isSwept = sweeperOf(cluster, repository.snapshot, root) !== undefined;
  const atTop = folders.map(folder => ({
    name,
    root,
    file: joinPath(folder, `${name}.yaml`),
  }));
  const byHand = { name, root, file: handAppliedFile(root), byHand: true };
  if (!ENGINES[cluster.engine].buildsSubfolders) {
    return [...atTop, byHand];
  }
  // A Flux source may leave out a folder at the top, but never the entry point.
  const inEntry = folders
    .map(folder => joinPath(folder, FOOTHOLD))
    .map(inside => ({
      name,
      root: inside,
      file: joinPath(inside, `${name}.yaml`),
    }));
  return isSwept ? inEntry : [...atTop, ...inEntry, byHand];
}

/** Places a stage in the cluster's foothold, which is taken where there is none yet. */
export function footholdPlacer(
  cluster: Cluster,
  repository: Repository,
): Placer {
  const roots = once((): { root: string; foothold?: NewFoothold }[] => {
    const taken = footholdOf(cluster)?.directory;
    const top = footholdRoot(cluster.name);
    if (taken !== undefined) {
      return [{ root: parentOf(taken) }];
    }
    // Where nothing can keep a unit from applying the whole folder, that unit serves as the foothold's.
    return !ENGINES[cluster.engine].buildsSubfolders &&
      sweeperOf(cluster, repository.snapshot, top)
      ? [{ root: top }]
      : newFootholds(cluster, repository).map(foothold => ({
          root: foothold.root,
          foothold,
        }));
  });
  return (stage, name) =>
    roots().map(({ root, foothold }) => ({
      name: unitName(cluster, name),
      directory: joinPath(root, GROUPS[stage.role], name),
      unitFile: joinPath(unitsFolder(root), `${name}.yaml`),
      foothold,
    }));
}

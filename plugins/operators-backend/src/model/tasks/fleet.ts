import {
  appliedPathsOf,
  Cluster,
  detectLayout,
  inventoryOf,
  LiveInstall,
  otherBranchOf,
  otherRevision,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { compact, pick, union, uniqBy } from 'lodash';
import {
  brokenEntryPoints,
  faultsAmong,
  faultsBelow,
  obscuredPaths,
} from '../../deployed/breakages';
import { TaskContext } from '../TaskContext';

/** What detection found. It models clusters only to learn which charts they need. */
export function outline({ repository }: TaskContext) {
  const { settings, clusterNames, urls, lookalikes, findings } = repository;
  const configured = settings.clusters?.map(({ name }) => name);
  return {
    settings,
    clusterNames,
    urls,
    lookalikes,
    findings,
    unrendered: repository.unrendered(),
    followsHead: clusterNames.some(
      name => repository.revision(name)?.name === 'HEAD',
    ),
    clusters: new Map(
      union(clusterNames, configured).map(name => [
        name,
        {
          kubernetesCluster: repository.kubernetesClusterOf(name),
          witnesses: repository.witnessesOf(name),
          otherBranch: otherBranchOf(repository, name),
        },
      ]),
    ),
  };
}

/** A cluster and its inventory, with only a range of its workloads and other resources. */
export function inventoryPage(
  { repository, recipes }: TaskContext,
  page: { name: string; live?: LiveInstall[]; from: number; to: number },
) {
  const { name, live, from, to } = page;
  const inventory = inventoryOf(repository, name, recipes, live);
  const { workloads, otherResources } = inventory;
  return {
    cluster: pick(
      repository.cluster(name)!,
      'name',
      'engine',
      'settings',
      'entryPoint',
      'witnesses',
    ),
    inventory: {
      ...inventory,
      workloads: workloads.slice(from, to),
      otherResources: otherResources.slice(from, to),
    },
    faults: faultsAmong(
      repository.snapshot,
      repository.cluster(name)!.findings,
    ),
    isPinned:
      (repository.revision(name)?.type ?? 'branch') !== 'branch' ||
      otherBranchOf(repository, name) !== undefined,
    hasMore: Math.max(workloads.length, otherResources.length) > to,
  };
}

/** The paths of which the model may say less than the engines apply. */
export function breakages(
  { repository }: TaskContext,
  { names, hasFailedChart }: { names: string[]; hasFailedChart: boolean },
) {
  const clusters: Cluster[] = names.map(name => repository.cluster(name)!);
  return {
    obscured: obscuredPaths(repository.snapshot, clusters, hasFailedChart),
    brokenEntryPoints: [
      ...brokenEntryPoints(repository.snapshot, clusters),
      ...repository.lookalikes.map(({ path }) => path),
    ],
  };
}

/** Why detection may have lost a cluster that started at this path. */
export function entryPointFaults({ repository }: TaskContext, path: string) {
  return faultsBelow(repository.snapshot, path);
}

export function clusterStatus({ repository }: TaskContext, name: string) {
  const cluster = repository.cluster(name)!;
  const layout = detectLayout(repository, name);
  const refs = cluster.units.flatMap(unit => [unit.ref, unit.sourceRef]);
  return {
    layout: layout.name,
    applies: appliedPathsOf(cluster),
    /** One unit or source of each kind. */
    engineRefs: uniqBy(compact(refs), ({ group, kind }) => `${kind}.${group}`),
    findings: [
      ...otherRevision(repository, name),
      ...cluster.findings,
      ...layout.findings,
    ],
  };
}

import { parentOf } from './paths';
import { Cluster, Repository } from './types';

const foldersByCluster = new WeakMap<Cluster, Set<string>>();

/** The folders that hold what a cluster reads, at any depth. */
function foldersOf(cluster: Cluster): Set<string> {
  let folders = foldersByCluster.get(cluster);
  if (!folders) {
    folders = new Set(Array.from(cluster.reached, parentOf));
    // A loop over a set also visits what it adds.
    folders.forEach((folder, _, all) => all.add(parentOf(folder)));
    foldersByCluster.set(cluster, folders);
  }
  return folders;
}

/** The clusters whose builds read a file, or anything in a folder. */
export function clustersIncluding(
  repository: Repository,
  path: string,
): string[] {
  const isFile = repository.snapshot.has(path);
  return repository.clusterNames.filter(name => {
    const cluster = repository.cluster(name)!;
    return (isFile ? cluster.reached : foldersOf(cluster)).has(path);
  });
}

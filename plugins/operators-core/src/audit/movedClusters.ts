import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { difference, isEqual, sumBy } from 'lodash';
import { error, warning } from '../base/findings';
import { ClusterDiff } from '../checks/ClusterDiff';
import { textOf } from '../repository/fields';
import { joinPath, pathBelow, pathInSource } from '../repository/paths';
import { Cluster, Repository } from '../repository/types';

/** As in Git's detection of renames, half must be alike. */
const LEAST_LIKENESS = 0.5;

interface Sides {
  before: Repository;
  after: Repository;
}

/**
 * From 0 to 1: how much of one entry point has moved into another. A file
 * counts for half if it is there, and in full if its text is the same too.
 */
function likenessOf({ before, after }: Sides, old: Cluster, now: Cluster) {
  if (old.engine !== now.engine || !isEqual(old.destination, now.destination)) {
    return 0;
  }
  if (old.entryPoint === now.entryPoint) {
    return 1;
  }
  const paths = [...old.reached].filter(
    path => pathBelow(old.entryPoint, path) !== undefined,
  );
  const scoreOf = (path: string) => {
    const to = joinPath(now.entryPoint, pathBelow(old.entryPoint, path)!);
    if (after.snapshot.has(path) || !now.reached.has(to)) {
      return 0;
    }
    return before.snapshot.read(path) === after.snapshot.read(to) ? 1 : 0.5;
  };
  return sumBy(paths, scoreOf) / Math.max(1, paths.length);
}

/**
 * The repository before a change, with its clusters under the names that they
 * have after it. A cluster is named after its folder, which may be renamed.
 */
export function underNewNames(sides: Sides): Repository {
  const { before, after } = sides;
  const fresh = difference(after.clusterNames, before.clusterNames);
  const pairs = difference(before.clusterNames, after.clusterNames)
    .flatMap(gone =>
      fresh.map(heir => ({
        gone,
        heir,
        likeness: likenessOf(
          sides,
          before.cluster(gone)!,
          after.cluster(heir)!,
        ),
      })),
    )
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS);
  const oldNames = new Map(before.clusterNames.map(name => [name, name]));
  for (const { gone, heir, likeness } of pairs) {
    // Clusters resemble each other, and a wrong pair would show changes that no cluster gets.
    const asAlike = pairs.filter(
      other =>
        (other.gone === gone || other.heir === heir) &&
        other.likeness >= likeness,
    );
    if (asAlike.length === 1) {
      oldNames.delete(gone);
      oldNames.set(heir, gone);
    }
  }
  return {
    ...before,
    clusterNames: [...oldNames.keys()],
    cluster: name => before.cluster(oldNames.get(name) ?? name),
  };
}

/** An engine reads its entry point from the live cluster, so it does not follow one that moves in Git. */
export function checkEntryPoint({ before, after }: ClusterDiff): Finding[] {
  const [[root], [newRoot]] = [before.units, after.units];
  const [from, to] = [before, after].map(({ entryPoint }) => entryPoint || '.');
  const isStranded =
    from !== to &&
    root?.directory === before.entryPoint &&
    ![...after.reached].some(path => pathBelow(before.entryPoint, path));
  if (!isStranded) {
    return [];
  }
  const { kind, name } = root.ref;
  const place = { path: newRoot.declaredAt?.path };
  const inCluster = `change the path of its root ${kind} in the cluster itself`;
  const written = textOf(newRoot.object?.spec?.path);
  return [
    written && pathInSource(written) === before.entryPoint
      ? error(
          'path-missing',
          `The ${kind} \`${name}\` still applies \`${written}\`, which has moved to \`${to}\`.`,
          `Change its path to \`./${to}\`. After the merge, ${inCluster}.`,
          place,
        )
      : warning(
          'cluster-not-found',
          `The entry point moves from \`${from}\` to \`${to}\`. A cluster that runs keeps looking in the old place, and gets nothing from the new one.`,
          `After the merge, ${inCluster}.`,
          place,
        ),
  ];
}

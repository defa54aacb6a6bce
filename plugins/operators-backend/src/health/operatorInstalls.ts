import { OperatorInstall } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  compareVersions,
  InstalledOperator,
  newestVersion,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { groupBy, uniq } from 'lodash';
import { ChartIndexes } from '../charts/ChartIndexes';
import { FleetCluster } from '../fleet/Fleet';
import { Destination } from './Destination';

export interface OperatorOnCluster {
  cluster: Pick<FleetCluster, 'name' | 'repository'>;
  operator: Pick<InstalledOperator, 'name' | 'recipe' | 'origin' | 'version'>;
}

/** A sentence names this many clusters, and counts any more. */
const MOST_NAMED = 3;

/** A branch or a tag such as `latest` is neither older nor newer than anything. */
const isOrdered = (version?: string): version is string =>
  version !== undefined && /\d+\.\d+/.test(version);

const newestOf = (versions: (string | undefined)[]) =>
  versions.filter(isOrdered).sort(compareVersions).at(-1);

/** A cluster that installs an operator twice is as far as the older install. */
function oldestOn(installs: OperatorOnCluster[]): OperatorOnCluster {
  const [oldest = installs[0]] = installs
    .filter(({ operator }) => isOrdered(operator.version))
    .sort((a, b) => compareVersions(a.operator.version!, b.operator.version!));
  return oldest;
}

/** Compares one operator's version on each cluster with the others', and with the newest that is out. */
export function compareInstalls(
  installs: OperatorOnCluster[],
  indexes: Pick<ChartIndexes, 'known'>,
): OperatorInstall[] {
  const byCluster = groupBy(installs, 'cluster.name');
  const all = uniq(installs.map(({ cluster }) => cluster.name)).map(name =>
    oldestOn(byCluster[name]),
  );
  const newest = newestOf(all.map(({ operator }) => operator.version));
  return all.map(({ cluster, operator }) => {
    const { version } = operator;
    const isBefore = (other?: string) =>
      isOrdered(version) && compareVersions(version, other ?? version) < 0;
    const out = newestVersion(
      operator,
      indexes.known(operator, cluster.repository),
    );
    return {
      cluster: cluster.name,
      version,
      behind: isBefore(newest),
      newerVersion: isBefore(out) ? out : undefined,
    };
  });
}

/** An operator's versions on those of the destinations that have it. */
export function installsOf(
  name: string,
  destinations: Destination[],
  indexes: ChartIndexes,
): OperatorInstall[] {
  const installs = destinations.flatMap(({ git: cluster }) =>
    cluster
      ? [...cluster.inventory.operators, ...cluster.inventory.outsideOperators]
          .filter(operator => operator.name === name)
          .map(operator => ({ cluster, operator }))
      : [],
  );
  return compareInstalls(installs, indexes);
}

/** A headline, followed by a sentence on the clusters that are behind, if any is. */
export function withClustersBehind(
  headline: string,
  installs: OperatorInstall[] = [],
): string {
  const behind = installs.filter(install => install.behind);
  if (behind.length === 0) {
    return headline;
  }
  const newest = newestOf(installs.map(({ version }) => version));
  const where =
    behind.length > MOST_NAMED
      ? `${behind.length} clusters`
      : new Intl.ListFormat('en').format(
          behind.map(({ cluster, version }) => `${cluster} (${version})`),
        );
  return `${headline} It is behind on ${where}: another cluster has ${newest}.`;
}

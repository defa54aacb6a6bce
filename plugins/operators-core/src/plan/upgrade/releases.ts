import { mapValues } from 'lodash';
import semver from 'semver';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { chartFollowsVersion } from '../../methods/versions';
import { compareVersions } from '../../recipes/compareVersions';
import { nextVersion } from '../../recipes/nextVersion';
import { Recipe } from '../../recipes/types';
import { versionOf } from '../../recipes/versionOf';
import { mappingsIn, textOf } from '../../repository/fields';
import { getAt, isMapping } from '../../yaml/pointer';
import { readYaml } from '../../yaml/readYaml';

/** One entry of a chart repository's index. */
export interface ChartVersion {
  version: string;
  appVersion?: string;
}

/** A version of an operator, in the words of an upgrade request. */
export interface Release {
  version: string;
  chartVersion?: string;
}

type Operator = Pick<InstalledOperator, 'recipe' | 'version'>;

const isStable = (version?: string): version is string =>
  semver.parse(version)?.prerelease.length === 0;

/** Each chart's stable versions, newest first. It gives nothing for text that is no index. */
export function readChartIndex(
  text: string,
): Record<string, ChartVersion[]> | undefined {
  const entries = getAt(readYaml(text).documents[0], '/entries');
  if (!isMapping(entries)) {
    return undefined;
  }
  return mapValues(entries, versions =>
    mappingsIn(versions)
      .filter(({ version, deprecated }) => isStable(version) && !deprecated)
      .map(({ version, appVersion }) => ({
        version,
        appVersion: textOf(appVersion),
      }))
      .sort((a, b) => compareVersions(b.version, a.version)),
  );
}

/** Newest first. With no recipe, an operator goes by the version of its chart. */
function releasesIn(charts: ChartVersion[], recipe?: Recipe): Release[] {
  return charts
    .flatMap(({ version, appVersion }): Release | [] => {
      if (!recipe) {
        return { version };
      }
      if (chartFollowsVersion(recipe)) {
        return { version: semver.valid(version)! };
      }
      return isStable(appVersion)
        ? { version: semver.valid(appVersion)!, chartVersion: version }
        : [];
    })
    .sort((a, b) => compareVersions(b.version, a.version));
}

/** The newest version that an operator's recipe or its chart's index knows. */
export function newestVersion(
  { recipe }: Operator,
  charts: ChartVersion[],
): string | undefined {
  return [recipe?.versions[0], releasesIn(charts, recipe)[0]]
    .flatMap(release => release?.version ?? [])
    .sort(compareVersions)
    .at(-1);
}

/** Whether Git alone moves the operator, from one exact version to another. */
export const isPinnedByGit = (operator: InstalledOperator): boolean =>
  Boolean(semver.valid(operator.version)) &&
  !METHODS[operator.method].runningVersion;

/** The step that no recipe describes: the latest patch or, for an operator with no recipe, of the next minor version. */
function unvouchedStep({ recipe, version }: Operator, releases: Release[]) {
  const sameMajor = releases.filter(
    release =>
      semver.gt(release.version, version!) &&
      semver.major(release.version) === semver.major(version!),
  );
  const minor = recipe ? version : sameMajor.at(-1)?.version;
  return sameMajor.find(
    release => semver.minor(release.version) === semver.minor(minor!),
  );
}

/** With no recipe, a version that another cluster has proven is reached by one minor version at a time. */
function stepTowards(goal: string, operator: Operator, releases: Release[]) {
  const { major, minor } = semver.parse(operator.version)!;
  return semver.lt(goal, `${major}.${minor + 2}.0`)
    ? goal
    : unvouchedStep(
        operator,
        releases.filter(({ version }) => semver.lte(version, goal)),
      )?.version;
}

/**
 * The next safe step for an operator that Git pins: towards `goal`, a version
 * that another cluster has proven, or else towards the newest. Whether its
 * workloads can take the step is for a plan to say.
 */
export function nextRelease(
  operator: InstalledOperator,
  charts: ChartVersion[],
  goal?: string,
): Release | undefined {
  const { recipe, method } = operator;
  const from = operator.version!;
  if (goal && (compareVersions(goal, from) <= 0 || semver.prerelease(goal))) {
    return undefined;
  }
  const releases = releasesIn(charts, recipe);
  const version =
    goal && !recipe
      ? stepTowards(goal, operator, releases)
      : ((recipe && nextVersion(recipe, from, goal)) ??
        unvouchedStep(operator, releases)?.version);
  if (!version) {
    return undefined;
  }
  const chartVersion =
    METHODS[method].takes.includes('chartVersion') &&
    !(recipe && versionOf(recipe, version)) &&
    releases.find(release => release.version === version)?.chartVersion;
  return { version, ...(chartVersion && { chartVersion }) };
}

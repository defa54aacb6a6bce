import { intersection } from 'lodash';
import semver from 'semver';
import { compareVersions } from './compareVersions';
import { Recipe, RecipeVersion } from './types';
import { versionOf } from './versionOf';

const isBetween = (version: string, from: string, to: string) =>
  compareVersions(version, from) * compareVersions(version, to) < 0;

export const minorOf = (version: string): string =>
  version.split('.', 2).join('.');

const nearestTo = (from: string, versions: string[]): string | undefined =>
  versions.toSorted(
    (a, b) => compareVersions(a, b) * compareVersions(a, from),
  )[0];

function isCompatible(step: RecipeVersion, end: RecipeVersion): boolean {
  return (
    (!end.stores || !step.serves || step.serves.includes(end.stores)) &&
    Object.entries(end.supports ?? {}).every(
      ([key, versions]) =>
        intersection(versions, step.supports?.[key] ?? versions).length > 0,
    )
  );
}

/**
 * The newest version between two from which both can be reached: it serves
 * what each stores, and runs a version of the workload that each runs.
 */
export function stepBetween(
  recipe: Recipe,
  from: RecipeVersion,
  to: RecipeVersion,
): RecipeVersion | undefined {
  return recipe.versions.find(
    step =>
      isBetween(step.version, from.version, to.version) &&
      [from, to].every(end => isCompatible(step, end)),
  );
}

/** The first version on the way that a recipe says cannot be skipped. */
export function firstStop({ upgrades }: Recipe, from: string, to: string) {
  return nearestTo(
    from,
    upgrades.stops.filter(stop => isBetween(stop, from, to)),
  );
}

/** The first minor version that a move skips, in the newest patch that the recipe knows. */
export function skippedMinor(
  { versions }: Recipe,
  from: string,
  to: string,
): string | undefined {
  const [start, end] = [from, to].map(version => semver.coerce(version));
  if (!start || !end) {
    return undefined;
  }
  const known = versions.map(({ version }) => version);
  const ends = [start.version, end.version].map(minorOf);
  // Only the recipe can tell where a major version ends.
  const next =
    start.major === end.major
      ? `${start.major}.${start.minor + Math.sign(end.minor - start.minor)}.0`
      : nearestTo(
          from,
          known.filter(
            version =>
              isBetween(version, from, to) && !ends.includes(minorOf(version)),
          ),
        );
  return !next || ends.includes(minorOf(next))
    ? undefined
    : (known.find(version => minorOf(version) === minorOf(next)) ?? next);
}

/**
 * The next safe version on the way from one version of an operator to another,
 * which by default is the newest that its recipe knows. It is absent where
 * there is nowhere to go. A move may still have conditions, which a plan checks.
 */
export function nextVersion(
  recipe: Recipe,
  from: string,
  to?: string,
): string | undefined {
  const goal = to ?? recipe.versions[0].version;
  const direction = compareVersions(goal, from);
  if (!semver.coerce(from) || direction === 0 || (!to && direction < 0)) {
    return undefined;
  }
  const [start, end] = [from, goal].map(each => versionOf(recipe, each));
  const bridge =
    start && end && !(isCompatible(start, end) && isCompatible(end, start))
      ? stepBetween(recipe, start, end)?.version
      : undefined;
  const steps = [
    goal,
    bridge,
    firstStop(recipe, from, goal),
    recipe.upgrades.skippedMinor && skippedMinor(recipe, from, goal),
  ];
  return nearestTo(
    from,
    steps.filter(step => step !== undefined),
  );
}

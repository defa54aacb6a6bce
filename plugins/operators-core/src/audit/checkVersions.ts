import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import semver from 'semver';
import { error, located, warning } from '../base/findings';
import { checkSkips, placeOfVersion } from '../checks/checkUpgradePaths';
import { ClusterDiff } from '../checks/ClusterDiff';
import { installsOf } from '../checks/Neighbourhood';
import { placeOfNewText } from '../checks/places';
import { InstalledOperator } from '../methods/InstalledOperator';
import { chartFollowsVersion } from '../methods/versions';
import { compareVersions } from '../recipes/compareVersions';
import { minorOf } from '../recipes/nextVersion';
import { Recipe } from '../recipes/types';
import { getAt } from '../yaml/pointer';
import { imageVersionOf } from './imageVersionOf';

/** An operator's only install, before and after a change. */
interface Move {
  recipe: Recipe;
  old: InstalledOperator;
  install: InstalledOperator;
}

/** The lowest version that an install may get: its pin, or the start of a range that keeps to one minor version, as `1.16.x` does. */
function lowestOf(install: InstalledOperator): string | undefined {
  const { recipe, version, versionAt, manifests = [], unit } = install;
  if (version || !versionAt || !chartFollowsVersion(recipe!)) {
    return version;
  }
  const range = [...manifests.map(({ object }) => object), unit.object]
    .map(object => getAt(object, versionAt.pointer))
    .find(value => typeof value === 'string');
  const lowest = range && semver.validRange(range) && semver.minVersion(range);
  return lowest && semver.subset(range, `~${lowest.version}`)
    ? lowest.version
    : undefined;
}

/** An operator that follows a range of patches skips no minor version either. */
function checkRange(diff: ClusterDiff, { recipe, old, install }: Move) {
  // `checkUpgradePaths` judges a move to an exact version from one that is pinned or seen to run.
  const isJudged =
    install.version &&
    (old.version || diff.input.facts.kubernetesVersion(diff.after.name).proven);
  const [from, to] = [old, install].map(lowestOf);
  if (isJudged || !from || !to) {
    return [];
  }
  // A range may have passed a stop on its own.
  const upgrades = { ...recipe.upgrades, stops: [] };
  return located(
    checkSkips({ ...recipe, upgrades }, from, to),
    placeOfVersion(diff, install),
  );
}

function unknownStart({ title, upgrades }: Recipe, to: string): Finding[] {
  return upgrades.skippedMinor || upgrades.stops.length > 0
    ? [
        warning(
          'upgrade-unchecked',
          `${title} would run ${to}, and Git does not tell which version it runs now.`,
          'Check that this skips no upgrade step.',
        ),
      ]
    : [];
}

/** The image decides which version runs, so a tag that is set, moved or dropped skips no step either. */
function checkImage(diff: ClusterDiff, { recipe, old, install }: Move) {
  const pinned = [old, install].map(lowestOf);
  const images = [
    imageVersionOf(diff.before, recipe, old),
    imageVersionOf(diff.after, recipe, install),
  ];
  const [from, to] = images.map((version, side) => version ?? pinned[side]);
  // A move between two pins is judged as such.
  const isJudged = from ? isEqual([from, to], pinned) : !images[1];
  if (!to || isJudged) {
    return [];
  }
  const found = from ? checkSkips(recipe, from, to) : unknownStart(recipe, to);
  return found.length > 0
    ? located(found, placeOfNewText(diff, to, [install.declaredAt.path]))
    : [];
}

/** What a recipe knows of a version's minor line. Before its oldest, the API was no newer than in that. */
function knownAs({ versions }: Recipe, version: string) {
  const oldest = versions.at(-1)!;
  return compareVersions(version, oldest.version) < 0
    ? oldest
    : versions.find(known => minorOf(known.version) === minorOf(version));
}

/** The API server refuses a CRD that drops a version in which it still stores objects. */
function checkStoredVersion(diff: ClusterDiff, { recipe, old, install }: Move) {
  const [from, to] = [old, install].map(lowestOf);
  const [start, end] = [from, to].map(each => each && knownAs(recipe, each));
  if (
    !start ||
    !end ||
    !start.stores ||
    end.serves?.includes(start.stores) !== false
  ) {
    return [];
  }
  // The objects are converted by hand, so only the cluster can tell whether that is done.
  const crds = recipe.kinds.map(kind =>
    diff.input.facts.crd(diff.after.name, kind),
  );
  const isStored = crds.some(
    crd =>
      crd.proven && crd.value?.status?.storedVersions?.includes(start.stores),
  );
  if (!isStored && crds.every(({ proven }) => proven)) {
    return [];
  }
  return [
    (isStored ? error : warning)(
      'upgrade-step-needed',
      `${recipe.title} ${from} stores its resources as \`${start.stores}\`, which ${to} drops. Until they are converted, the API server refuses its CRDs.`,
      `Convert them first, on a version that serves both, such as ${start.version}. ${start.conversion ?? ''}`.trim(),
      placeOfVersion(diff, install),
    ),
  ];
}

/** The ways to skip an upgrade step that are open only to a change by hand. */
export function checkVersions(diff: ClusterDiff): Finding[] {
  return diff.input.recipes.all.flatMap(recipe => {
    const [old, ...others] = installsOf(diff, 'before', recipe);
    const [install, ...more] = installsOf(diff, 'after', recipe);
    return old && install && others.length + more.length === 0
      ? [checkRange, checkImage, checkStoredVersion].flatMap(check =>
          check(diff, { recipe, old, install }),
        )
      : [];
  });
}

import { JsonObject } from '@backstage/types';
import {
  Finding,
  OperatorSettings,
} from '@operator-onboarding/backstage-plugin-operators-common';
import semver from 'semver';
import { warning } from '../../base/findings';
import { Recipe } from '../../recipes/types';
import { versionOf } from '../../recipes/versionOf';
import { textOf } from '../../repository/fields';
import { getAt, setAt } from '../../yaml/pointer';
import { InstalledOperator } from '../InstalledOperator';
import {
  chartFollowsVersion,
  chartVersionOf,
  pinnedVersion,
  versionInChart,
  withoutV,
} from '../versions';

/** A version of a chart, and what it takes to run a version of the operator. */
export interface ChartRelease {
  chart: string;
  /** Absent where only the chart was named, and the recipe does not know it. */
  version?: string;
  /** The values that set the image's tag, where the chart holds another version. */
  values?: JsonObject;
  findings: Finding[];
}

/** The values that set the image's tag to a version, or with none, leave it to the chart. */
export function imageValues(
  version: string | undefined,
  recipe?: Recipe,
): JsonObject | undefined {
  const tag = recipe?.methods.helm?.imageTag;
  return (
    tag &&
    setAt({}, tag.at, version ? tag.value.replace('{version}', version) : null)
  );
}

/** The version that an install's values put in place of its chart's own. */
export function versionInValues({
  recipe,
  values,
}: InstalledOperator): string | undefined {
  const tag = recipe?.methods.helm?.imageTag;
  return (tag && semver.valid(textOf(getAt(values, tag.at)))) ?? undefined;
}

/** The known release on whose chart an unknown patch release can run, since a patch changes no API. */
function earlierPatchOf(version: string, recipe?: Recipe) {
  return recipe?.methods.helm?.imageTag && !versionOf(recipe, version)
    ? recipe.versions.find(known =>
        semver.satisfies(version, `~${known.version}`),
      )
    : undefined;
}

/** Whether a chart can be found for the settings. */
export function knowsChart(
  recipe: Recipe | undefined,
  { version, chartVersion }: OperatorSettings,
): boolean {
  return Boolean(
    !recipe ||
    !version ||
    chartVersion ||
    chartFollowsVersion(recipe) ||
    versionOf(recipe, version) ||
    earlierPatchOf(withoutV(version), recipe),
  );
}

/** The chart that the settings ask for. With no version, that is the recipe's newest. */
export function chartRelease(
  { version: asked, chartVersion }: OperatorSettings,
  recipe?: Recipe,
): ChartRelease {
  if (chartVersion) {
    const chart = pinnedVersion(chartVersion);
    const version =
      versionInChart(chart, recipe) ?? (asked && pinnedVersion(asked, recipe));
    return { chart, version, findings: [] };
  }
  const version = pinnedVersion(asked, recipe);
  const earlier = earlierPatchOf(version, recipe);
  const chart = chartVersionOf(earlier?.version ?? version, recipe);
  if (!earlier) {
    return { chart, version, findings: [] };
  }
  const finding = warning(
    'upgrade-unchecked',
    `The recipe knows no chart for ${recipe!.title} ${version}, so its image runs on chart ${chart}, with the CRDs of ${earlier.version}.`,
    'If a chart holds that version, give it in `chartVersion`.',
    { field: 'version' },
  );
  const values = imageValues(version, recipe);
  return { chart, version, values, findings: [finding] };
}

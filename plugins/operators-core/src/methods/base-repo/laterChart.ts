import { OperatorSettings } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { Recipe } from '../../recipes/types';
import { mappingsIn, textOf } from '../../repository/fields';
import { Unit } from '../../repository/types';
import { Fields } from '../../yaml/pointer';
import { readYaml } from '../../yaml/readYaml';
import { inlinePatches } from '../stage';
import { withoutV } from '../versions';
import { baseOf } from './baseRelease';

// A tag of the base pins one chart, and may be the only tag for a long time.
// Where a recipe knows that the tag's values fit a later chart, a cluster can
// run that one without waiting for the base.

const CHART_VERSION = '/spec/chart/spec/version';

/** The release of the base on which the version that is asked for runs as a later chart. */
export function releaseToPatch(
  recipe: Recipe,
  { version = '', baseRepo = {} }: OperatorSettings,
  currentTag: string | undefined,
) {
  const { releases } = baseOf(recipe);
  const asked = withoutV(version);
  const hasOwnTag = releases.some(release => release.version === asked);
  return baseRepo.branch || (hasOwnTag && !baseRepo.tag)
    ? undefined
    : releases.find(
        ({ tag, later }) =>
          tag === (baseRepo.tag ?? currentTag) && later?.includes(asked),
      );
}

/** The chart's version, if setting it is all that an entry of `patches` does. */
function chartIn({ target, patch }: Fields): string | undefined {
  const [operations] =
    target?.kind === KINDS.helmRelease.kind && typeof patch === 'string'
      ? readYaml(patch).documents
      : [];
  const [first, ...others] = mappingsIn(operations);
  return first?.path === CHART_VERSION && others.length === 0
    ? textOf(first.value)
    : undefined;
}

/** The chart that a Flux Kustomization puts in place of the base's. */
export const patchedChart = ({ object }: Unit): string | undefined =>
  mappingsIn(object?.spec?.patches).map(chartIn).findLast(Boolean);

/** The patches that run this chart, or with none, the base's own. */
export function withChart(patches: Fields[], chart?: string): Fields[] {
  const { group, kind } = KINDS.helmRelease;
  const patch = [{ op: 'replace', path: CHART_VERSION, value: chart! }];
  return [
    ...patches.filter(entry => !chartIn(entry)),
    ...inlinePatches(chart ? [{ target: { group, kind }, patch }] : []),
  ];
}

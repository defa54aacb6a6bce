import { isEqual, size } from 'lodash';
import { error, note, Refusal, warning } from '../../base/findings';
import { sameRef } from '../../base/objects';
import { quotedList } from '../../base/quotedList';
import { mappingsIn, stringsIn, textOf } from '../../repository/fields';
import { getAt } from '../../yaml/pointer';
import { moveChart } from '../helm/moveChart';
import { changeValues } from '../helm/upgrade';
import { GitSource, inlinePatches } from '../stage';
import { Upgrade, Upgrader } from '../Upgrade';
import { chartVersionOf, withoutV } from '../versions';
import { baseOf, baseRelease, requireBaseVersion } from './baseRelease';
import { UPGRADE_CRDS } from './install';
import { patchedChart, releaseToPatch, withChart } from './laterChart';

/** Returns whether the ref had to change. */
function moveSource(
  { draft, operator }: Upgrade,
  ref: GitSource['ref'],
): boolean {
  const { source, unit } = operator;
  const deployed = source && draft.cluster.find(source);
  if (isEqual(deployed?.object.spec.ref, ref)) {
    return false;
  }
  const sharers = draft.cluster.units.filter(
    other =>
      source &&
      other.sourceRef &&
      sameRef(other.sourceRef, source) &&
      !sameRef(other.ref, unit.ref),
  );
  if (!deployed || sharers.length > 0) {
    const why = deployed
      ? `also serves ${quotedList(sharers.map(other => other.ref.name))}, which would move with it`
      : 'is not in this repository';
    throw new Refusal(
      error(
        'upgrade-unsupported',
        `The source \`${source?.name}\` ${why}.`,
        `Give \`${unit.ref.name}\` a GitRepository of its own first.`,
        { field: 'version', path: operator.declaredAt.path },
      ),
    );
  }
  draft.setField(deployed.ref, '/spec/ref', ref);
  return true;
}

/** Under Flux the base's HelmRelease moves with the ref, or by a patch to a later `chart`. */
function moveRelease(
  upgrade: Upgrade,
  ref: GitSource['ref'],
  chart?: string,
): void {
  const {
    draft,
    operator: { unit },
  } = upgrade;
  if (!moveSource(upgrade, ref) && chart === patchedChart(unit)) {
    return;
  }
  const current = mappingsIn(unit.object?.spec.patches);
  const upgradesCrds = JSON.stringify(current).includes('CreateReplace');
  const patches = withChart(
    [...current, ...inlinePatches(upgradesCrds ? [] : [UPGRADE_CRDS])],
    chart,
  );
  if (!isEqual(patches, current)) {
    draft.setField(unit.ref, '/spec/patches', patches);
  }
}

/** The tag of the base repository that an install reads. */
function currentTagOf({ draft, operator: { source, unit } }: Upgrade) {
  return textOf(
    source
      ? draft.cluster.find(source)?.object.spec?.ref?.tag
      : mappingsIn(unit.object?.spec?.sources).find(({ ref }) => ref)
          ?.targetRevision,
  );
}

/** Overrides the image's tag to match a `later` chart, and removes that override once the base's own chart runs again. */
function moveImage(
  { draft, operator, from = '' }: Upgrade,
  later?: string,
): void {
  const { recipe, values } = operator;
  const { at, value } = baseOf(recipe!).imageTag ?? {};
  if (!at || !value) {
    return;
  }
  const tagOf = (version: string) => value.replace('{version}', version);
  if (later) {
    draft.setOperatorValue(draft.currentOperator(operator), at, tagOf(later));
  } else if (getAt(values, at) === tagOf(from)) {
    const parent = at.replace(/\/[^/]*$/, '');
    const isAlone = parent && size(getAt(values, parent) as object) === 1;
    draft.setOperatorValue(
      draft.currentOperator(operator),
      isAlone ? parent : at,
      undefined,
    );
  }
}

/** Under Argo CD the chart, the base's ref and its values file move together. */
function moveApplication(
  upgrade: Upgrade,
  ref: GitSource['ref'],
  version: string,
  laterChart?: string,
): void {
  const { draft, operator } = upgrade;
  const chart = chartVersionOf(version, operator.recipe);
  moveChart(upgrade, laterChart ?? chart);
  const valuesFile = `values-${chart}.yaml`;
  mappingsIn(operator.unit.object!.spec.sources).forEach((source, index) => {
    const set = (field: string, value: string | string[]) =>
      draft.setField(
        operator.unit.ref,
        `/spec/sources/${index}/${field}`,
        value,
      );
    if (source.helm?.valueFiles) {
      set(
        'helm/valueFiles',
        stringsIn(source.helm.valueFiles).map(file =>
          file.replace(/values-[^/]+\.yaml$/, valuesFile),
        ),
      );
    } else if (source.ref) {
      set('targetRevision', Object.values(ref)[0]);
    }
  });
}

/** Warns where the source follows a branch today, unless the new `ref` is one too and brings its own warning. */
function warnOfBranch(
  { draft, operator }: Upgrade,
  ref?: GitSource['ref'],
): void {
  const followed =
    operator.source &&
    draft.cluster.find(operator.source)?.object.spec?.ref?.branch;
  if (followed && !(ref && 'branch' in ref)) {
    const effect = ref
      ? 'This change pins it to a tag, so it stops following.'
      : 'It can change with no pull request here.';
    draft.report(
      warning(
        'source-unpinned',
        `The source \`${operator.source!.name}\` follows the branch \`${followed}\`. ${effect}`,
        'Check which version runs now.',
        { field: 'baseRepo.tag' },
      ),
    );
  }
}

/** Moves this service's ref of the base repository. That repository is never edited. */
export const upgradeBase: Upgrader = upgrade => {
  const { draft, operator, settings, from } = upgrade;
  const { tag, branch, edition, url } = settings.baseRepo ?? {};
  if (edition || url) {
    throw new Refusal(
      error(
        'setting-unsupported',
        'An upgrade moves the ref of the base repository, not its edition or URL.',
        'Leave those out.',
        { field: 'baseRepo' },
      ),
    );
  }
  const recipe = operator.recipe!;
  const patched = releaseToPatch(recipe, settings, currentTagOf(upgrade));
  const later = patched && withoutV(settings.version!);
  const release =
    tag || branch || (settings.version && settings.version !== from)
      ? baseRelease(
          recipe,
          patched ? { baseRepo: { tag: patched.tag } } : settings,
          true,
        )
      : undefined;
  warnOfBranch(upgrade, release?.ref);
  if (!release) {
    changeValues(upgrade);
    return undefined;
  }
  draft.report(...release.findings);
  const chart = later && chartVersionOf(later, recipe);
  if (draft.helmReleases) {
    moveRelease(upgrade, release.ref, chart);
  } else {
    moveApplication(
      upgrade,
      release.ref,
      requireBaseVersion(release.version),
      chart,
    );
  }
  if (later) {
    draft.report(
      note(
        'chart-ahead-of-base',
        `The tag \`${patched.tag}\` of the base repository holds ${recipe.title} ${patched.version}. This runs the chart of ${later} with that tag's values, so the images that they name for workloads stay.`,
        `Once the base repository has a tag with ${later}, move to it.`,
        { field: 'version' },
      ),
    );
  }
  changeValues(upgrade);
  moveImage(upgrade, later);
  return later ?? release.version ?? Object.values(release.ref)[0];
};

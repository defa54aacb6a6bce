import { JsonObject } from '@backstage/types';
import {
  Finding,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, xorWith } from 'lodash';
import { error, isError } from '../base/findings';
import { checkFields, checkValues, findingsOf } from './presets/checkValues';
import { Draft, draftsOf, secretsOf } from './presets/draftsOf';
import { entriesOf } from './presets/fields';
import {
  changesBetween,
  ManifestChanges,
  withChanges,
} from './presets/manifestChanges';
import { PresetReader } from './presets/PresetReader';
import { PresetScope } from './presets/PresetScope';
import { readPreset } from './readPreset';
import {
  Preset,
  PresetContext,
  RenderedPreset,
  WorkloadObjects,
} from './types';

export interface PresetChange extends ManifestChanges {
  previous: JsonObject;
  values: JsonObject;
  /** The slots that the new values need, and those that the old ones did. */
  secrets: RenderedPreset['secrets'];
  previousSecrets: RenderedPreset['secrets'];
  findings: Finding[];
}

/**
 * Sets the context's values on a workload, whoever wrote it, and leaves all
 * else in its manifests alone. A value that is left out stays, and `null`
 * removes one. With an error finding, nothing is changed.
 */
export function changePreset(
  preset: Preset,
  context: PresetContext,
  workload: WorkloadObjects,
): PresetChange {
  const reader = new PresetReader(preset, context.recipe, workload);
  const previous = reader.values();
  const secretNames = reader.secretNames();
  const before = new PresetScope(
    preset,
    { ...context, values: previous, secretNames },
    workload.primary,
  );
  const given = new PresetScope(
    preset,
    { ...context, secretNames: { ...secretNames, ...context.secretNames } },
    workload.primary,
  );
  const { values, findings } = checkValues(given, previous);
  const after = given.withValues(values);
  const unchanged: PresetChange = {
    changed: [],
    added: [],
    removed: [],
    previous,
    values,
    secrets: secretsOf(after),
    previousSecrets: secretsOf(before),
    findings,
  };
  try {
    if (!findings.some(isError)) {
      const drafts = draftsOf(after);
      const changes = changesBetween(reader, draftsOf(before), drafts);
      const result = withChanges(workload, changes);
      findings.push(...unsettable(after, drafts, previous, result));
      return findings.some(isError) ? unchanged : { ...unchanged, ...changes };
    }
  } catch (cause) {
    findings.push(...findingsOf(cause));
  }
  return unchanged;
}

/**
 * Judges an edit of the primary resource's own fields by what it does to the
 * preset's values, so that a limit or a guard holds whichever way a change comes.
 */
export function checkEdit(
  preset: Preset,
  context: PresetContext,
  { primary, members }: WorkloadObjects,
  edited: KubernetesObject,
): Finding[] {
  const [previous, values] = [primary, edited].map(object =>
    readPreset(preset, context.recipe, object, members),
  );
  // A guard reads `self` to see whether the preset could write its field, which the edit has done.
  const scope = new PresetScope(preset, { ...context, values });
  return checkFields(scope, values, previous);
}

/** A list's entries keep their places in a manifest, so order does not count. */
function isAlike(a: unknown, b: unknown): boolean {
  return Array.isArray(a) && Array.isArray(b)
    ? xorWith(a, b, isEqual).length === 0
    : isEqual(a, b);
}

/** Reads the result back, so that no change is dropped in silence. */
function unsettable(
  { preset, context }: PresetScope,
  drafts: Draft[],
  previous: JsonObject,
  { primary, members }: WorkloadObjects,
): Finding[] {
  const [ours, ...rest] = drafts.map(({ object }) => object);
  // Read from our own manifests, the values are in the form that reading gives.
  const wanted = readPreset(preset, context.recipe, ours, rest);
  const result = readPreset(preset, context.recipe, primary, members);
  const got = entriesOf(preset.fields, wanted, result);
  return entriesOf(preset.fields, wanted, previous)
    .filter(
      ({ field, value, previous: was }, index) =>
        !field.items &&
        !isAlike(value, was) &&
        !isAlike(value, got[index].previous),
    )
    .map(({ label, path }) =>
      error(
        'value-not-settable',
        `${label} cannot be set, because the manifests of \`${context.name}\` have a shape that the recipe does not know.`,
        'Make this change by hand, in Git.',
        { field: path },
      ),
    );
}

import { Place } from '@operator-onboarding/backstage-plugin-operators-common';
import { diffLines } from 'diff';
import { union } from 'lodash';
import { Snapshot } from '../repository/Snapshot';
import { DeployedObject } from '../repository/types';
import { lineOf } from '../yaml/editYaml';
import { overlap } from '../yaml/pointer';
import { ClusterDiff, placeOf } from './ClusterDiff';

/** Comparing two texts takes time in the square of their differences. */
const MOST_EDITED_LINES = 1000;

/** The file and line of the last patch that sets a field, where one does. */
export function patchPlaceOf(
  snapshot: Snapshot,
  { patches }: DeployedObject,
  pointer: string,
): Place | undefined {
  const patch = patches.findLast(({ touches = [] }) =>
    touches.some(touched => overlap(pointer, touched)),
  );
  if (!patch) {
    return undefined;
  }
  const { path, document } = patch.definedAt;
  const text = snapshot.read(path) ?? '';
  return { path, line: lineOf(text, document, patch.pointer ?? pointer) };
}

/** Where a field of an object gets its value: in a patch, or else in the manifest. */
export function placeOfField(
  diff: ClusterDiff,
  deployed: DeployedObject,
  pointer: string,
): Place {
  return {
    ...placeOf(diff, deployed, pointer),
    ...patchPlaceOf(diff.input.after.snapshot, deployed, pointer),
  };
}

function addedLineWith(word: string, before = '', after = '') {
  const options = { maxEditLength: MOST_EDITED_LINES, stripTrailingCr: true };
  const hunks = after.includes(word) ? diffLines(before, after, options) : [];
  let line = 1;
  for (const { added, removed, value, count } of hunks ?? []) {
    if (added && value.includes(word)) {
      return line + value.split('\n').findIndex(each => each.includes(word));
    }
    line += removed ? 0 : count;
  }
  return undefined;
}

/**
 * The new line that holds a value which no pointer leads to, such as one in a
 * ConfigMap's text. The `likely` files are searched first, and the first of
 * them stands in where no line is found.
 */
export function placeOfNewText(
  { input, after: cluster }: ClusterDiff,
  text: string,
  likely: string[],
): Place {
  const [before, after] = [input.before.snapshot, input.after.snapshot];
  const read = after
    .changedSince(before)
    .filter(path => cluster.reached.has(path));
  for (const path of union(likely, read)) {
    const line = addedLineWith(text, before.read(path), after.read(path));
    if (line) {
      return { path, line };
    }
  }
  return { path: likely[0] };
}

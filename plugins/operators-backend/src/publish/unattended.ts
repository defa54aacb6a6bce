import { ConflictError } from '@backstage/errors';
import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { FileChange } from '@operator-onboarding/backstage-plugin-operators-core';
import { intersection, mapValues } from 'lodash';
import { mapConcurrently } from '../git/concurrency';
import { changedPaths, sameEntry } from '../git/entries';
import { mergeTexts } from '../git/mergeTexts';
import { isSecretChange } from '../secrets/secretFile';
import { changedFields, fieldsOf } from './fields';
import { Branch, entriesAt, textsAt } from './readBranch';
import { Attempt } from './types';

/** Whether Git could not merge the branch into its base. */
export async function isInConflict(
  attempt: Attempt,
  branch: Branch,
): Promise<boolean> {
  const [base, head] = [attempt.base.tree, branch.head.tree];
  const contested = intersection(
    changedPaths(branch.mergeBase.tree, base),
    changedPaths(branch.mergeBase.tree, head),
  ).filter(path => !sameEntry(base.entries.get(path), head.entries.get(path)));
  const clashes = await mapConcurrently(contested, async path => {
    const texts = await textsAt(attempt, branch, path);
    return mergeTexts(texts.common, texts.head, texts.base) === undefined;
  });
  return clashes.includes(true);
}

/** Whether the plan would undo something that reached the base after the request was sent. */
async function undoesBase(
  attempt: Attempt,
  branch: Branch,
  change: FileChange,
): Promise<boolean> {
  const entries = entriesAt(attempt, branch, change.path);
  if (sameEntry(entries.base, entries.common)) {
    return false;
  }
  if (isSecretChange(change)) {
    return true;
  }
  const { base, common } = mapValues(
    await textsAt(attempt, branch, change.path),
    text => fieldsOf(text),
  );
  return intersection(
    changedFields(common, base),
    changedFields(base, fieldsOf(change.after)),
    // Each request adds its own entry to this annotation.
  ).some(field => !field.includes(ANNOTATIONS.added));
}

/** Refuses a refresh that nobody asked for, where a person has something to decide. */
export async function requireNoDecision(
  attempt: Attempt,
  branch: Branch,
): Promise<void> {
  if (branch.request && branch.request !== attempt.options.request?.digest) {
    throw new ConflictError('It now holds another request.');
  }
  await mapConcurrently(attempt.plan.changes, async change => {
    if (await undoesBase(attempt, branch, change)) {
      throw new ConflictError(
        `It would undo a later change to \`${change.path}\`.`,
      );
    }
  });
}

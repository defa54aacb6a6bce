import { mapValues } from 'lodash';
import { mapConcurrently } from '../git/concurrency';
import { sameEntry } from '../git/entries';
import { isSecretChange } from '../secrets/secretFile';
import { changedFields, fieldsOf } from './fields';
import { Branch, entriesAt, textsAt } from './readBranch';
import { Attempt } from './types';

/** Something that an open pull request sets, and that would not be so under the plan. */
export interface Displaced {
  path: string;
  /** Absent where the whole file goes. */
  field?: string;
  /** Absent where the pull request removes the field. */
  value?: string;
  /** Whether the plan sets it too. If not, it would go back to what the base has. */
  overwritten: boolean;
}

async function displacedIn(
  attempt: Attempt,
  branch: Branch,
  path: string,
): Promise<Displaced[]> {
  const change = attempt.plan.changes.find(each => each.path === path);
  const {
    base: inBase,
    head: inHead,
    common: inCommon,
  } = entriesAt(attempt, branch, path);
  if (sameEntry(inHead, inBase) || (change && isSecretChange(change))) {
    return [];
  }
  if (!change && (!inHead || (!inBase && !inCommon))) {
    return [{ path, overwritten: false }];
  }
  const { base, head, common } = mapValues(
    await textsAt(attempt, branch, path),
    text => fieldsOf(text),
  );
  const planned = change ? fieldsOf(change.after) : base;
  return changedFields(common, head)
    .filter(field => planned.get(field) !== head.get(field))
    .map(field => ({
      path,
      field,
      value: head.get(field),
      overwritten: planned.get(field) !== base.get(field),
    }));
}

/** What the plan would undo of an open pull request. It compares files, so it needs no record of that request. */
export async function displacedValues(
  attempt: Attempt,
  branch: Branch,
): Promise<Displaced[]> {
  const found = await mapConcurrently([...branch.record.keys()], path =>
    displacedIn(attempt, branch, path),
  );
  return found.flat();
}

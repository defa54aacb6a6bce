import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  GitEntry,
  GitTree,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { union } from 'lodash';
import { mapConcurrently } from '../git/concurrency';
import {
  blobSha,
  changedPaths,
  fileEntry,
  isRegularFile,
  sameEntry,
} from '../git/entries';
import { mergeTexts } from '../git/mergeTexts';
import { TreeEdits } from '../git/types';
import {
  CommitRecord,
  fingerprint,
  fingerprintOfNewFile,
  ReadText,
} from './commitRecord';

export interface Histories {
  base: GitTree;
  head: GitTree;
  mergeBase: GitTree;
  /** What we last wrote to the branch. */
  record: CommitRecord;
  /** What the plan now makes of the base. */
  planned: TreeEdits;
  read: ReadText;
}

export interface Reconciled {
  /** All by which the branch is to differ from the base. */
  edits: TreeEdits;
  ownPaths: string[];
  record: CommitRecord;
  conflicts: Finding[];
}

interface Versions {
  base?: GitEntry;
  head?: GitEntry;
  common?: GitEntry;
  recorded?: string;
}

type Decision =
  | { by: 'us' | 'reviewer'; entry?: GitEntry; print?: string }
  | { by: 'nobody'; clash: 'plan' | 'base' };

/** Whether a reviewer has changed a file since we last wrote to the branch. */
async function isReviewed(
  { head, common, recorded }: Versions,
  read: ReadText,
) {
  if (recorded === undefined) {
    return !sameEntry(head, common);
  }
  // The base may have gained the very file that we added.
  if (head && fingerprintOfNewFile(head) === recorded) {
    return false;
  }
  return (await fingerprint(common, head, read)) !== recorded;
}

/** A reviewer's version of a file that we do not write, with the base's changes. */
async function carryOver(
  { base, head, common }: Versions,
  read: ReadText,
): Promise<Decision> {
  if (sameEntry(base, common) || sameEntry(base, head)) {
    return { by: 'reviewer', entry: head };
  }
  const entries = [common, head, base];
  if (entries.every(entry => entry && isRegularFile(entry))) {
    const texts = await Promise.all(entries.map(entry => read(entry!)));
    const [original, reviewed, moved] = texts;
    // A file that is not UTF-8 text would not survive a merge.
    const isText = texts.every(
      (text, index) => blobSha(text) === entries[index]!.sha,
    );
    const merged = isText ? mergeTexts(original, reviewed, moved) : undefined;
    if (merged !== undefined) {
      const withMode = head!.mode === common!.mode ? base : head;
      return { by: 'reviewer', entry: fileEntry(merged, withMode) };
    }
  }
  return { by: 'nobody', clash: 'base' };
}

async function decide(path: string, histories: Histories): Promise<Decision> {
  const { planned, read } = histories;
  const versions: Versions = {
    base: histories.base.entries.get(path),
    head: histories.head.entries.get(path),
    common: histories.mergeBase.entries.get(path),
    recorded: histories.record.get(path),
  };
  const { base, head, common, recorded } = versions;
  const reviewed = await isReviewed(versions, read);

  if (!planned.has(path)) {
    if (!reviewed || sameEntry(head, common) || sameEntry(head, base)) {
      return { by: 'us', entry: base };
    }
    return recorded
      ? { by: 'nobody', clash: 'plan' }
      : carryOver(versions, read);
  }

  const wanted = planned.get(path);
  const print = await fingerprint(base, wanted, read);
  if (!reviewed) {
    const mode = head?.mode !== common?.mode ? head?.mode : undefined;
    const entry = wanted && { ...wanted, mode: mode ?? wanted.mode };
    return { by: 'us', entry, print };
  }
  // The old record stays, so the file is still known to be the reviewer's.
  const needsNoRewrite =
    sameEntry(base, common) &&
    (print === recorded || head?.sha === wanted?.sha);
  return needsNoRewrite
    ? { by: 'reviewer', entry: head, print: recorded }
    : { by: 'nobody', clash: 'plan' };
}

function conflict(path: string, clash: 'plan' | 'base'): Finding {
  const [cause, remedy] =
    clash === 'plan'
      ? ['this request must now rewrite it', 'Undo that change']
      : ['the base branch changed it too', 'Merge the base branch by hand'];
  return error(
    'reviewer-conflict',
    `Someone changed \`${path}\` in the open pull request, and ${cause}.`,
    `${remedy}, or close the pull request, and run this again.`,
    { path },
  );
}

/** Works out an open pull request's new content: the base, the plan and reviewers' changes. */
export async function reconcile(histories: Histories): Promise<Reconciled> {
  const paths = union(
    [...histories.planned.keys()],
    changedPaths(histories.mergeBase, histories.head),
  );
  const decisions = await mapConcurrently(paths, path =>
    decide(path, histories),
  );
  const result = {
    edits: new Map<string, GitEntry | undefined>(),
    ownPaths: [] as string[],
    record: new Map<string, string>(),
    conflicts: [] as Finding[],
  };
  decisions.forEach((decision, index) => {
    const path = paths[index];
    if (decision.by === 'nobody') {
      result.conflicts.push(conflict(path, decision.clash));
      return;
    }
    result.edits.set(path, decision.entry);
    if (decision.by === 'us') {
      result.ownPaths.push(path);
    }
    if (decision.print) {
      result.record.set(path, decision.print);
    }
  });
  return result;
}

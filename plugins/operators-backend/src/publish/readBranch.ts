import {
  GitComparison,
  GitEntry,
  GitRevision,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { union } from 'lodash';
import { mapConcurrently } from '../git/concurrency';
import { changedPaths } from '../git/entries';
import { CommitRecord, fingerprint, readTrailers } from './commitRecord';
import { textReader } from './plannedEdits';
import { Attempt } from './types';

/** What the request's branch holds, and what we last wrote to it. */
export interface Branch {
  head: GitRevision;
  mergeBase: GitRevision;
  commits: GitComparison['commits'];
  record: CommitRecord;
  /** The digest of its requests. Older commits have none. */
  request?: string;
}

export async function readBranch(
  { host, base, options }: Attempt,
  commit: string,
): Promise<Branch> {
  const revision = (sha: string) =>
    options.git.revision(options.settings, sha, options);
  const [head, comparison] = await Promise.all([
    revision(commit),
    host.compare(base.commit, commit),
  ]);
  return {
    head,
    mergeBase: await revision(comparison.mergeBase),
    commits: comparison.commits,
    ...readTrailers(comparison, options.branch),
  };
}

/** One file in the base, on the branch and in their merge base. */
type Versions<T> = Record<'base' | 'head' | 'common', T>;

export function entriesAt(
  { base }: Attempt,
  { head, mergeBase }: Branch,
  path: string,
): Versions<GitEntry | undefined> {
  return {
    base: base.tree.entries.get(path),
    head: head.tree.entries.get(path),
    common: mergeBase.tree.entries.get(path),
  };
}

/** A missing file is empty. */
export async function textsAt(
  attempt: Attempt,
  branch: Branch,
  path: string,
): Promise<Versions<string>> {
  const read = textReader(attempt);
  const entries = entriesAt(attempt, branch, path);
  const [base, head, common] = await Promise.all(
    [entries.base, entries.head, entries.common].map(entry =>
      entry ? read(entry) : '',
    ),
  );
  return { base, head, common };
}

/** Whether the branch changes just what our commit's message records. An amended commit keeps that message. */
export async function isAsRecorded(
  attempt: Attempt,
  branch: Branch,
): Promise<boolean> {
  const read = textReader(attempt);
  const matches = await mapConcurrently(
    union(
      [...branch.record.keys()],
      changedPaths(branch.mergeBase.tree, branch.head.tree),
    ),
    async path => {
      const { common, head } = entriesAt(attempt, branch, path);
      return (
        branch.record.get(path) === (await fingerprint(common, head, read))
      );
    },
  );
  return matches.every(Boolean);
}

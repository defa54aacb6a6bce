import { holds } from '../git/entries';
import { TreeEdits } from '../git/types';
import { commitMessage, fingerprint } from './commitRecord';
import { describePlan } from './describePlan';
import { deleteLeftover, requireExpendable } from './leftoverBranch';
import { plannedEdits, textReader } from './plannedEdits';
import { readBranch } from './readBranch';
import { Attempt, Published } from './types';

async function recordOf(attempt: Attempt, edits: TreeEdits) {
  const read = textReader(attempt);
  const record = new Map<string, string>();
  for (const [path, entry] of edits) {
    const before = attempt.base.tree.entries.get(path);
    record.set(path, await fingerprint(before, entry, read));
  }
  return record;
}

/** Makes the request's branch and opens its pull request. A dry run gives nothing. */
export async function openPullRequest(
  attempt: Attempt,
  head: string | undefined,
): Promise<Published | undefined> {
  const { host, base, plan, options } = attempt;
  const { branch, requester, draft = false } = options;
  const [{ edits, findings }, existing] = await Promise.all([
    plannedEdits(attempt),
    head ? readBranch(attempt, head) : undefined,
  ]);
  if (existing) {
    await requireExpendable(attempt, existing);
  }
  if (options.dryRun) {
    return undefined;
  }

  const text = describePlan(plan, requester, options.request);
  const record = await recordOf(attempt, edits);
  const message = commitMessage(
    text.title,
    { ...options, startsFrom: attempt.baseBranch },
    record,
  );
  const isOurCommit =
    existing?.mergeBase.commit === base.commit &&
    existing.commits.length === 1 &&
    existing.commits[0].message.trim() === message &&
    holds(existing.head.tree, base.tree, edits);
  if (head && !isOurCommit) {
    await deleteLeftover(attempt, head);
  }
  const commit = isOurCommit
    ? head!
    : await host.createBranch({ branch, base, edits, message });

  attempt.progress.tried = 'created';
  const pull = await host.pulls.create({
    ...text,
    branch,
    base: attempt.baseBranch,
    draft,
  });
  return { pull, commit, findings };
}

import { ConflictError } from '@backstage/errors';
import { error } from '@operator-onboarding/backstage-plugin-operators-core';
import { StaleError } from '@operator-onboarding/backstage-plugin-operators-node';
import { takeWhile } from 'lodash';
import { setTimeout } from 'node:timers/promises';
import { isOurMessage } from './commitRecord';
import { Branch, isAsRecorded } from './readBranch';
import { stopOnErrors } from './stopOnErrors';
import { Attempt } from './types';

/** Time for another replica to open the pull request of a branch that it just made. */
const GRACE_SECONDS = 2;

/** The commits that outlive a branch, because they are the heads of its closed pull requests. */
async function keptHeads({ host: { pulls }, options: { branch } }: Attempt) {
  return (
    pulls.keptHeads?.(branch) ??
    (await pulls.closed(branch)).map(({ commit }) => commit)
  );
}

/** Whether deleting a branch loses nobody's work: each commit is ours, or a closed pull request keeps it. */
async function isExpendable(attempt: Attempt, leftover: Branch) {
  const { branch } = attempt.options;
  const { commits } = leftover;
  const isOurs = ({ message }: { message: string }) =>
    isOurMessage(message, branch);
  if (!commits.some(isOurs)) {
    return commits.length === 0;
  }
  const kept = await keptHeads(attempt);
  const onlyHere = takeWhile(commits, ({ sha }) => !kept.includes(sha));
  // We add to a kept head when its request closes in the middle of an update.
  const addsToKept =
    onlyHere.length < commits.length ||
    kept.includes(leftover.mergeBase.commit);
  return (
    onlyHere.every(isOurs) && (addsToKept || isAsRecorded(attempt, leftover))
  );
}

/** Refuses a branch with no open pull request, whose deletion would lose someone's work. */
export async function requireExpendable(
  attempt: Attempt,
  leftover: Branch,
): Promise<void> {
  if (!(await isExpendable(attempt, leftover))) {
    const finding = error(
      'branch-in-use',
      `The branch \`${attempt.options.branch}\` has no open pull request, and holds changes that Backstage did not make.`,
      'Rename or delete that branch, or reopen its pull request, and run this again.',
    );
    stopOnErrors([finding], ConflictError);
  }
}

/** Deletes the branch that a merged, closed or interrupted request left, once two attempts have seen it at one commit. */
export async function deleteLeftover(
  attempt: Attempt,
  head: string,
): Promise<void> {
  const { host, progress } = attempt;
  const { branch, git, logger, signal } = attempt.options;
  if (progress.leftover !== head) {
    progress.leftover = head;
    await setTimeout(GRACE_SECONDS * git.timing.secondMs, undefined, {
      signal,
    });
    throw new StaleError(`Another run may be writing to \`${branch}\`.`);
  }
  logger.info(`Replacing the leftover branch ${branch}, which is at ${head}`);
  await host.deleteBranch(branch);
}

import { ConflictError } from '@backstage/errors';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  error,
  warning,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  PullRequest,
  StaleError,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { difference, keyBy, memoize, partition } from 'lodash';
import { firstCommit, isOurMessage } from './commitRecord';
import { plannedEdits } from './plannedEdits';
import { Branch, isAsRecorded } from './readBranch';
import { stopOnErrors } from './stopOnErrors';
import { Attempt } from './types';

type Commits = Branch['commits'];

/** The commits that the base lacks, and that do not build on our first one. */
export interface ForeignCommits {
  /** They came from the base, before a force-push took them from it. */
  dropped: Commits;
  /** They came with a reviewer's merge of another branch. */
  merged: Commits;
}

/** Git and the hosts name the merged branch in the subject, as `main` or `origin/main`. */
function namesBranch(message: string, branch: string): boolean {
  const [subject] = message.split('\n');
  return subject
    .split(/[\s'"`]+/)
    .some(word => word === branch || word.endsWith(`/${branch}`));
}

export function foreignCommits(
  { baseBranch, options }: Attempt,
  { commits }: Branch,
): ForeignCommits {
  const isOurs = ({ message }: Commits[number]) =>
    isOurMessage(message, options.branch);
  const first = firstCommit(commits, options.branch);
  if (!first) {
    return { dropped: [], merged: [] };
  }
  const bySha = keyBy(commits, 'sha');
  const buildsOnFirst: (sha: string) => boolean = memoize(
    sha => sha === first.sha || bySha[sha]?.parents.some(buildsOnFirst),
  );
  const [own, foreign] = partition(commits, ({ sha }) => buildsOnFirst(sha));
  const fromBase = new Set(
    own
      .filter(each => isOurs(each) || namesBranch(each.message, baseBranch))
      .flatMap(({ parents }) => parents)
      .filter(sha => !buildsOnFirst(sha)),
  );
  // A set's loop also visits what is added to it meanwhile.
  for (const sha of fromBase) {
    bySha[sha]?.parents.forEach(parent => fromBase.add(parent));
  }
  const [dropped, merged] = partition(foreign, ({ sha }) => fromBase.has(sha));
  return { dropped, merged };
}

/** Warns of a reviewer's merge of another branch. That may hold what a force-push removed, and only a person can tell. */
export function describeMerged(
  { baseBranch }: Attempt,
  pull: PullRequest,
  { merged }: ForeignCommits,
): Finding[] {
  return merged
    .slice(0, 1)
    .map(({ sha }) =>
      warning(
        'other-branch-merged',
        `Someone merged commit ${sha.slice(0, 7)}, which is not on \`${baseBranch}\`, into ${pull.url}. It was kept.`,
        `If a force-push took it or its history from \`${baseBranch}\`, close the pull request, and run this again.`,
      ),
    );
}

/** Whether the branch differs from the base that it last took in by our changes alone. */
async function isOursAlone(
  attempt: Attempt,
  branch: Branch,
  { dropped, merged }: ForeignCommits,
) {
  const { git, settings, branch: name } = attempt.options;
  const own = difference(branch.commits, dropped);
  // A reviewer's merge of their own copy of the base may bring their work, and looks just like Gitea's for us.
  if (merged.length > 0 || !isOurMessage(own[0].message, name)) {
    return false;
  }
  const [formerBase] = difference(
    own.flatMap(({ parents }) => parents),
    own.map(({ sha }) => sha),
  );
  const mergeBase = await git.revision(settings, formerBase, attempt.options);
  return isAsRecorded(attempt, { ...branch, mergeBase });
}

/**
 * Closes a pull request with dropped commits, so that the next attempt opens a
 * new one. Undoing their changes would not do: a merge would still bring them
 * back into the history, with any secret that they were removed for.
 */
export async function replacePullRequest(
  attempt: Attempt,
  pull: PullRequest,
  branch: Branch,
  foreign: ForeignCommits,
): Promise<undefined> {
  const { host, baseBranch, options, progress } = attempt;
  const problem = `${pull.url} holds commit ${foreign.dropped[0].sha.slice(0, 7)}, which is neither its own nor on \`${baseBranch}\`, as happens after a force-push.`;
  if (!(await isOursAlone(attempt, branch, foreign))) {
    const finding = error(
      'base-rewritten',
      `${problem} It also holds changes that Backstage did not make.`,
      `Rebase it on \`${baseBranch}\` without that commit, or close it, and run this again.`,
    );
    stopOnErrors([finding], ConflictError);
  }
  // A missing secret must stop the run while the old pull request is still open.
  await plannedEdits(attempt);
  if (options.dryRun) {
    return undefined;
  }
  progress.findings = [
    warning(
      'base-rewritten',
      `${problem} It was closed, and this pull request replaces it.`,
      'If that commit holds a secret, rotate it: the host keeps the commits of a closed pull request.',
    ),
  ];
  await host.pulls.close(pull);
  throw new StaleError(problem);
}

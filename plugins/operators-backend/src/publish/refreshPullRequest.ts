import { ConflictError } from '@backstage/errors';
import { error } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  PullRequest,
  StaleError,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { holds } from '../git/entries';
import { readMarker } from '../git/marker';
import { commitMessage } from './commitRecord';
import { describePlan, isAsWritten } from './describePlan';
import { plannedEdits, textReader } from './plannedEdits';
import { Branch } from './readBranch';
import { reconcile } from './reconcile';
import {
  describeMerged,
  foreignCommits,
  replacePullRequest,
} from './rewrittenBase';
import { stopOnErrors } from './stopOnErrors';
import { Attempt, Published } from './types';
import { isInConflict, requireNoDecision } from './unattended';

function refuseOthers({ options, baseBranch }: Attempt, pull: PullRequest) {
  const opener = readMarker(pull.body)?.requester;
  const isOurs = opener === options.requester;
  if (isOurs && pull.base === baseBranch) {
    return;
  }
  const who = opener ? `\`${opener}\`` : 'someone outside Backstage';
  const finding = error(
    'pull-request-not-yours',
    isOurs
      ? `The pull request for this change, ${pull.url}, now targets \`${pull.base}\` and not \`${baseBranch}\`.`
      : `A pull request for this change, ${pull.url}, was already opened by ${who}.`,
    'Have it merged or closed, and run this again.',
  );
  stopOnErrors([finding], ConflictError);
}

/** Brings an open pull request up to date with the plan and the base. A dry run gives nothing. */
export async function refreshPullRequest(
  attempt: Attempt,
  pull: PullRequest,
  branch: Branch,
): Promise<Published | undefined> {
  const { host, base, plan, options } = attempt;
  refuseOthers(attempt, pull);
  const { head, mergeBase, record } = branch;
  const foreign = foreignCommits(attempt, branch);
  if (options.unattended) {
    if (!pull.held && !(await isInConflict(attempt, branch))) {
      return { pull, commit: head.commit, findings: [] };
    }
    if (foreign.dropped.length > 0) {
      throw new ConflictError('Its base was force-pushed.');
    }
    await requireNoDecision(attempt, branch);
  }
  if (foreign.dropped.length > 0) {
    return replacePullRequest(attempt, pull, branch, foreign);
  }
  const planned = await plannedEdits(attempt, head.tree);
  const findings = [
    ...planned.findings,
    ...describeMerged(attempt, pull, foreign),
  ];
  const next = await reconcile({
    base: base.tree,
    head: head.tree,
    mergeBase: mergeBase.tree,
    record,
    planned: planned.edits,
    read: textReader(attempt),
  });
  stopOnErrors(next.conflicts, ConflictError);
  if (options.dryRun) {
    return undefined;
  }

  const text = describePlan(plan, options.requester, options.request);
  const keepsText =
    readMarker(pull.body)?.text === readMarker(text.body)?.text ||
    (options.unattended && !isAsWritten(pull));
  const sameFiles =
    !pull.held &&
    mergeBase.commit === base.commit &&
    holds(head.tree, base.tree, next.edits);
  if (keepsText && sameFiles) {
    return { pull, commit: head.commit, findings };
  }

  attempt.progress.tried ??= 'updated';
  const commit = sameFiles
    ? head.commit
    : await host.updateBranch({
        branch: options.branch,
        pull,
        base,
        head,
        mergeBase,
        edits: next.edits,
        ownPaths: next.ownPaths,
        message: commitMessage(text.title, options, next.record),
        revertMessage: paths =>
          commitMessage(
            `Set shared files aside to merge ${attempt.baseBranch}`,
            options,
            new Map([...record].filter(([path]) => !paths.includes(path))),
          ),
      });
  // What people added to a description stays until a requester changes ours.
  const edited = keepsText
    ? await host.pulls.get(pull.number)
    : await host.pulls.edit(pull, text);
  if (!edited.open) {
    throw new StaleError(`${pull.url} was closed while it was being updated.`);
  }
  return { pull: edited, commit, findings };
}

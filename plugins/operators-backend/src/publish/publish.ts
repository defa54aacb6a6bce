import { ConflictError } from '@backstage/errors';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Plan,
  warning,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  PullRequest,
  StaleError,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { random } from 'lodash';
import { setTimeout } from 'node:timers/promises';
import { checkPaths } from './checkPaths';
import { chooseBranch, onBranch } from './chooseBranch';
import { openPullRequest } from './openPullRequest';
import { readBranch } from './readBranch';
import { refreshPullRequest } from './refreshPullRequest';
import { routeForReview } from './routeForReview';
import { stopOnErrors } from './stopOnErrors';
import { Attempt, Progress, PublishOptions, PublishResult } from './types';

const ATTEMPTS = 8;

function withFindings(plan: Plan, findings: Finding[]): Plan {
  return { ...plan, findings: [...plan.findings, ...findings] };
}

function obsolete(pull: PullRequest): Finding {
  return warning(
    'pull-request-obsolete',
    `The repository already is as this request asks, but ${pull.url} is still open.`,
    'Close that pull request, unless it is still wanted.',
  );
}

/** Reads the base and the request's branch at once, and plans on the base. */
async function readAndPlan(options: PublishOptions, progress: Progress) {
  const { git, settings } = options;
  const host = git.writableHost(settings, options);
  const readBase = async () => {
    const { branch, commit } = await host.head();
    const [snapshot, base] = await Promise.all([
      git.snapshot(settings, commit, options),
      git.revision(settings, commit, options),
    ]);
    return { baseBranch: branch, base, snapshot };
  };
  const [read, first, open] = await Promise.all([
    readBase(),
    host.branch(options.branch),
    options.request?.isEdit ? host.pulls.list() : [],
  ]);
  const plan = await options.plan(read.snapshot);
  stopOnErrors(plan.findings);
  stopOnErrors(checkPaths(plan.changes, read.base.tree));
  const attempt: Attempt = { options, progress, host, plan, ...read };
  return { attempt, first, open };
}

async function publishOnce(
  options: PublishOptions,
  progress: Progress,
): Promise<PublishResult> {
  const read = await readAndPlan(options, progress);
  if (read.attempt.plan.changes.length === 0) {
    const findings = read.first.pull ? [obsolete(read.first.pull)] : [];
    const plan = withFindings(read.attempt.plan, findings);
    return { outcome: 'nothing-to-change', plan };
  }
  const chosen = await chooseBranch(read.attempt, read.first, read.open);
  const { name, head, pull, content } = chosen;
  if (options.unattended && options.unattended.url !== pull?.url) {
    throw new ConflictError('It is no longer open.');
  }
  const attempt = onBranch(read.attempt, name);
  const { host } = attempt;
  const plan = withFindings({ ...attempt.plan, branch: name }, chosen.findings);

  const published =
    pull && head
      ? await refreshPullRequest(
          attempt,
          pull,
          content ?? (await readBranch(attempt, head)),
        )
      : await openPullRequest(attempt, head);
  if (!published) {
    return { outcome: 'dry-run', plan };
  }
  const refused = await routeForReview(
    host.pulls,
    published.pull,
    options,
    !pull,
  );
  return {
    outcome: progress.tried ?? 'up-to-date',
    url: published.pull.url,
    number: published.pull.number,
    commit: published.commit,
    plan: withFindings(plan, [
      ...progress.findings,
      ...published.findings,
      ...refused,
    ]),
  };
}

/**
 * Makes the repository hold one open pull request with the plan's changes.
 * Each attempt starts from what the host has, so a race, a lost reply and a
 * run that died halfway are all mended the same way: by looking again.
 */
export async function publish(options: PublishOptions): Promise<PublishResult> {
  const { git, settings, branch, logger, signal } = options;
  const progress: Progress = { encrypted: new Map(), findings: [] };
  const turn = git.turns.take(settings.url, branch, async () => {
    for (let attempt = 1; ; attempt++) {
      signal?.throwIfAborted();
      try {
        return await publishOnce(options, progress);
      } catch (error) {
        if (!(error instanceof StaleError) || attempt === ATTEMPTS) {
          throw error;
        }
        logger.info(`Reading the repository again. ${error.message}`);
        const seconds = random(0.1, 0.4) * attempt;
        await setTimeout(seconds * git.timing.secondMs, undefined, { signal });
      }
    }
  });
  return turn.finally(() => git.pullRequests.forget(settings));
}

import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { warning } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  PullRequest,
  StaleError,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { compact, range, sortBy, truncate, union } from 'lodash';
import { readMarker } from '../git/marker';
import { BranchState } from '../git/types';
import { Displaced, displacedValues } from './displacedValues';
import { Branch, readBranch } from './readBranch';
import { Attempt } from './types';

const MOST_LISTED = 8;

export interface ChosenBranch extends BranchState {
  name: string;
  /** What it holds, where choosing had to read that. */
  content?: Branch;
  findings: Finding[];
}

interface Candidate extends BranchState {
  name: string;
  pull: PullRequest;
  isOwn: boolean;
  isRerun: boolean;
  displaced: Displaced[];
  content: Branch;
}

export const onBranch = (attempt: Attempt, branch: string): Attempt => ({
  ...attempt,
  options: { ...attempt.options, branch },
});

/** Whether a branch is a request's first, or one of the numbered ones that follow it. */
const follows = (name: string, first: string) =>
  name.startsWith(first) && /^(-\d+)?$/.test(name.slice(first.length));

async function examine(
  attempt: Attempt,
  name: string,
  { head, pull }: BranchState,
): Promise<Candidate | undefined> {
  if (!head || !pull) {
    return undefined;
  }
  const { request, requester } = attempt.options;
  const content = await readBranch(onBranch(attempt, name), head);
  const isRerun = content.request === request?.digest;
  return {
    name,
    head,
    pull,
    isOwn: readMarker(pull.body)?.requester === requester,
    isRerun,
    displaced: isRerun ? [] : await displacedValues(attempt, content),
    content,
  };
}

function listOf(displaced: Displaced[]): string {
  const items = displaced
    .slice(0, MOST_LISTED)
    .map(({ path, field, value }) =>
      value === undefined
        ? `\`${field ?? path}\``
        : `\`${field}: ${truncate(value, { length: 60 })}\``,
    );
  const more = displaced.length - items.length;
  return items.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function updating(candidate: Candidate): ChosenBranch {
  const { name, head, pull, content, displaced } = candidate;
  const replaced = warning(
    'pull-request-replaced',
    `This request replaces what ${pull.url} held: ${listOf(displaced)}.`,
    'If you still want those values, run it again with them.',
  );
  const findings = displaced.length > 0 ? [replaced] : [];
  return { name, head, pull, content, findings };
}

/** Whether an edit may take over a pull request. One that is held may not show all that it changes. */
const losesNothing = ({ isRerun, pull, displaced }: Candidate) =>
  isRerun || (!pull.held && displaced.every(each => each.overwritten));

/**
 * The branch that takes a request. An edit updates an open pull request only
 * if it sets every field that that one sets, and otherwise opens another.
 */
export async function chooseBranch(
  attempt: Attempt,
  first: BranchState,
  open: PullRequest[],
): Promise<ChosenBranch> {
  const { host, options } = attempt;
  const { branch, request } = options;
  if (!request || options.unattended) {
    return { name: branch, ...first, findings: [] };
  }
  const stateOf = async (name: string) =>
    name === branch ? first : host.branch(name);
  const names = open
    .filter(pull => !pull.fromFork && follows(pull.branch, branch))
    .map(pull => pull.branch);
  const candidates = compact(
    await Promise.all(
      union([branch], names).map(async name =>
        examine(attempt, name, await stateOf(name)),
      ),
    ),
  );
  const [best] = sortBy(
    request.isEdit ? candidates.filter(losesNothing) : candidates,
    each => !each.isOwn,
    each => !each.isRerun,
    each => -each.displaced.length,
    each => -each.content.record.size,
  );
  if (best) {
    return updating(best);
  }

  const name = range(1, candidates.length + 2)
    .map(number => (number === 1 ? branch : `${branch}-${number}`))
    .find(each => candidates.every(taken => taken.name !== each))!;
  const state = await stateOf(name);
  if (state.pull) {
    throw new StaleError(`Another run has taken \`${name}\`.`);
  }
  const findings = candidates.map(({ pull }) =>
    warning(
      'pull-request-open',
      `${pull.url} holds other changes to the same subject, so this request has a pull request of its own.`,
      'Merge both, or close the one that is no longer wanted.',
    ),
  );
  return { name, ...state, findings };
}

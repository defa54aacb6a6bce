import { chunk, filter, find, pick, remove, unionBy } from 'lodash';
import { ApiError, invalid, notFound } from '../standIn/ApiError';
import { HostedPullRequest, ORIGIN } from '../standIn/HostedRepository';
import { pageOf as pageOfAnswer } from '../standIn/answers';
import { Call, Routes } from './Route';

const LONGEST_BODY = 65_536;

function pullOf({ repo, parameters }: Call): HostedPullRequest {
  const number = parameters.pull_number ?? parameters.issue_number;
  return repo.pulls[number - 1] ?? notFound();
}

function checkLength({ body }: { body?: string }): void {
  if (body && body.length > LONGEST_BODY) {
    invalid(`Body is too long (maximum is ${LONGEST_BODY} characters)`);
  }
}

function pageOf<T>(items: T[], { response }: Call): T[] {
  return pageOfAnswer(items, response, 30);
}

function commentOf({ repo, parameters }: Call) {
  return find(repo.comments, { id: parameters.comment_id }) ?? notFound();
}

async function create({ repo, account, body }: Call) {
  checkLength(body);
  const branch = body.head.split(':').pop();
  const sha = await repo.bare.head(branch);
  if (!sha) {
    throw new ApiError(422, 'Validation Failed', [
      { resource: 'PullRequest', field: 'head', code: 'invalid' },
    ]);
  }
  if (await repo.bare.isAncestor(sha, `refs/heads/${body.base}`)) {
    invalid(`No commits between ${body.base} and ${branch}`);
  }
  if (repo.pullOfBranch(branch)) {
    invalid(`A pull request already exists for ${body.head}.`);
  }
  const head = { ref: branch, sha, repo: { id: ORIGIN } };
  return repo.open({ ...body, head, author: account.login });
}

function requestReviewers(call: Call) {
  const pull = pullOf(call);
  const { reviewers = [], team_reviewers: teams = [] } = call.body as Record<
    string,
    string[]
  >;
  if (reviewers.includes(pull.user.login)) {
    throw new ApiError(
      422,
      'Review cannot be requested from pull request author.',
    );
  }
  if (!reviewers.every(name => call.accounts.some(a => a.login === name))) {
    throw new ApiError(
      422,
      'Reviews may only be requested from collaborators.',
    );
  }
  const users = reviewers.map(login => ({ login }));
  const slugs = teams.map(slug => ({ slug }));
  pull.requested_reviewers = unionBy(pull.requested_reviewers, users, 'login');
  pull.requested_teams = unionBy(pull.requested_teams, slugs, 'slug');
  return pull;
}

/** Pull requests, with their labels, reviews, comments and statuses. */
export const pullRoutes: Routes = {
  async 'GET /pulls'(call) {
    const { state, head, direction } = call.parameters;
    const pulls = (await call.repo.pullRequests(state)).filter(
      pull => !head || head === `${call.parameters.owner}:${pull.head.ref}`,
    );
    return pageOf(direction === 'asc' ? pulls : pulls.reverse(), call);
  },

  'POST /pulls': create,

  'GET /pulls/{pull_number}': pullOf,

  async 'GET /pulls/{pull_number}/files'(call) {
    await call.repo.followBranches();
    const { base, head } = pullOf(call);
    const raw = await call.repo.bare.text([
      ...['diff', '--raw', '--no-abbrev', '--no-renames', '-z'],
      `refs/heads/${base.ref}...${head.sha}`,
    ]);
    const files = chunk(raw.split('\0').filter(Boolean), 2).map(
      ([row, filename]) => {
        const [, , before, after, letter] = row.split(' ');
        const status = { A: 'added', D: 'removed' }[letter] ?? 'modified';
        const sha = letter === 'D' ? before : after;
        // GitHub names no blob where only the mode changed.
        return { filename, status, sha: before === after ? null : sha };
      },
    );
    return pageOf(files, call);
  },

  async 'PATCH /pulls/{pull_number}'(call) {
    checkLength(call.body);
    await call.repo.followBranches();
    return Object.assign(
      pullOf(call),
      pick(call.body, 'title', 'body', 'state'),
    );
  },

  async 'PUT /pulls/{pull_number}/merge'(call) {
    const sha = await call.repo.merge(
      pullOf(call).number,
      call.body.merge_method,
    );
    return { sha, merged: true, message: 'Pull Request successfully merged' };
  },

  'POST /pulls/{pull_number}/requested_reviewers': requestReviewers,

  'GET /pulls/{pull_number}/reviews': call =>
    pageOf(pullOf(call).reviews, call),

  'POST /pulls/{pull_number}/reviews'(call) {
    const pull = pullOf(call);
    const { login } = call.account;
    pull.requested_reviewers = pull.requested_reviewers!.filter(
      user => user.login !== login,
    );
    pull.reviews.push({ user: { login }, state: 'COMMENTED' });
    return pull.reviews.at(-1);
  },

  'POST /issues/{issue_number}/labels'(call) {
    const pull = pullOf(call);
    const labels = call.body.labels.map((name: string) => ({ name }));
    pull.labels = unionBy<{ name: string }>(pull.labels, labels, 'name');
    return pull.labels;
  },

  'GET /issues/{issue_number}/comments': call =>
    pageOf(filter(call.repo.comments, { number: pullOf(call).number }), call),

  'POST /issues/{issue_number}/comments'(call) {
    checkLength(call.body);
    const { login, isApp } = call.account;
    const author = {
      user: { login, type: isApp ? 'Bot' : 'User' },
      performed_via_github_app: isApp ? { id: 1 } : null,
    };
    const { number } = pullOf(call);
    return call.repo.addComment({ ...author, number, body: call.body.body });
  },

  'PATCH /issues/comments/{comment_id}'(call) {
    checkLength(call.body);
    return Object.assign(commentOf(call), pick(call.body, 'body'));
  },

  'DELETE /issues/comments/{comment_id}'(call) {
    remove(call.repo.comments, { id: commentOf(call).id });
  },

  'POST /statuses/{sha}'({ repo, parameters: { sha }, body }) {
    if (body.description?.length > 140) {
      invalid('description is too long (maximum is 140 characters)');
    }
    repo.statuses.push({ ...body, sha });
    return body;
  },
};

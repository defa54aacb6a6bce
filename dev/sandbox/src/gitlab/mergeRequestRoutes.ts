import { filter, find, remove, unionBy } from 'lodash';
import { pageOf } from '../standIn/answers';
import { ApiError } from '../standIn/ApiError';
import {
  HostedComment,
  HostedPullRequest,
  ORIGIN,
} from '../standIn/HostedRepository';
import { badRequest, Call, notFound, Routes } from './Route';

const DRAFT = /^(\[draft\]|\(draft\)|draft:)/i;
const STATES = ['pending', 'running', 'success', 'failed', 'canceled'];

function userOf({ accounts }: Call, username: string) {
  return { id: find(accounts, { username })?.id ?? 0, username };
}

function mergeRequestOf(call: Call, pull: HostedPullRequest) {
  const closed = pull.merged_at ? 'merged' : 'closed';
  return {
    iid: pull.number,
    web_url: pull.html_url,
    title: pull.title,
    description: pull.body || null,
    state: pull.state === 'open' ? 'opened' : closed,
    draft: pull.draft,
    author: userOf(call, pull.user.login),
    sha: pull.head.sha,
    source_branch: pull.head.ref,
    source_project_id: pull.head.repo.id,
    target_branch: pull.base.ref,
    target_project_id: ORIGIN,
    labels: pull.labels.map(label => label.name),
    reviewers: pull.requested_reviewers!.map(({ login }) =>
      userOf(call, login),
    ),
  };
}

function noteOf(call: Call, { id, body, user }: HostedComment) {
  return { id, body, system: false, author: userOf(call, user.login) };
}

function pullOf({ repo, parameters }: Call): HostedPullRequest {
  return repo.pulls[parameters.iid - 1] ?? notFound('Merge Request');
}

function commentOf(call: Call): HostedComment {
  const id = Number(call.parameters.note);
  const { number } = pullOf(call);
  return find(call.repo.comments, { id, number }) ?? notFound('Note');
}

/** What GitLab keeps of a text. It would run the lines that start with a slash. */
function stored({ violation }: Call, markdown = ''): string {
  const text = markdown.replaceAll('\r', '').trim();
  text.match(/^\/\w.*/gm)?.forEach(line => violation(`Quick action: ${line}`));
  return text;
}

async function create(call: Call) {
  const { repo, account, parameters } = call;
  const { source_branch: ref, target_branch: base, title } = parameters;
  const sha =
    (await repo.bare.head(ref)) ??
    badRequest('{"source_branch":["does not exist"]}');
  const twin = repo.pullOfBranch(ref);
  if (twin) {
    throw new ApiError(
      409,
      `Another open merge request already exists for this source branch: !${twin.number}`,
    );
  }
  const pull = repo.open({
    title,
    body: stored(call, parameters.description),
    draft: DRAFT.test(title),
    author: account.username,
    head: { ref, sha, repo: { id: ORIGIN } },
    base,
  });
  return mergeRequestOf(call, pull);
}

async function update(call: Call) {
  await call.repo.followBranches();
  const pull = pullOf(call);
  const { title = pull.title, description, ...rest } = call.parameters;
  Object.assign(pull, { title, draft: DRAFT.test(title) });
  if (description !== undefined) {
    pull.body = stored(call, description);
  }
  if (rest.state_event === 'close') {
    pull.state = 'closed';
  }
  const labels: string[] = rest.add_labels?.split(',') ?? [];
  pull.labels = unionBy(
    pull.labels,
    labels.map(name => ({ name })),
    'name',
  );
  if (rest.reviewer_ids) {
    pull.requested_reviewers = call.accounts
      .filter(({ id }) => rest.reviewer_ids.includes(id))
      .map(({ username }) => ({ login: username }));
  }
  return mergeRequestOf(call, pull);
}

/**
 * The first status on a commit starts a pipeline. Its id here is that status's
 * place. A pipeline for the merged result goes before that of the branch.
 */
function pipelineOf({ repo }: Call, { number, head }: HostedPullRequest) {
  const first =
    find(repo.statuses, { ref: `refs/merge-requests/${number}/merge` }) ??
    find(repo.statuses, { sha: head.sha, ref: head.ref });
  if (!first) {
    return null;
  }
  const id = repo.statuses.indexOf(first) + 1;
  return { id, sha: first.sha, ref: first.ref, project_id: ORIGIN };
}

/** As GitLab's `Ci::CreateCommitStatusService`, in a project that runs no pipelines. */
async function setStatus({ repo, parameters }: Call) {
  const { sha, state, name = 'default', description } = parameters;
  const ref = parameters.ref ?? repo.statuses[parameters.pipeline_id - 1]?.ref;
  if (!STATES.includes(state)) {
    badRequest('state does not have a valid value');
  }
  if (!ref && !(await repo.bare.attempt('branch', '--contains', sha))) {
    notFound('References for commit');
  }
  const status = { sha, ref, context: name, state, description };
  repo.statuses.push(status);
  return { sha, ref, name, status: state, description };
}

/** Merge requests, with their notes and statuses. */
export const mergeRequestRoutes: Routes = {
  async 'GET /merge_requests'(call) {
    const { state = 'all', source_branch: branch, sort } = call.parameters;
    const all = (await call.repo.pullRequests('all'))
      .map(pull => mergeRequestOf(call, pull))
      .filter(each => state === 'all' || each.state === state)
      .filter(each => !branch || each.source_branch === branch);
    return pageOf(sort === 'asc' ? all : all.reverse(), call.response, 20);
  },

  'POST /merge_requests': create,

  async 'GET /merge_requests/:iid'(call) {
    await call.repo.followBranches();
    const pull = pullOf(call);
    return {
      ...mergeRequestOf(call, pull),
      head_pipeline: pipelineOf(call, pull),
    };
  },

  'PUT /merge_requests/:iid': update,

  'GET /merge_requests/:iid/notes'(call) {
    const notes = filter(call.repo.comments, {
      number: pullOf(call).number,
    }).map(comment => noteOf(call, comment));
    const isAscending = call.parameters.sort === 'asc';
    return pageOf(isAscending ? notes : notes.reverse(), call.response, 20);
  },

  'POST /merge_requests/:iid/notes': call =>
    noteOf(
      call,
      call.repo.addComment({
        number: pullOf(call).number,
        body: stored(call, call.parameters.body),
        user: { login: call.account.username },
      }),
    ),

  'PUT /merge_requests/:iid/notes/:note'(call) {
    const body = stored(call, call.parameters.body);
    return noteOf(call, Object.assign(commentOf(call), { body }));
  },

  'DELETE /merge_requests/:iid/notes/:note'(call) {
    remove(call.repo.comments, { id: commentOf(call).id });
  },

  'POST /statuses/:sha': setStatus,
};

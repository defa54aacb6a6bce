import { castArray } from 'lodash';
import { posix } from 'node:path';
import { pageOf } from '../standIn/answers';
import { BareRepository, TreeRow } from '../standIn/BareRepository';
import { ORIGIN } from '../standIn/HostedRepository';
import { badRequest, Call, notFound, Routes } from './Route';

interface Action {
  action: 'create' | 'update' | 'delete';
  file_path: string;
  content?: string;
  encoding?: 'text' | 'base64';
  last_commit_id?: string;
}

async function log(bare: BareRepository, ...args: string[]) {
  return (await bare.log(...args)).map(({ sha, commit, parents }) => ({
    id: sha,
    message: commit.message,
    parent_ids: parents.map(parent => parent.sha),
  }));
}

/** As GitLab's `Files::MultiService` and Gitaly judge an action. */
async function rowOf(
  bare: BareRepository,
  parent: string,
  { action, file_path: path, content = '', ...rest }: Action,
): Promise<TreeRow> {
  const [mode] = (await bare.text(['ls-tree', parent, '--', path])).split(' ');
  if (action === 'create' && mode) {
    badRequest('A file with this name already exists');
  }
  if (action !== 'create' && !mode) {
    badRequest("A file with this name doesn't exist");
  }
  const lastChange = (ref: string) =>
    bare.text(['rev-list', '-1', ref, '--', path]);
  if (
    action !== 'create' &&
    rest.last_commit_id &&
    (await lastChange(parent)) !== (await lastChange(rest.last_commit_id))
  ) {
    badRequest(`The file has changed since you started editing it: ${path}`);
  }
  const bytes = Buffer.from(
    content,
    rest.encoding === 'base64' ? 'base64' : 'utf8',
  );
  const sha = action === 'delete' ? null : await bare.writeBlob(bytes);
  return { path, mode: mode || '100644', sha };
}

async function createCommit({ repo: { bare }, account, ...call }: Call) {
  const { branch, start_sha: start, actions, force } = call.parameters;
  const head = await bare.head(branch);
  if (force) {
    call.violation(`A commit was forced onto ${branch}`);
  }
  if (start && head) {
    badRequest(
      `A branch called '${branch}' already exists. Switch to that branch in order to make changes`,
    );
  }
  const parent =
    start ??
    head ??
    badRequest('You can only create or edit files when you are on a branch');
  const rows = [];
  for (const action of actions) {
    rows.push(await rowOf(bare, parent, action));
  }
  const id = await bare.writeCommit({
    tree: await bare.writeTree(parent, rows),
    parents: [parent],
    message: call.parameters.commit_message,
    author: account.username,
  });
  return (await bare.moveBranch(branch, id, head))
    ? { id }
    : badRequest(
        `9:Could not update refs/heads/${branch}. Please refresh and try again.`,
      );
}

async function tree({ repo: { bare }, parameters, response }: Call) {
  const { ref = 'main', path = '', pagination } = parameters;
  const recursive = parameters.recursive === 'true';
  if (pagination === 'none' && !recursive) {
    badRequest('pagination cannot be "none" unless "recursive" is true');
  }
  const listed = await bare
    .list(`${ref}:${path}`, recursive)
    .catch(() => notFound('Tree'));
  const rows = listed.map(({ sha, ...row }) => ({
    ...row,
    id: sha,
    name: posix.basename(row.path),
    path: posix.join(path, row.path),
  }));
  return pagination === 'none' ? rows : pageOf(rows, response, 20);
}

async function headOf({ repo, parameters }: Call): Promise<string> {
  const head = await repo.bare.head(parameters.branch);
  return head ?? notFound('Branch');
}

/** The project, and its branches, commits, trees, blobs and archives. */
export const repositoryRoutes: Routes = {
  'GET ': async ({ repo, account }) => ({
    id: ORIGIN,
    path_with_namespace: repo.slug,
    web_url: repo.url,
    default_branch: 'main',
    empty_repo: await repo.bare.isEmpty(),
    permissions: {
      project_access: null,
      group_access: { access_level: account.push ? 30 : 20 },
    },
  }),

  'GET /repository/branches/:branch': async call => ({
    name: call.parameters.branch,
    commit: { id: await headOf(call) },
  }),

  async 'DELETE /repository/branches/:branch'(call) {
    await headOf(call);
    await call.repo.deleteBranch(call.parameters.branch);
  },

  async 'GET /repository/commits'({ repo, parameters, response }) {
    const { ref_name: revisions = 'main' } = parameters;
    const commits = await log(repo.bare, revisions, '--').catch(() => []);
    return pageOf(commits, response, 20);
  },

  async 'GET /repository/commits/:sha'({ repo, parameters: { sha } }) {
    const [commit] = await log(repo.bare, '-1', sha).catch(() =>
      notFound('Commit'),
    );
    return commit;
  },

  'POST /repository/commits': createCommit,

  async 'GET /repository/merge_base'({ repo: { bare }, parameters }) {
    const refs: string[] = castArray(parameters.refs ?? []);
    if (refs.length < 2) {
      badRequest('Provide at least 2 refs');
    }
    const id = await bare.attempt('merge-base', ...refs);
    return id ? { id } : notFound('Merge Base');
  },

  'GET /repository/tree': tree,

  async 'GET /repository/blobs/:sha'({ repo, parameters: { sha } }) {
    const bytes = await repo.bare.blob(sha).catch(() => notFound('Blob'));
    const content = bytes.toString('base64');
    return { sha, size: bytes.length, encoding: 'base64', content };
  },

  'GET /repository/archive': ({ repo, parameters: { sha } }) =>
    repo.bare
      .archive(sha, `${posix.basename(repo.slug)}-${sha}`)
      .catch(() => notFound('File')),
};

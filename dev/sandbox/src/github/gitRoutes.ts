import { ApiError, invalid, notFound } from '../standIn/ApiError';
import { Call, Routes } from './Route';

const refOf = (ref: string, sha: string) => ({
  ref,
  object: { type: 'commit', sha },
});

/** The stand-in has no refs but branches. */
const branchOf = (ref: string) => /^heads\/(.+)/.exec(ref)?.[1] ?? notFound();

async function commitOf({ repo }: Call, revision: string): Promise<string> {
  return (await repo.bare.resolve(`${revision}^{commit}`)) ?? notFound();
}

function details({ repo, account, api }: Call) {
  return {
    id: 1,
    full_name: repo.slug,
    html_url: repo.url,
    default_branch: 'main',
    archive_url: `${api}/{archive_format}{/ref}`,
    trees_url: `${api}/git/trees{/sha}`,
    permissions: {
      admin: false,
      pull: !account.isApp,
      push: !account.isApp && account.push,
    },
  };
}

async function createTree({ repo: { bare }, body }: Call) {
  const rows = await Promise.all(
    body.tree.map(async ({ path, mode, sha, content }: Call['body']) => {
      if ((sha === undefined) === (content === undefined)) {
        invalid('Must supply either tree.sha or tree.content');
      }
      if (sha === null && !(await bare.resolve(`${body.base_tree}:${path}`))) {
        throw new ApiError(422, 'GitRPC::BadObjectState');
      }
      return content === undefined
        ? { path, mode, sha }
        : { path, mode, sha: await bare.writeBlob(Buffer.from(content)) };
    }),
  );
  return { sha: await bare.writeTree(body.base_tree, rows) };
}

/** Refs, commits, trees, blobs and archives. */
export const gitRoutes: Routes = {
  'GET ': details,

  async 'GET /commits'(call) {
    const { sha = 'main', per_page: count = 30 } = call.parameters;
    return call.repo.bare.log(`-${count}`, await commitOf(call, sha));
  },

  async 'GET /commits/{ref}/status'(call) {
    const sha = await commitOf(call, call.parameters.ref);
    return { state: 'pending', sha, statuses: [], repository: details(call) };
  },

  async 'GET /compare/{basehead}'({ repo: { bare }, parameters }) {
    const [base, head] = parameters.basehead.split('...');
    const sha = await bare.attempt('merge-base', base, head);
    if (!sha) {
      throw new ApiError(
        404,
        `No common ancestor between ${base} and ${head}.`,
      );
    }
    const commits = await bare.log('--date-order', `${base}..${head}`);
    return { merge_base_commit: { sha }, commits: commits.reverse() };
  },

  async 'GET /contents/{path}'({ repo: { bare }, parameters }) {
    const { ref = 'main', path } = parameters;
    const sha = (await bare.resolve(`${ref}:${path}`)) ?? notFound();
    return bare.blob(sha);
  },

  async 'GET /tarball/{ref}'(call) {
    const sha = await commitOf(call, call.parameters.ref);
    const folder = `${call.repo.slug.replace('/', '-')}-${sha.slice(0, 7)}`;
    return call.repo.bare.archive(sha, folder);
  },

  async 'GET /git/blobs/{file_sha}'({ repo: { bare }, parameters }) {
    const sha = parameters.file_sha;
    const bytes = await bare.blob(sha).catch(notFound);
    const content = bytes.toString('base64').replace(/.{1,60}/g, '$&\n');
    return { sha, size: bytes.length, encoding: 'base64', content };
  },

  async 'POST /git/blobs'({ repo: { bare }, body }) {
    return {
      sha: await bare.writeBlob(Buffer.from(body.content, body.encoding)),
    };
  },

  async 'GET /git/trees/{tree_sha}'({ repo, parameters }) {
    const recursive = parameters.recursive !== undefined;
    const rows = await repo.bare
      .list(parameters.tree_sha, recursive)
      .catch(notFound);
    const tree = recursive ? rows.slice(0, repo.listingLimit) : rows;
    return {
      sha: parameters.tree_sha,
      tree,
      truncated: tree.length < rows.length,
    };
  },

  'POST /git/trees': createTree,

  async 'GET /git/commits/{commit_sha}'({ repo: { bare }, parameters }) {
    const [{ commit, ...rest }] = await bare
      .log('-1', parameters.commit_sha)
      .catch(notFound);
    return { ...rest, ...commit };
  },

  async 'POST /git/commits'({ repo, account, body }) {
    const author = body.author?.name ?? account.login;
    const sha = await repo.bare.writeCommit({ parents: [], ...body, author });
    if (account.isApp && !body.author && !body.committer && !body.signature) {
      repo.verified.add(sha);
    }
    return { sha, tree: { sha: body.tree } };
  },

  async 'GET /git/ref/{ref}'({ repo: { bare }, parameters }) {
    if (await bare.isEmpty()) {
      throw new ApiError(409, 'Git Repository is empty.');
    }
    const sha = await bare.head(branchOf(parameters.ref));
    return refOf(`refs/${parameters.ref}`, sha ?? notFound());
  },

  async 'GET /git/matching-refs/{ref}'({ repo: { bare }, parameters }) {
    const heads = await bare.heads(branchOf(parameters.ref));
    return heads.map(([branch, sha]) => refOf(`refs/heads/${branch}`, sha));
  },

  async 'POST /git/refs'({ repo: { bare }, body: { ref, sha } }) {
    if (!(await bare.moveBranch(ref.replace('refs/heads/', ''), sha))) {
      throw new ApiError(422, 'Reference already exists');
    }
    return refOf(ref, sha);
  },

  async 'PATCH /git/refs/{ref}'({ repo: { bare }, parameters: { ref }, body }) {
    const branch = branchOf(ref);
    const from = await bare.head(branch);
    if (!from) {
      throw new ApiError(422, 'Reference does not exist');
    }
    const allowed = body.force || (await bare.isAncestor(from, body.sha));
    if (!allowed || !(await bare.moveBranch(branch, body.sha, from))) {
      throw new ApiError(422, 'Update is not a fast forward');
    }
    return refOf(`refs/${ref}`, body.sha);
  },

  async 'DELETE /git/refs/{ref}'({ repo, parameters: { ref } }) {
    if (!(await repo.bare.head(branchOf(ref)))) {
      throw new ApiError(422, 'Reference does not exist');
    }
    await repo.deleteBranch(branchOf(ref));
  },
};

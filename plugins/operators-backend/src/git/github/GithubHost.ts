import { Octokit } from '@octokit/rest';
import {
  BranchContent,
  BranchUpdate,
  GitComparison,
  GitHead,
  GitTree,
  WritableGitHost,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { castArray, noop } from 'lodash';
import { isSubmodule, sameEntry } from '../entries';
import {
  absentOn,
  checkFileCount,
  emptyRepository,
  hasStatus,
  missingBranch,
  unrelatedHistory,
} from '../errors';
import { encodePath, RepositoryAddress } from '../RepositoryAddress';
import { BranchState } from '../types';
import { ListedEntry, TreeLister, walkTree } from '../walkTree';
import { GithubPullRequests } from './GithubPullRequests';
import { AppIds, GithubReviews } from './GithubReviews';
import { staleOnConflict } from './races';

/** What earlier requests have shown. It outlives a `GithubHost`. */
export interface Seen {
  /** By the repository's URL. */
  defaultBranches: Map<string, string>;
  /** Each is a repository's URL, a space and the name that was asked for. */
  missingBranches: Set<string>;
}

/** A repository on GitHub or GitHub Enterprise. */
export class GithubHost implements WritableGitHost {
  readonly name = 'GitHub';
  readonly sendsTarballs = true;
  readonly pulls: GithubPullRequests;
  readonly reviews: GithubReviews;
  readonly #client: Octokit;
  readonly #address: RepositoryAddress;
  readonly #repo: { owner: string; repo: string };
  readonly #seen: Seen;

  constructor(
    client: Octokit,
    address: RepositoryAddress,
    { seen, appIds }: { seen: Seen; appIds: AppIds },
  ) {
    this.#seen = seen;
    this.#client = client;
    this.#address = address;
    this.#repo = { owner: address.owner, repo: address.repo };
    this.pulls = new GithubPullRequests(client, this.#repo);
    this.reviews = new GithubReviews(client, this.#repo, appIds);
  }

  treeUrl(commit: string): string {
    return `${this.#address.url}/tree/${commit}`;
  }

  fileUrl(branch: string, path: string, line?: number): string {
    const anchor = line ? `#L${line}` : '';
    return `${this.#address.url}/blob/${encodePath(`${branch}/${path}`)}${anchor}`;
  }

  async head(): Promise<GitHead> {
    const { url, owner, repo } = this.#address;
    const likely =
      this.#address.branch ?? this.#seen.defaultBranches.get(url) ?? 'main';
    // Asking for the likely branch at once saves a round trip. A wrong guess
    // costs quota, as a 404 has no ETag.
    const guess = this.#headOf(likely);
    guess.catch(noop);
    const branch =
      this.#address.branch ?? (await this.#details()).default_branch;
    const found = branch === likely ? guess : this.#headOf(branch);
    const commit = await found.catch(error => {
      throw hasStatus(error, 409)
        ? emptyRepository(
            url,
            `github --hostname=${new URL(url).host} --owner=${owner} --repository=${repo} --branch=${branch}`,
          )
        : error;
    });
    if (!commit) {
      // A repository that the token cannot see gives the same answer.
      await this.#details();
      this.#seen.missingBranches.add(`${url} ${branch}`);
      throw missingBranch(url, branch);
    }
    return { branch, commit };
  }

  async canWrite(): Promise<boolean | undefined> {
    const { permissions } = await this.#details();
    // An App's token has no role in the repository, and shows no right at all.
    return permissions?.pull ? permissions.push : undefined;
  }

  async tree(commit: string, known?: GitTree): Promise<GitTree> {
    const { url } = this.#address;
    const lister: TreeLister = {
      children: async sha => {
        const { rows, truncated } = await this.#list(sha);
        checkFileCount(url, truncated ? Infinity : rows.length);
        return rows;
      },
      descendants: async sha => {
        const { rows, truncated } = await this.#list(sha, {
          recursive: 'true',
        });
        return truncated ? undefined : rows;
      },
    };
    const [{ data }, listing] = await Promise.all([
      this.#client.git.getCommit({ ...this.#repo, commit_sha: commit }),
      walkTree(url, lister, commit, known),
    ]);
    return { sha: data.tree.sha, ...listing };
  }

  async blob(sha: string): Promise<Buffer> {
    const { data } = await this.#client.git.getBlob({
      ...this.#repo,
      file_sha: sha,
    });
    return Buffer.from(data.content, 'base64');
  }

  async branch(name: string): Promise<BranchState> {
    const [head, [pull]] = await Promise.all([
      this.#headOf(name).catch(absentOn(409)),
      this.pulls.list(name),
    ]);
    return { head, pull };
  }

  async compare(base: string, head: string): Promise<GitComparison> {
    const { data } = await this.#client.repos
      .compareCommitsWithBasehead({
        ...this.#repo,
        basehead: `${base}...${head}`,
      })
      .catch(error => {
        throw /No common ancestor/i.test(error.message)
          ? unrelatedHistory(head)
          : error;
      });
    return {
      mergeBase: data.merge_base_commit.sha,
      commits: data.commits
        .map(({ sha, commit: { message }, parents }) => ({
          sha,
          message,
          parents: parents.map(parent => parent.sha),
        }))
        .reverse(),
    };
  }

  async createBranch(content: BranchContent): Promise<string> {
    const sha = await this.#commit(content, [content.base.commit]);
    await this.#client.git
      .createRef({ ...this.#repo, ref: `refs/heads/${content.branch}`, sha })
      .catch(staleOnConflict);
    return sha;
  }

  async updateBranch(update: BranchUpdate): Promise<string> {
    const { base, head, mergeBase, branch } = update;
    const merged = mergeBase.commit === base.commit ? [] : [base.commit];
    const sha = await this.#commit(update, [head.commit, ...merged]);
    await this.#client.git
      .updateRef({ ...this.#repo, ref: `heads/${branch}`, sha, force: false })
      .catch(staleOnConflict);
    return sha;
  }

  async deleteBranch(name: string): Promise<void> {
    await this.#client.git
      .deleteRef({ ...this.#repo, ref: `heads/${name}` })
      .catch(staleOnConflict);
  }

  async #details() {
    const { data } = await this.#client.repos.get(this.#repo);
    this.#seen.defaultBranches.set(this.#address.url, data.default_branch);
    return data;
  }

  async #headOf(branch: string): Promise<string | undefined> {
    const { git } = this.#client;
    const query = { ...this.#repo, ref: `heads/${branch}` };
    // Argo CD writes a tag as it does a branch, so a missing one may be polled
    // for ever. A 404 costs quota each time, but a listing by prefix has an ETag.
    const answer = await (
      this.#seen.missingBranches.has(`${this.#address.url} ${branch}`)
        ? git.listMatchingRefs(query)
        : git.getRef(query)
    ).catch(absentOn(404));
    return castArray(answer?.data ?? []).find(
      ({ ref }) => ref === `refs/${query.ref}`,
    )?.object.sha;
  }

  async #list(sha: string, options: { recursive?: 'true' } = {}) {
    const { data } = await this.#client.git.getTree({
      ...this.#repo,
      tree_sha: sha,
      ...options,
    });
    return { rows: data.tree as ListedEntry[], truncated: data.truncated };
  }

  /** Names no author, because GitHub signs an App's commit only then. */
  async #commit(
    { base, edits, message }: BranchContent,
    parents: string[],
  ): Promise<string> {
    const rows = [...edits]
      .filter(([path, entry]) => !sameEntry(entry, base.tree.entries.get(path)))
      .map(([path, entry]) => {
        const known = entry ?? base.tree.entries.get(path)!;
        return {
          path,
          mode: known.mode as '100644',
          type: isSubmodule(known) ? ('commit' as const) : ('blob' as const),
          ...(entry?.text === undefined
            ? { sha: entry?.sha ?? null }
            : { content: entry.text }),
        };
      });
    const tree = rows.length
      ? await this.#client.git.createTree({
          ...this.#repo,
          base_tree: base.tree.sha,
          tree: rows,
        })
      : { data: base.tree };
    const commit = await this.#client.git.createCommit({
      ...this.#repo,
      message,
      tree: tree.data.sha,
      parents,
    });
    return commit.data.sha;
  }
}

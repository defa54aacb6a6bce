import { ServiceUnavailableError } from '@backstage/errors';
import { Octokit } from '@octokit/rest';
import { ancestorsOf } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  BranchContent,
  BranchUpdate,
  GitComparison,
  GitEntry,
  GitHead,
  GitTree,
  WritableGitHost,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { castArray, range } from 'lodash';
import { mapConcurrently } from '../concurrency';
import { absentOn, emptyRepository, missingBranch } from '../errors';
import { encodePath, RepositoryAddress } from '../RepositoryAddress';
import { BranchState } from '../types';
import { ListedEntry, TreeLister, walkTree } from '../walkTree';
import { compareOnGitea } from './compareOnGitea';
import { GiteaApi } from './GiteaApi';
import { GiteaPullRequests } from './GiteaPullRequests';
import { GiteaReviews } from './GiteaReviews';
import { staleOnFailure } from './races';

interface FileWrite {
  path: string;
  /** What the branch must hold, or Gitea refuses the whole commit. */
  from?: GitEntry;
  to?: GitEntry;
}

interface TreePage {
  tree: ListedEntry[] | null;
  total_count: number;
}

/** Gitea lists the whole tree anew for each page, so a longer one is read folder by folder. */
const MOST_PAGES = 20;

/** For a write that is not safe to repeat without reading first. */
const ONCE = { request: { retries: 0 } };

/** A repository on Gitea. */
export class GiteaHost implements WritableGitHost {
  readonly name = 'Gitea';
  readonly sendsTarballs = true;
  readonly pulls: GiteaPullRequests;
  readonly reviews: GiteaReviews;
  readonly #api: GiteaApi;
  readonly #address: RepositoryAddress;

  constructor(client: Octokit, address: RepositoryAddress) {
    this.#api = new GiteaApi(client, address);
    this.#address = address;
    this.pulls = new GiteaPullRequests(this.#api);
    this.reviews = new GiteaReviews(this.#api);
  }

  treeUrl(commit: string): string {
    return `${this.#address.url}/src/commit/${commit}`;
  }

  fileUrl(branch: string, path: string, line?: number): string {
    const anchor = line ? `#L${line}` : '';
    return `${this.#address.url}/src/branch/${encodePath(`${branch}/${path}`)}${anchor}`;
  }

  async head(): Promise<GitHead> {
    const { url, owner, repo } = this.#address;
    const branch =
      this.#address.branch ?? (await this.#details()).default_branch;
    const commit = await this.#headOf(branch);
    if (commit) {
      return { branch, commit };
    }
    throw (await this.#details()).empty
      ? emptyRepository(
          url,
          `gitea --hostname=${new URL(url).host} --owner=${owner} --repository=${repo} --branch=${branch}`,
        )
      : missingBranch(url, branch);
  }

  async canWrite(): Promise<boolean | undefined> {
    return (await this.#details()).permissions?.push;
  }

  async tree(commit: string, known?: GitTree): Promise<GitTree> {
    const lister: TreeLister = {
      children: async sha => (await this.#list(sha, false))!,
      descendants: sha => this.#list(sha, true),
    };
    const listing = await walkTree(this.#address.url, lister, commit, known);
    // Gitea takes a commit's hash for that of its tree.
    return { sha: commit, ...listing };
  }

  async blob(sha: string): Promise<Buffer> {
    const { content, size } = await this.#api.call<{
      content: string | null;
      size: number;
    }>('GET', `/git/blobs/${sha}`);
    const bytes = Buffer.from(content ?? '', 'base64');
    if (bytes.length !== size) {
      throw new ServiceUnavailableError(
        `Gitea did not send blob ${sha} of ${this.#address.url}, which has ${size} bytes. Raise DEFAULT_MAX_BLOB_SIZE in its settings.`,
      );
    }
    return bytes;
  }

  async branch(name: string): Promise<BranchState> {
    const head = await this.#headOf(name);
    // Gitea can only list them all, and none is open without its branch.
    const [pull] = head ? await this.pulls.list(name) : [];
    return { head, pull };
  }

  compare(base: string, head: string): Promise<GitComparison> {
    return compareOnGitea(this.#api, base, head);
  }

  async createBranch(content: BranchContent): Promise<string> {
    const { branch, base, edits, message } = content;
    await this.#api
      .call('POST', '/branches', {
        new_branch_name: branch,
        old_ref_name: base.commit,
      })
      .catch(staleOnFailure);
    const writes = [...edits].map(([path, to]) => ({
      path,
      from: base.tree.entries.get(path),
      to,
    }));
    return (await this.#commit(branch, message, writes)) ?? base.commit;
  }

  /**
   * Gitea's API makes no commit with two parents, and its own merge stops at
   * a conflict. So our changes to the files that the base changed too are
   * taken back first, and made again after the merge. In between the branch
   * holds half a change, so the pull request is held.
   */
  async updateBranch(update: BranchUpdate): Promise<string> {
    const { branch, base, head, mergeBase, edits, pull } = update;
    // To Git, a new file in a folder that the base has moved is a conflict too.
    const isGone = (folder: string) =>
      mergeBase.tree.folders.has(folder) && !base.tree.folders.has(folder);
    const files = update.ownPaths.map(path => {
      const [inBase, inHead, common] = [base, head, mergeBase].map(revision =>
        revision.tree.entries.get(path),
      );
      const baseChanged =
        inBase?.sha !== common?.sha || ancestorsOf(path).some(isGone);
      return { path, inBase, inHead, common, baseChanged };
    });

    const reverts = files
      .filter(file => file.baseChanged && file.inHead?.sha !== file.inBase?.sha)
      .filter(file => file.inHead?.sha !== file.common?.sha)
      .map(({ path, inHead, common }) => ({ path, from: inHead, to: common }));

    if (reverts.length > 0) {
      await this.pulls.hold(pull);
      const message = update.revertMessage(reverts.map(file => file.path));
      await this.#commit(branch, message, reverts);
    }
    if (mergeBase.commit !== base.commit) {
      await this.#api
        .call('POST', `/pulls/${pull.number}/update?style=merge`, ONCE)
        .catch(staleOnFailure);
    }

    const writes = files.map(({ path, inBase, inHead, baseChanged }) => ({
      path,
      from: baseChanged ? inBase : inHead,
      to: edits.has(path) ? edits.get(path) : inBase,
    }));
    const commit = await this.#commit(branch, update.message, writes);
    if (pull.held || reverts.length > 0) {
      await this.pulls.release(pull);
    }
    return commit ?? (await this.#headOf(branch)) ?? head.commit;
  }

  async deleteBranch(name: string): Promise<void> {
    await this.#api
      .call('DELETE', '/branches/{name}', { name, ...ONCE })
      .catch(staleOnFailure);
  }

  #details() {
    return this.#api.call<{
      default_branch: string;
      empty: boolean;
      permissions?: { push: boolean };
    }>('GET', '');
  }

  /** Asks for the ref, because `/branches` learns of a push from a queue. */
  async #headOf(branch: string): Promise<string | undefined> {
    type Ref = { ref: string; object: { sha: string } };
    const matches = await this.#api
      .call<Ref | Ref[]>('GET', '/git/refs/heads/{branch}', { branch })
      .catch(absentOn(404));
    return castArray(matches ?? []).find(
      ({ ref }) => ref === `refs/heads/${branch}`,
    )?.object.sha;
  }

  async #list(sha: string, recursive: boolean) {
    const read = (page: number) =>
      this.#api.call<TreePage>('GET', `/git/trees/${sha}`, { recursive, page });
    const first = await read(1);
    if (!first.tree?.length) {
      return [];
    }
    const pages = Math.ceil(first.total_count / first.tree.length);
    if (recursive && pages > MOST_PAGES) {
      return undefined;
    }
    const rest = await mapConcurrently(range(2, pages + 1, 1), read);
    return [first, ...rest].flatMap(page => page.tree ?? []);
  }

  /** Makes no commit where nothing differs. */
  async #commit(
    branch: string,
    message: string,
    writes: FileWrite[],
  ): Promise<string | undefined> {
    const files = await mapConcurrently(
      writes.filter(({ from, to }) => from?.sha !== to?.sha),
      async ({ path, from, to }) => {
        if (!to) {
          return { operation: 'delete', path, sha: from?.sha };
        }
        const bytes = Buffer.from(to.text ?? (await this.blob(to.sha)));
        return {
          operation: from ? 'update' : 'create',
          path,
          sha: from?.sha,
          content: bytes.toString('base64'),
        };
      },
    );
    if (files.length === 0) {
      return undefined;
    }
    const { commit } = await this.#api
      .call<{ commit: { sha: string } }>('POST', '/contents', {
        branch,
        message,
        files,
      })
      .catch(staleOnFailure);
    return commit.sha;
  }
}

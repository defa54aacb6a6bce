import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { PullRequest } from '../gitea/GiteaRepository';
import { Files, readFiles } from '../process/files';
import { git } from '../process/git';
import { ApiError, notFound } from './ApiError';
import { BareRepository } from './BareRepository';

/** As GitHub sends it. GitLab's stand-in gives it another shape. */
export interface HostedPullRequest extends Omit<PullRequest, 'mergeable'> {
  head: { ref: string; sha: string; repo: { id: number } };
  base: { ref: string; repo: { id: number } };
  merged_at?: string;
  requested_teams: { slug: string }[];
  reviews: { user: { login: string }; state: string }[];
}

export interface HostedComment {
  id: number;
  /** The number of its pull request. */
  number: number;
  body: string;
  user: { login: string };
}

export interface HostedStatus {
  sha: string;
  /** Only on GitLab: the ref of the pipeline that it is in. */
  ref?: string;
  context: string;
  state: string;
  description: string;
}

/** The ids of a repository, and of its one fork. */
export const ORIGIN = 1;
const FORK = 2;

/** A repository on a stand-in. Its helpers match those of `GiteaRepository`. */
export class HostedRepository {
  readonly pulls: HostedPullRequest[] = [];
  readonly comments: HostedComment[] = [];
  readonly statuses: HostedStatus[] = [];
  #lastComment = 0;

  constructor(
    readonly url: string,
    /** `owner/name`. */
    readonly slug: string,
    readonly bare: BareRepository,
    /** What stands between its URL and a pull request's number. */
    private readonly pullsPath = 'pull',
  ) {}

  async head(branch = 'main'): Promise<string> {
    return (await this.bare.head(branch)) ?? notFound();
  }

  /** Checks out a branch or a commit into a new directory, which lasts as long as the server. */
  async clone(revision = 'main'): Promise<string> {
    const dir = path.join(this.bare.dir, '..', randomUUID());
    await this.git(this.bare.dir, 'clone', '--quiet', '.', dir);
    await this.git(dir, 'checkout', '--quiet', revision);
    return dir;
  }

  /** Every file at a branch or a commit. */
  async files(revision = 'main'): Promise<Files> {
    return readFiles(await this.clone(revision));
  }

  /** Adds one commit and returns its hash. `null` deletes; a new branch starts at `main`. */
  async commit(
    files: Record<string, string | null>,
    options: { branch?: string; message?: string; author?: string } = {},
  ): Promise<string> {
    const {
      branch = 'main',
      message = 'Change files',
      author = 'sandbox',
    } = options;
    const head = await this.bare.head(branch);
    const parent = head ?? (await this.bare.head('main'));
    const rows = [];
    for (const [name, text] of Object.entries(files)) {
      const sha =
        text === null ? null : await this.bare.writeBlob(Buffer.from(text));
      rows.push({ path: name, mode: '100644', sha });
    }
    const tree = await this.bare.writeTree(parent, rows);
    const parents = parent ? [parent] : [];
    const commit = await this.bare.writeCommit({
      tree,
      parents,
      message,
      author,
    });
    await this.#advance(branch, commit, head);
    return commit;
  }

  open(pull: {
    title: string;
    body?: string;
    draft?: boolean;
    author: string;
    head: HostedPullRequest['head'];
    base: string;
  }): HostedPullRequest {
    const { title, body = '', draft = false, head } = pull;
    const number = this.pulls.length + 1;
    this.pulls.push({
      number,
      html_url: `${this.url}/${this.pullsPath}/${number}`,
      title,
      body,
      state: 'open',
      draft,
      user: { login: pull.author },
      head,
      base: { ref: pull.base, repo: { id: ORIGIN } },
      labels: [],
      requested_reviewers: [],
      requested_teams: [],
      reviews: [],
    });
    return this.pulls[number - 1];
  }

  /** Opens a pull request from a fork's `main`, whose commit is on no branch here. */
  async openFromFork(files: Record<string, string | null>): Promise<void> {
    const branch = randomUUID();
    const sha = await this.commit(files, { branch });
    await this.deleteBranch(branch);
    const head = { ref: 'main', sha, repo: { id: FORK } };
    this.open({ title: 'From a fork', author: 'stranger', head, base: 'main' });
  }

  /** The open pull request of one of its own branches. */
  pullOfBranch(branch: string): HostedPullRequest | undefined {
    return this.pulls.find(
      ({ state, head }) =>
        state === 'open' && head.repo.id === ORIGIN && head.ref === branch,
    );
  }

  /** Deleting a branch closes its pull request. */
  async deleteBranch(branch: string): Promise<void> {
    await this.bare.text(['update-ref', '-d', `refs/heads/${branch}`]);
    Object.assign(this.pullOfBranch(branch) ?? {}, { state: 'closed' });
  }

  addComment(comment: Omit<HostedComment, 'id'>): HostedComment {
    this.comments.push({ ...comment, id: ++this.#lastComment });
    return this.comments.at(-1)!;
  }

  /** All its pull requests in a state, oldest first. */
  async pullRequests(state: 'open' | 'closed' | 'all' = 'open') {
    await this.followBranches();
    return this.pulls.filter(pull => state === 'all' || pull.state === state);
  }

  /** A pull request's head follows its branch only while it is open. */
  async followBranches(): Promise<void> {
    for (const { state, head } of this.pulls) {
      if (state === 'open' && head.repo.id === ORIGIN) {
        head.sha = (await this.bare.head(head.ref)) ?? head.sha;
      }
    }
  }

  /** Merges a pull request, leaves its branch, and returns the new head of its base. */
  async merge(
    number: number,
    style: 'merge' | 'squash' = 'merge',
  ): Promise<string> {
    const pull = this.pulls[number - 1] ?? notFound();
    const base = await this.head(pull.base.ref);
    const head = await this.head(pull.head.ref);
    const tree = await this.bare.attempt(
      'merge-tree',
      '--write-tree',
      base,
      head,
    );
    if (!tree || pull.state !== 'open' || pull.draft) {
      throw new ApiError(405, 'Pull Request is not mergeable');
    }
    const commit = await this.bare.writeCommit({
      tree,
      parents: style === 'merge' ? [base, head] : [base],
      message: `${pull.title} (#${number})`,
      author: 'sandbox',
    });
    await this.#advance(pull.base.ref, commit, base);
    pull.head.sha = head;
    pull.state = 'closed';
    pull.merged_at = new Date().toISOString();
    return commit;
  }

  async git(cwd: string, ...args: string[]): Promise<string> {
    return (await git(cwd, args)).stdout.trim();
  }

  async #advance(branch: string, to: string, from?: string): Promise<void> {
    if (!(await this.bare.moveBranch(branch, to, from))) {
      throw new ApiError(409, `${branch} was modified`);
    }
  }
}

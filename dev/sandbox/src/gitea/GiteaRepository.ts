import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { Files, readFiles, remove, writeFiles } from '../process/files';
import { git } from '../process/git';
import { waitFor } from '../process/waitFor';
import { repositoryPath } from './giteaSettings';
import type { Gitea } from './startGitea';

/** The fields of Gitea's pull request that tests read most. */
export interface PullRequest {
  number: number;
  html_url: string;
  title: string;
  body: string;
  state: string;
  draft: boolean;
  mergeable: boolean;
  user: { login: string };
  head: { ref: string; sha: string };
  labels: { name: string }[];
  requested_reviewers: { login: string }[] | null;
}

/** A repository on a sandbox Gitea, as its administrator sees it. */
export class GiteaRepository {
  readonly url: string;

  constructor(
    private readonly gitea: Gitea,
    /** `owner/name`. */
    readonly slug: string,
    /** The server's directory, which also takes the clones. */
    private readonly serverDir: string,
    readonly defaultBranch: string,
  ) {
    this.url = `${gitea.url}/${slug}`;
  }

  /** Calls Gitea's API below `/repos/{owner}/{repo}`. */
  api<T = any>(method: string, route: string, body?: unknown): Promise<T> {
    return this.gitea.api(method, `/repos/${this.slug}${route}`, body);
  }

  /** The commit that a branch is at. */
  async head(branch = this.defaultBranch): Promise<string> {
    const refs = await this.api<{ ref: string; object: { sha: string } }[]>(
      'GET',
      `/git/refs/heads/${branch}`,
    );
    return refs.find(each => each.ref === `refs/heads/${branch}`)!.object.sha;
  }

  /** Checks out a branch or a commit into a new directory, which lasts as long as the server. */
  async clone(revision = this.defaultBranch): Promise<string> {
    const dir = await this.newClone();
    await this.git(dir, 'checkout', '--quiet', revision);
    return dir;
  }

  /** Every file at a branch or a commit. */
  async files(revision = this.defaultBranch): Promise<Files> {
    const dir = await this.clone(revision);
    const files = readFiles(dir);
    await remove(dir);
    return files;
  }

  /**
   * Pushes one commit and returns its hash. `null` deletes, and a function edits
   * the working tree itself. A new branch starts at the default one.
   */
  async commit(
    files: Record<string, string | null> | ((tree: string) => Promise<void>),
    options: { branch?: string; message?: string; author?: string } = {},
  ): Promise<string> {
    const {
      branch = this.defaultBranch,
      message = 'Change files',
      author = this.gitea.admin.username,
    } = options;
    const dir = await this.newClone();
    const exists = await this.git(
      dir,
      'branch',
      '--remotes',
      '--list',
      `origin/${branch}`,
    );
    await this.git(dir, 'checkout', ...(exists ? [] : ['-B']), branch);
    await (typeof files === 'function' ? files(dir) : writeFiles(dir, files));
    await this.git(dir, 'add', '--all', '--force');
    const identity = [
      '-c',
      `user.name=${author}`,
      '-c',
      `user.email=${author}@example.com`,
    ];
    await this.git(dir, ...identity, 'commit', '--message', message);
    await this.git(dir, 'push', 'origin', branch);
    const commit = await this.git(dir, 'rev-parse', 'HEAD');
    await remove(dir);
    // Gitea's API learns of a push from a queue.
    await waitFor(`Gitea to see ${branch}`, async () => {
      const seen = await this.api('GET', `/branches/${branch}`);
      return seen.commit.id === commit && !(await this.api('GET', '')).empty;
    });
    return commit;
  }

  /** Opens a pull request from the default branch of a new fork. */
  async openFromFork(files: Files): Promise<void> {
    const { gitea, serverDir, defaultBranch: base } = this;
    const { full_name: slug, owner } = await this.api('POST', '/forks', {});
    await new GiteaRepository(gitea, slug, serverDir, base).commit(files);
    const head = `${owner.login}:${base}`;
    await this.api('POST', '/pulls', { title: 'From a fork', head, base });
  }

  /** All its pull requests in a state, oldest first. */
  async pullRequests(
    state: 'open' | 'closed' | 'all' = 'open',
  ): Promise<PullRequest[]> {
    return this.api('GET', `/pulls?state=${state}&sort=oldest&limit=1000`);
  }

  /** Merges once Gitea has checked the pull request, and returns the new head of the default branch. */
  async merge(
    number: number,
    style: 'merge' | 'squash' | 'rebase' = 'merge',
  ): Promise<string> {
    await waitFor(
      `pull request ${number} to merge`,
      () =>
        this.api('POST', `/pulls/${number}/merge`, { Do: style }).then(
          () => true,
        ),
      { timeout: 45_000 },
    );
    return this.head();
  }

  /** Runs Git as the administrator. */
  async git(cwd: string, ...args: string[]): Promise<string> {
    const env = {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'http.extraHeader',
      GIT_CONFIG_VALUE_0: `Authorization: token ${this.gitea.admin.token}`,
    };
    return (await git(cwd, args, { env })).stdout.trim();
  }

  /** Reads from the server's disk, which is far cheaper than HTTP. Pushes go through Gitea. */
  private async newClone(): Promise<string> {
    const dir = path.join(this.serverDir, randomUUID());
    await this.git(
      this.serverDir,
      ...['clone', '--quiet', '--shared'],
      `--config=remote.origin.pushurl=${this.url}`,
      ...[repositoryPath(this.serverDir, this.slug), dir],
    );
    return dir;
  }
}

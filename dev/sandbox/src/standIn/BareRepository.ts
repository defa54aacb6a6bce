import { execFile } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { deflateSync } from 'node:zlib';
import { git, GIT_SETTINGS } from '../process/git';
import { RunOptions } from '../process/run';

export interface TreeRow {
  path: string;
  mode: string;
  /** `null` deletes. */
  sha: string | null;
}

const NO_OBJECT = '0'.repeat(40);

/** Git's plumbing, on one bare repository. */
export class BareRepository {
  static async create(dir: string): Promise<BareRepository> {
    const init = ['init', '--bare', '--initial-branch=main'];
    await git(path.dirname(dir), [...init, dir]);
    return new BareRepository(dir);
  }

  private constructor(readonly dir: string) {}

  async text(args: string[], options?: RunOptions): Promise<string> {
    return (await git(this.dir, args, options)).stdout.trim();
  }

  /** What a command prints, or `undefined` when it fails. */
  async attempt(...args: string[]): Promise<string | undefined> {
    const { code, stdout } = await git(this.dir, args, { allowFailure: true });
    return code === 0 ? stdout.trim() : undefined;
  }

  async bytes(args: string[], input?: Buffer): Promise<Buffer> {
    const running = promisify(execFile)('git', args, {
      cwd: this.dir,
      env: { ...process.env, ...GIT_SETTINGS },
      encoding: 'buffer',
      maxBuffer: Infinity,
    });
    running.child.stdin!.end(input);
    return (await running).stdout;
  }

  blob(sha: string): Promise<Buffer> {
    return this.bytes(['cat-file', 'blob', sha]);
  }

  /** A tarball with one top folder. */
  archive(commit: string, folder: string): Promise<Buffer> {
    const options = ['--format=tgz', `--prefix=${folder}/`];
    return this.bytes(['archive', ...options, commit]);
  }

  resolve(revision: string): Promise<string | undefined> {
    return this.attempt('rev-parse', '--verify', '--end-of-options', revision);
  }

  /**
   * The commit that a branch is at. This is the commonest question, so it starts
   * no process: nothing packs these refs, and Git replaces their files atomically.
   */
  head(branch: string): Promise<string | undefined> {
    return fs.readFile(path.join(this.dir, 'refs/heads', branch), 'utf8').then(
      text => text.trim(),
      () => undefined,
    );
  }

  /** The branches whose names start with a prefix, and their commits. */
  async heads(prefix: string): Promise<[branch: string, commit: string][]> {
    const folder = prefix.slice(0, prefix.lastIndexOf('/') + 1);
    const names = await fs
      .readdir(path.join(this.dir, 'refs/heads', folder), { recursive: true })
      .catch(() => []);
    const found: [string, string][] = [];
    for (const branch of names.map(name => folder + name).sort()) {
      const isMatch = branch.startsWith(prefix) && !branch.endsWith('.lock');
      const commit = isMatch && (await this.head(branch));
      if (commit) {
        found.push([branch, commit]);
      }
    }
    return found;
  }

  async isEmpty(): Promise<boolean> {
    return !(
      (await this.head('main')) ?? (await this.attempt('show-ref', '--heads'))
    );
  }

  /** Moves a branch only if it is still at `from`. */
  async moveBranch(branch: string, to: string, from = NO_OBJECT) {
    const moved = await this.attempt(
      'update-ref',
      `refs/heads/${branch}`,
      to,
      from,
    );
    return moved !== undefined;
  }

  async isAncestor(older: string, newer: string): Promise<boolean> {
    const found = await this.attempt(
      'merge-base',
      '--is-ancestor',
      older,
      newer,
    );
    return found !== undefined;
  }

  /** Writes the object itself, since a process for each file would skew a benchmark. */
  async writeBlob(content: Buffer): Promise<string> {
    const object = Buffer.concat([
      Buffer.from(`blob ${content.length}\0`),
      content,
    ]);
    const sha = createHash('sha1').update(object).digest('hex');
    const target = path.join(
      this.dir,
      'objects',
      sha.slice(0, 2),
      sha.slice(2),
    );
    const draft = path.join(this.dir, randomUUID());
    await fs.mkdir(path.dirname(target), { recursive: true });
    await fs.writeFile(draft, deflateSync(object));
    await fs.rename(draft, target);
    return sha;
  }

  async writeTree(base: string | undefined, rows: TreeRow[]): Promise<string> {
    const env = { GIT_INDEX_FILE: path.join(this.dir, randomUUID()) };
    const input = rows
      .map(
        row =>
          `${row.sha ? row.mode : 0} ${row.sha ?? NO_OBJECT}\t${row.path}\0`,
      )
      .join('');
    await this.text(['read-tree', base ?? '--empty'], { env });
    await this.text(['update-index', '-z', '--index-info'], { env, input });
    return this.text(['write-tree'], { env }).finally(() =>
      fs.rm(env.GIT_INDEX_FILE),
    );
  }

  writeCommit(commit: {
    tree: string;
    parents: string[];
    message: string;
    author: string;
  }) {
    const { tree, parents, message, author } = commit;
    return this.text(
      [
        ...['-c', `user.name=${author}`, '-c', 'user.email=git@example.com'],
        ...['commit-tree', tree, ...parents.flatMap(parent => ['-p', parent])],
      ],
      { input: message },
    );
  }

  async list(tree: string, recursive: boolean) {
    const flags = recursive ? ['-r', '-t'] : [];
    const listing = await this.text(['ls-tree', '-z', ...flags, tree]);
    return [...listing.matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)\0/g)].map(
      ([, mode, type, sha, name]) => ({ path: name, mode, type, sha }),
    );
  }

  /** Commits in the shape of GitHub's lists. */
  async log(...args: string[]) {
    const log = await this.text([
      'log',
      '-z',
      '--format=%H%n%T%n%P%n%B',
      ...args,
    ]);
    return log
      .split('\0')
      .filter(Boolean)
      .map(entry => {
        const [sha, tree, parents, ...lines] = entry.split('\n');
        return {
          sha,
          commit: { message: lines.join('\n').trim(), tree: { sha: tree } },
          parents: parents
            .split(' ')
            .filter(Boolean)
            .map(parent => ({ sha: parent })),
        };
      });
  }
}

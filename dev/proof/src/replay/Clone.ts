import { execFileSync } from 'node:child_process';

const TEXT = /(\.(ya?ml|json|env|properties)|Kustomization|\.sourceignore)$/;

/** A local Git repository, bare or not, that is only read. */
export class Clone {
  readonly #texts = new Map<string, string>();

  constructor(private readonly directory: string) {}

  /**
   * The newest commits of the main line that change YAML. A merge stands for
   * its whole pull request. `structural` ones add, delete or move a file.
   */
  commits(options: {
    count: number;
    skip: number;
    structural: boolean;
    /** Git's patterns for the files that count, in place of all YAML. */
    paths?: string[];
  }) {
    const { count, skip, structural, paths = ['*.yaml', '*.yml'] } = options;
    return this.#git([
      ...['log', '--first-parent', '--min-parents=1', '--no-renames', '-s'],
      ...['--format=%H', `--max-count=${count + skip}`],
      ...(structural ? ['--diff-filter=AD'] : []),
      ...['--', ...paths],
    ])
      .toString()
      .split('\n')
      .filter(Boolean)
      .slice(skip);
  }

  subjectOf(commit: string): string {
    return this.#git(['log', '-1', '--format=%s', commit]).toString().trim();
  }

  /** Of the files that no build reads, only the path is kept. */
  filesAt(commit: string): Map<string, string> {
    const entries = [
      ...this.#git(['ls-tree', '-rz', commit])
        .toString()
        .matchAll(/\d+ blob (\w+)\t([^\0]+)/g),
    ].map(([, sha, path]) => ({ path, sha: TEXT.test(path) ? sha : '' }));
    this.#load(
      entries.map(({ sha }) => sha).filter(sha => sha && !this.#texts.has(sha)),
    );
    return new Map(
      entries.map(({ path, sha }) => [path, this.#texts.get(sha) ?? '']),
    );
  }

  #load(shas: string[]): void {
    const output = this.#git(['cat-file', '--batch'], shas.join('\n'));
    let offset = 0;
    for (const sha of shas) {
      const start = output.indexOf('\n', offset) + 1;
      const [, , size] = output.toString('utf8', offset, start).split(' ');
      // A blob that a partial clone lacks has a heading and nothing else.
      offset = size ? start + Number(size) + 1 : start;
      this.#texts.set(sha, output.toString('utf8', start, offset - 1));
    }
  }

  #git(args: string[], input?: string): Buffer {
    return execFileSync('git', ['-C', this.directory, ...args], {
      input,
      maxBuffer: 2 ** 30,
    });
  }
}

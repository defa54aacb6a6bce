import { InputError } from '@backstage/errors';
import { isPlanningFile } from '@operator-onboarding/backstage-plugin-operators-io';
import { PullRequest } from '@operator-onboarding/backstage-plugin-operators-node';
import { sumBy } from 'lodash';
import { LRUCache } from 'lru-cache';
import { hasText } from '../git/committedFiles';
import { mapConcurrently } from '../git/concurrency';
import { changedPaths, isSubmodule } from '../git/entries';
import { GitRepositories } from '../git/GitRepositories';
import { RepositoryModel } from '../model/RepositoryModel';
import { ProposedFile } from './types';

/** Each file's text costs a request, and anyone may be able to open a pull request. */
const MOST_TEXTS = 300;

interface Proposal {
  files: ProposedFile[];
  /** The base's commit when the merge base was last asked for. */
  baseCommit: string;
  mergeBase: string;
}

/** Reads what pull requests change since their merge bases, once for each head. */
export class ProposedFiles {
  readonly #git: GitRepositories;
  readonly #proposals = new LRUCache<string, Proposal>({
    maxSize: 2 ** 25,
    sizeCalculation: ({ files }) =>
      1 +
      sumBy(files, ({ path, from = '', to = '' }) => (path + from + to).length),
  });

  constructor(git: GitRepositories) {
    this.#git = git;
  }

  async of(pull: PullRequest, base: RepositoryModel): Promise<ProposedFile[]> {
    const { snapshot, configured } = base;
    const key = `${pull.url} ${pull.base} ${pull.commit}`;
    const last = this.#proposals.get(key);
    // A merge base moves up when the base takes some of the commits, and so changes their files.
    if (
      last?.baseCommit === snapshot.commit ||
      last?.files.every(({ path, from }) => snapshot.read(path) === from)
    ) {
      return last.files;
    }
    const { mergeBase } = await this.#git
      .writableHost(configured)
      .compare(snapshot.commit, pull.commit);
    const files =
      last?.mergeBase === mergeBase
        ? last.files
        : await this.#read(base, mergeBase, pull.commit);
    this.#proposals.set(key, { files, mergeBase, baseCommit: snapshot.commit });
    return files;
  }

  async #read(
    { snapshot, configured }: RepositoryModel,
    mergeBase: string,
    head: string,
  ): Promise<ProposedFile[]> {
    const host = this.#git.writableHost(configured);
    const [base, from, to] = await Promise.all(
      [snapshot.commit, mergeBase, head].map(
        async commit => (await this.#git.revision(configured, commit)).tree,
      ),
    );
    const paths = changedPaths(from, to);
    const texts = paths.filter(
      path => isPlanningFile(path) && to.entries.has(path),
    );
    if (texts.length > MOST_TEXTS) {
      throw new InputError(
        `It adds or edits ${texts.length} YAML and JSON files, and the limit is ${MOST_TEXTS}. Split it, or check it with the command-line tool.`,
      );
    }
    const textIn = async ({ entries }: typeof base, path: string) => {
      const entry = entries.get(path);
      if (!entry || isSubmodule(entry)) {
        return undefined;
      }
      if (!hasText(path, entry)) {
        return '';
      }
      return entry.sha === base.entries.get(path)?.sha
        ? snapshot.read(path)
        : (await host.blob(entry.sha)).toString();
    };
    const files = await mapConcurrently(paths, async path => ({
      path,
      from: await textIn(from, path),
      to: await textIn(to, path),
    }));
    return files.filter(file => file.from !== file.to);
  }
}

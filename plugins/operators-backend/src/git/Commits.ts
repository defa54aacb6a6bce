import { InputError } from '@backstage/errors';
import {
  LIMITS,
  RepositorySettings,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  GitHost,
  GitTree,
  WritableGitHost,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { sumBy } from 'lodash';
import { LRUCache } from 'lru-cache';
import { Archives } from './Archives';
import {
  CommittedFiles,
  committedFiles,
  fromArchive,
  fromSnapshot,
} from './committedFiles';
import { inOwnTurn, mapConcurrently } from './concurrency';
import { tooMuchText } from './errors';
import { isWritable } from './Hosts';

/** Each blob costs a request. Past this many, the archive is the better buy. */
const MOST_CHANGED_FILES = 20;
/** GitHub allows a token 5,000 requests an hour. */
const MOST_FETCHED_FILES = 500;

interface Commit {
  snapshot: Snapshot;
  /** Absent where the host lists no trees. */
  tree?: GitTree;
}

async function fetchMissing(
  host: WritableGitHost,
  url: string,
  { files, missing }: CommittedFiles,
): Promise<Map<string, string>> {
  if (missing.length > MOST_FETCHED_FILES) {
    throw new InputError(
      `The archive of ${url} lacks or alters ${missing.length} YAML and JSON files, such as \`${missing[0][0]}\`, and the limit is ${MOST_FETCHED_FILES}. Take \`export-ignore\` and \`export-subst\` off them in \`.gitattributes\`.`,
    );
  }
  await mapConcurrently(missing, async ([path, { sha }]) =>
    files.set(path, (await host.blob(sha)).toString()),
  );
  if (sumBy([...files.values()], 'length') > LIMITS.repositoryBytes) {
    throw tooMuchText(url);
  }
  return files;
}

/**
 * Reads commits, each as a difference from the last. It keeps one snapshot
 * for each branch. Callers share a read, and no failure is kept.
 */
export class Commits {
  readonly #archives: Archives;
  /** By repository, then by configured branch. */
  readonly #latest = new Map<string, Map<string | undefined, Commit>>();
  readonly #reads = new Map<string, Promise<Commit>>();
  /** A publish lists its branch and the merge base too, and may do so in several attempts. */
  readonly #trees = new LRUCache<string, GitTree, () => Promise<GitTree>>({
    max: 16,
    maxSize: 4 * LIMITS.repositoryFiles,
    sizeCalculation: tree => tree.entries.size + 1,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: load }) => load(),
  });

  constructor(archives: Archives) {
    this.#archives = archives;
  }

  async snapshot(
    settings: RepositorySettings,
    commit: string,
    connect: () => GitHost,
    token?: string,
  ): Promise<Snapshot> {
    const { url, branch } = settings;
    let found = this.#nearest(settings, commit);
    if (found?.snapshot.commit !== commit) {
      const key = `${url} ${commit}`;
      const read =
        this.#reads.get(key) ?? this.#read(settings, commit, connect(), token);
      this.#reads.set(key, read);
      found = await read.finally(() => this.#reads.delete(key));
    }
    const branches = this.#latest.get(url) ?? new Map();
    this.#latest.set(url, branches.set(branch, found));
    return found.snapshot;
  }

  async tree(
    settings: RepositorySettings,
    commit: string,
    connect: () => WritableGitHost,
  ): Promise<GitTree> {
    const nearest = this.#nearest(settings, commit);
    return nearest?.tree && nearest.snapshot.commit === commit
      ? nearest.tree
      : this.#trees.forceFetch(`${settings.url} ${commit}`, {
          context: () => connect().tree(commit, nearest?.tree),
        });
  }

  /** This very commit, or else the last of its branch, or else of any branch. */
  #nearest({ url, branch }: RepositorySettings, commit: string) {
    const branches = this.#latest.get(url);
    const all = [...(branches?.values() ?? [])];
    return (
      all.find(({ snapshot }) => snapshot.commit === commit) ??
      branches?.get(branch) ??
      all.at(0)
    );
  }

  async #read(
    settings: RepositorySettings,
    commit: string,
    host: GitHost,
    token?: string,
  ): Promise<Commit> {
    const last = this.#nearest(settings, commit);
    const download = () => this.#archives.files(host, commit, token?.trim());
    const snapshotOf = (files: Map<string, string>) =>
      last
        ? inOwnTurn(() => last.snapshot.next(commit, files))
        : Snapshot.of(commit, files);
    if (!isWritable(host)) {
      return { snapshot: await snapshotOf(await download()) };
    }

    const [tree, archive] = await Promise.all([
      this.tree(settings, commit, () => host),
      last ? undefined : download(),
    ]);
    const derived =
      last?.tree &&
      (await committedFiles(
        tree,
        await fromSnapshot(last.snapshot, last.tree),
      ));
    const known =
      derived && derived.missing.length <= MOST_CHANGED_FILES
        ? derived
        : await committedFiles(
            tree,
            fromArchive(archive ?? (await download()), tree),
          );
    const files = await fetchMissing(host, settings.url, known);
    return { snapshot: await snapshotOf(files), tree };
  }
}

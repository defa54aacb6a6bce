import {
  RepositorySettings,
  Subject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { isPlanningFile } from '@operator-onboarding/backstage-plugin-operators-io';
import {
  GitTree,
  PullRequest,
  PullRequestFile,
  WritableGitHost,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { sumBy } from 'lodash';
import { LRUCache } from 'lru-cache';
import { mapConcurrently } from './concurrency';
import { changedPaths } from './entries';
import { readMarker, unpackSubjects } from './marker';

/** Each text costs a request, so a pull request with more is known by its paths alone. */
const MOST_TEXTS = 50;

export interface OpenPullRequest extends PullRequest {
  /** Absent for one that a person opened on the host. */
  requester?: string;
  /** The digest of its requests, where its marker has one. */
  request?: string;
  subjects: Subject[];
}

/** New texts by path. `undefined` deletes. */
type Texts = Map<string, string | undefined>;

interface Readers {
  /** Gives nothing where the host takes no pull requests. */
  host(settings: RepositorySettings): WritableGitHost | undefined;
  tree(settings: RepositorySettings, commit: string): Promise<GitTree>;
}

export function withMarker(pull: PullRequest): OpenPullRequest {
  // Anyone can open a pull request from a fork, and paste a marker into it.
  const marker = pull.fromFork ? undefined : readMarker(pull.body);
  return {
    ...pull,
    requester: marker?.requester,
    request: marker?.request,
    subjects: unpackSubjects(marker?.subjects ?? []),
  };
}

/** Callers share a read, and a failure is not kept. */
function cacheOf<T extends {}>(maxSize: number, sizeOf: (value: T) => number) {
  return new LRUCache<string, T, () => Promise<T>>({
    maxSize,
    sizeCalculation: value => sizeOf(value) + 1,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: load }) => load(),
  });
}

const keyOf = ({ url, base, commit }: PullRequest) =>
  `${url} ${base} ${commit}`;

/** Reads open pull requests, whoever opened them. Their files are read once for each head commit. */
export class OpenPullRequests {
  readonly #readers: Readers;
  readonly #listings = new Map<
    string,
    { askedAt: number; pulls: Promise<OpenPullRequest[]> }
  >();
  readonly #files = cacheOf<PullRequestFile[]>(100_000, files => files.length);
  readonly #texts = cacheOf<Texts>(2 ** 25, texts =>
    sumBy([...texts.values()], text => text?.length ?? 0),
  );

  constructor(readers: Readers) {
    this.#readers = readers;
  }

  /** Oldest first. A listing that is younger than `maxAgeMs` will do. */
  async list(
    settings: RepositorySettings,
    maxAgeMs: number,
  ): Promise<OpenPullRequest[]> {
    const last = this.#listings.get(settings.url);
    if (last && Date.now() - last.askedAt < maxAgeMs) {
      return last.pulls;
    }
    const pulls = this.#readers
      .host(settings)
      ?.pulls.list()
      .then(all => all.map(withMarker));
    if (!pulls) {
      return [];
    }
    this.#listings.set(settings.url, { askedAt: Date.now(), pulls });
    pulls.catch(() => this.forget(settings));
    return pulls;
  }

  /** Has the next caller ask the host, as after a write. */
  forget({ url }: RepositorySettings): void {
    this.#listings.delete(url);
  }

  files(
    settings: RepositorySettings,
    pull: PullRequest,
  ): Promise<PullRequestFile[]> {
    return this.#files.forceFetch(keyOf(pull), {
      context: () => this.#readFiles(settings, pull),
    });
  }

  /** What it makes of the files that a plan can read. */
  texts(settings: RepositorySettings, pull: PullRequest): Promise<Texts> {
    return this.#texts.forceFetch(keyOf(pull), {
      context: () => this.#readTexts(settings, pull),
    });
  }

  async #readFiles(settings: RepositorySettings, pull: PullRequest) {
    const host = this.#readers.host({ ...settings, branch: pull.base })!;
    if (host.pulls.files) {
      return host.pulls.files(pull);
    }
    // Compared by name, the base would lose to a tag of that name.
    const base = await host.head();
    const { mergeBase } = await host.compare(base.commit, pull.commit);
    const [from, to] = await Promise.all(
      [mergeBase, pull.commit].map(each => this.#readers.tree(settings, each)),
    );
    return changedPaths(from, to).map(path => ({
      path,
      sha: to.entries.get(path)?.sha,
    }));
  }

  async #readTexts(settings: RepositorySettings, pull: PullRequest) {
    const host = this.#readers.host(settings)!;
    const files = (await this.files(settings, pull)).filter(({ path }) =>
      isPlanningFile(path),
    );
    return new Map(
      await mapConcurrently(
        files.length > MOST_TEXTS ? [] : files,
        async ({ path, sha }) =>
          [path, sha && (await host.blob(sha)).toString()] as const,
      ),
    );
  }
}

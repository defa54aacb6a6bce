import {
  ChartProblem,
  ChartRequest,
  LIMITS,
  Rendering,
  RepositorySettings,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  helmTemplate,
  isPlanningFile,
  linkProblem,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { sumBy, uniq } from 'lodash';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { isRegularFile } from '../git/entries';
import { GitRepositories } from '../git/GitRepositories';

/** A failure may pass: `helm` gets installed, or the machine is less busy. */
export const RETRY_FAILED_MS = 5 * 60_000;

const CACHED_BYTES = 64 * 2 ** 20;
const PARALLEL_RUNS = 2;
const MOST_FILES = 5000;
/** Each file that the snapshot lacks costs a request to the Git host. */
const MOST_BLOBS = 50;

type Git = Pick<GitRepositories, 'isWritable' | 'revision' | 'writableHost'>;

/** The commit that a chart's files are from. */
export interface ChartOrigin {
  settings: RepositorySettings;
  commit: string;
}

const TOO_LARGE: ChartProblem = {
  reason: `it has more than ${MOST_FILES} files, ${LIMITS.fileBytes / 2 ** 20} MiB of text, or ${MOST_BLOBS} files that are not YAML`,
  remedy: "Move what its templates do not need out of the chart's folder.",
};

/** Renders charts with `helm`, once for each content, whatever the commit. */
export class ChartRenderer {
  readonly #git: Git;
  readonly #limit = pLimit(PARALLEL_RUNS);
  readonly #renderings = new LRUCache<
    string,
    Rendering,
    () => Promise<Rendering>
  >({
    maxSize: CACHED_BYTES,
    sizeCalculation: (rendering, key) =>
      key.length + ('output' in rendering ? rendering.output.length : 0),
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: render, options }) => {
      const rendering = await this.#limit(render);
      options.ttl = 'output' in rendering ? 0 : RETRY_FAILED_MS;
      return rendering;
    },
  });

  constructor(git: Git) {
    this.#git = git;
  }

  /** `key` is the core's digest of the request. It rejects only where the Git host fails. */
  async render(
    key: string,
    request: ChartRequest,
    origin: ChartOrigin,
  ): Promise<Rendering> {
    const files = [
      ...Object.values(request.files),
      ...request.values,
      ...request.fileParameters.map(({ file }) => file),
    ];
    const blank = files.flatMap(({ path, text }) => (!text && path) || []);
    const blobs = await this.#blobsOf(uniq(blank), origin);
    if (!(blobs instanceof Map)) {
      return blobs;
    }
    if (
      files.length > MOST_FILES ||
      blobs.size > MOST_BLOBS ||
      sumBy(files, ({ text }) => text.length) > LIMITS.fileBytes
    ) {
      return TOO_LARGE;
    }
    const render = async () => {
      const contents = new Map<string | undefined, Buffer>();
      for (const [path, sha] of blobs) {
        const host = this.#git.writableHost(origin.settings);
        contents.set(path, await host.blob(sha));
      }
      return helmTemplate(
        request,
        ({ path, text }) => contents.get(path) ?? text,
      );
    };
    return this.#renderings.forceFetch([key, ...blobs.values()].join(' '), {
      context: render,
    });
  }

  /** The blob of each file whose content the snapshot lacks, such as a packaged dependency. */
  async #blobsOf(
    blank: string[],
    { settings, commit }: ChartOrigin,
  ): Promise<Map<string, string> | ChartProblem> {
    const unread = blank.filter(path => !isPlanningFile(path));
    if (blank.length === 0 || !this.#git.isWritable(settings)) {
      return unread.length === 0
        ? new Map()
        : {
            reason: `files such as \`${unread[0]}\` are read only from GitHub, GitLab and Gitea`,
            remedy: 'Commit its dependencies unpacked, and its data as YAML.',
          };
    }
    const { entries } = (await this.#git.revision(settings, commit)).tree;
    const link = blank.find(path => !isRegularFile(entries.get(path)!));
    return link
      ? linkProblem(link)
      : new Map(unread.map(path => [path, entries.get(path)!.sha]));
  }
}

import { RepositorySettings } from '@operator-onboarding/backstage-plugin-operators-core';
import { LRUCache } from 'lru-cache';
import { absentOn, isLasting } from '../git/errors';
import { OpenPullRequest, withMarker } from '../git/OpenPullRequests';
import { ServiceContext } from '../ServiceContext';

/** All viewers of a repository's pull requests share one listing for this long. */
const LISTING_TTL_MS = 8_000;
/** A closed pull request is read again this often, in case it was reopened and merged between two listings. */
const CLOSED_TTL_MS = 300_000;

type Context = Pick<ServiceContext, 'git' | 'fleet'>;

/**
 * Finds pull requests by number, for pages that poll. The open ones cost no
 * more than their listing, and a merged one is read once.
 */
export class FollowedPullRequests {
  readonly #context: Context;
  readonly #unlisted = new LRUCache<
    string,
    { pull?: OpenPullRequest },
    { settings: RepositorySettings; number: number }
  >({
    max: 500,
    ttl: LISTING_TTL_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context, options }) => {
      const pull = await this.#read(context.settings, context.number);
      if (pull && !pull.open) {
        // To the cache, 0 means for ever.
        options.ttl = pull.merged ? 0 : CLOSED_TTL_MS;
      }
      return { pull };
    },
  });

  readonly #lastRead = new LRUCache<
    string,
    { pull?: OpenPullRequest; at: Date }
  >({ max: 500 });

  constructor(context: Context) {
    this.#context = context;
  }

  /** While the host is down, it is the last good read, with its time. */
  async find(
    settings: RepositorySettings,
    number: number,
  ): Promise<(OpenPullRequest & { staleSince?: Date }) | undefined> {
    const key = `${settings.url} ${number}`;
    try {
      const pull = await this.#current(key, settings, number);
      this.#lastRead.set(key, { pull, at: new Date() });
      return pull;
    } catch (cause) {
      const last = this.#lastRead.get(key);
      if (!last?.pull || isLasting(cause)) {
        throw cause;
      }
      return { ...last.pull, staleSince: last.at };
    }
  }

  async #current(key: string, settings: RepositorySettings, number: number) {
    const known = this.#unlisted.get(key)?.pull;
    if (known?.merged) {
      return known;
    }
    const { git } = this.#context;
    const open = await git.openPullRequests(settings, LISTING_TTL_MS);
    const listed = open.find(pull => pull.number === number);
    if (listed) {
      this.#unlisted.delete(key);
      return listed;
    }
    const context = { settings, number };
    return (await this.#unlisted.forceFetch(key, { context })).pull;
  }

  async #read(settings: RepositorySettings, number: number) {
    const { git, fleet } = this.#context;
    const pull = await git
      .writableHost(settings)
      .pulls.get(number)
      .catch(absentOn(404));
    if (pull?.merged) {
      // Compared with a head from before the merge, the old state would look healthy.
      await fleet.head(settings, true);
    }
    return pull && withMarker(pull);
  }
}

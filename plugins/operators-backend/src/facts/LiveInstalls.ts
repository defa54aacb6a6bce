import { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  LiveInstall,
  liveInstallsOf,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  MAX_AGE_MS,
  withFacts,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { isEqual } from 'lodash';
import pLimit from 'p-limit';
import { FactReader } from './FactReader';

const PARALLEL_CLUSTERS = 8;

/**
 * What each cluster's installers have put there. The last answer outlives an
 * outage, so that the operators which only a cluster shows keep their entities.
 */
export class LiveInstalls {
  readonly #facts: FactReader;
  readonly #logger: LoggerService;
  readonly #limit = pLimit(PARALLEL_CLUSTERS);
  readonly #known = new Map<string, LiveInstall[]>();
  readonly #reads = new Map<string, { at: number; done: Promise<void> }>();

  constructor(facts: FactReader, logger: LoggerService) {
    this.#facts = facts;
    this.#logger = logger;
  }

  /** The same array for as long as nothing changes, so that inventories stay cached. */
  last(cluster: string): LiveInstall[] | undefined {
    return this.#known.get(cluster);
  }

  /** Reads a cluster, unless that was tried lately. With `background`, only the first read is awaited. */
  async refresh(cluster: string, { background = false } = {}): Promise<void> {
    const last = this.#reads.get(cluster);
    if (last && last.at > Date.now() - MAX_AGE_MS.form) {
      return background && this.#known.has(cluster) ? undefined : last.done;
    }
    const done = this.#limit(() => this.#read(cluster));
    this.#reads.set(cluster, { at: Date.now(), done });
    return background && last ? undefined : done;
  }

  async #read(cluster: string): Promise<void> {
    try {
      const live = await this.#facts.run({
        maxAgeMs: MAX_AGE_MS.publish,
        topic: `installs ${cluster}`,
        run: known => withFacts(known, facts => liveInstallsOf(facts, cluster)),
      });
      if (live.proven && !isEqual(live.value, this.last(cluster))) {
        this.#known.set(cluster, live.value);
      }
    } catch (cause) {
      this.#logger.warn(
        `The operators on ${cluster} were not read`,
        toError(cause),
      );
    }
  }
}

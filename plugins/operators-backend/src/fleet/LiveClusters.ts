import { isErrorWithName, toError } from '@backstage/errors';
import { LiveCluster } from '@operator-onboarding/backstage-plugin-operators-core';
import { readUnits } from '@operator-onboarding/backstage-plugin-operators-io';
import { isEqual } from 'lodash';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { KubernetesClient } from '../kubernetes/KubernetesClient';

const READING_TTL_MS = 60_000;
/** The Kubernetes plugin may start a moment after this one. */
const RETRY_MS = 5_000;
const PARALLEL_CLUSTERS = 16;

type Client = Pick<KubernetesClient, 'clusters' | 'read' | 'resources'>;

/** The last answer of a cluster. */
export interface UnitsRead {
  /** The same object for as long as no spec changes. */
  cluster: LiveCluster;
  readAt?: Date;
  /** Why the latest attempt failed. */
  problem?: string;
}

/**
 * The units and sources of each cluster of the Kubernetes plugin. A cluster
 * that stops answering keeps its last reading, and only the first reading of
 * the fleet is waited for.
 */
export class LiveClusters {
  readonly #kubernetes: Client;
  #readings = new Map<string, UnitsRead>();
  #listed = false;
  readonly #round = new LRUCache<'all', boolean>({
    max: 1,
    ttl: READING_TTL_MS,
    fetchMethod: async (_key, _stale, { options }) => {
      await this.#readAll();
      options.ttl = this.#listed ? READING_TTL_MS : RETRY_MS;
      return true;
    },
  });

  constructor(kubernetes: Client) {
    this.#kubernetes = kubernetes;
  }

  /** Sorted by name. */
  get current(): LiveCluster[] {
    return [...this.#readings.values()].map(({ cluster }) => cluster);
  }

  /** The clusters that have not answered since the start. `*` where not even their names are known. */
  get unread(): string[] {
    return this.#listed
      ? this.current.filter(({ objects }) => !objects).map(({ name }) => name)
      : ['*'];
  }

  reading(name: string): UnitsRead | undefined {
    return this.#readings.get(name);
  }

  /** Reads again in the background if that is due. With `now`, reads again and waits. */
  async refresh(now = false): Promise<void> {
    await this.#round.fetch('all', { forceRefresh: now, allowStale: !now });
  }

  async #readAll(): Promise<void> {
    const names = await this.#names();
    if (names) {
      const limit = pLimit(PARALLEL_CLUSTERS);
      const readings = await Promise.all(
        names.map(name => limit(() => this.#read(name))),
      );
      this.#readings = new Map(readings.map(each => [each.cluster.name, each]));
      this.#listed = true;
    }
  }

  async #names(): Promise<string[] | undefined> {
    try {
      return (await this.#kubernetes.clusters()).map(({ name }) => name).sort();
    } catch (cause) {
      const isAbsent =
        isErrorWithName(cause, 'ResponseError') && cause.statusCode === 404;
      return isAbsent ? [] : undefined;
    }
  }

  async #read(name: string): Promise<UnitsRead> {
    const last = this.#readings.get(name) ?? { cluster: { name } };
    try {
      const cluster = {
        name,
        objects: await readUnits(this.#kubernetes, name),
      };
      return {
        cluster: isEqual(cluster, last.cluster) ? last.cluster : cluster,
        readAt: new Date(),
      };
    } catch (cause) {
      return { ...last, problem: toError(cause).message };
    }
  }
}

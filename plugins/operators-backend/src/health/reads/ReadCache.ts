import {
  ReadQuery,
  ReadResult,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { LRUCache } from 'lru-cache';
import {
  ClusterAccess,
  KubernetesClient,
} from '../../kubernetes/KubernetesClient';

export type ClusterRequest = ReadQuery | { group: string; version?: string };

export interface TimedResult {
  result: ReadResult<any[]>;
  /** When the request was sent. */
  at: number;
}

export function keyOf(request: ClusterRequest): string {
  if (!('kind' in request)) {
    return `${request.group}/${request.version ?? ''}`;
  }
  const { kind, namespace, name, labelSelector, fieldSelector } = request;
  const type = [kind.group, kind.version, kind.plural, request.metadataOnly];
  return JSON.stringify([type, namespace, name, labelSelector, fieldSelector]);
}

/** Whether the cluster said what it holds, even if that is nothing. */
export const wasRead = ({ status }: ReadResult<unknown>): boolean =>
  status === 'ok' || status === 'absent';

/** Shares each read, in flight or recent, among all who may see it. It keeps no failure. */
export class ReadCache {
  readonly #kubernetes: KubernetesClient;
  readonly #reads: LRUCache<string, Promise<TimedResult>>;

  constructor(kubernetes: KubernetesClient, ttlMs: number) {
    this.#kubernetes = kubernetes;
    this.#reads = new LRUCache({
      max: 10_000,
      ttl: Math.ceil(ttlMs),
      ttlAutopurge: true,
    });
  }

  async read(
    cluster: string,
    request: ClusterRequest,
    access: ClusterAccess,
  ): Promise<TimedResult> {
    const audience = await this.#kubernetes.audience(cluster, access);
    const key = `${audience} ${cluster} ${keyOf(request)}`;
    let read = this.#reads.get(key);
    if (!read) {
      const at = Date.now();
      read = this.#send(cluster, request, access).then(
        result => ({ result, at }),
        // The client refuses a name that no object can have, and a Secret.
        error => ({
          result: { status: 'forbidden', message: error.message },
          at,
        }),
      );
      this.#reads.set(key, read);
      if (!wasRead((await read).result) && this.#reads.peek(key) === read) {
        this.#reads.delete(key);
      }
    }
    return read;
  }

  #send(
    cluster: string,
    request: ClusterRequest,
    access: ClusterAccess,
  ): Promise<ReadResult<any[]>> {
    if ('kind' in request) {
      return this.#kubernetes.read(cluster, request, access);
    }
    const { group, version } = request;
    return version
      ? this.#kubernetes.resourcesAt(cluster, { group, version }, access)
      : this.#kubernetes.resources(cluster, group, access);
  }
}

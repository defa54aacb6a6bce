import { createHash } from 'node:crypto';
import {
  AuthService,
  DiscoveryService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { ResponseError, stringifyError } from '@backstage/errors';
import { ClusterTokens } from '@operator-onboarding/backstage-plugin-operators-common';
import { ReadResult } from '@operator-onboarding/backstage-plugin-operators-core';
import { ApiReader } from '@operator-onboarding/backstage-plugin-operators-io';
import { memoize } from 'lodash';
import { LRUCache } from 'lru-cache';
import { Attempt, ClusterGate } from './ClusterGate';
import { outage, readResponse } from './readResponse';

const CLUSTER_LIST_TTL_MS = 30_000;
const DEFAULT_TIMEOUT_MS = 5_000;

/** A provider in neither list is a custom one, and gets a token if there is one. */
const SERVER_SIDE_PROVIDERS = [
  'serviceAccount',
  'googleServiceAccount',
  'aws',
  'azure',
  'localKubectlProxy',
];
const CLIENT_SIDE_PROVIDERS = /^(google|aks|oidc\..*)$/;

export interface KubernetesCluster {
  name: string;
  /** Such as `serviceAccount`, `google` or `oidc.okta`. */
  authProvider: string;
}

/** What a caller brings to clusters with client-side auth. */
export interface ClusterAccess {
  clusterTokens?: ClusterTokens;
}

export interface KubernetesClientOptions {
  discovery: DiscoveryService;
  auth: AuthService;
  logger: LoggerService;
  /** The time limit of one request. */
  timeoutMs?: number;
}

function tokenProviderOf({ authProvider }: KubernetesCluster) {
  return SERVER_SIDE_PROVIDERS.includes(authProvider)
    ? undefined
    : authProvider;
}

function tokenFor(cluster: KubernetesCluster, access?: ClusterAccess) {
  const provider = tokenProviderOf(cluster);
  return provider && access?.clusterTokens?.[provider];
}

/**
 * Reads clusters through the Kubernetes plugin's proxy, as this plugin. It
 * authorises nobody: callers check the user first. A cluster's fault is a
 * result, never an exception.
 */
export class KubernetesClient extends ApiReader<ClusterAccess> {
  static create(options: KubernetesClientOptions): KubernetesClient {
    return new KubernetesClient(options);
  }

  readonly #options: Required<KubernetesClientOptions>;
  readonly #gateOf = memoize((_cluster: string) => new ClusterGate());
  readonly #clusterList = new LRUCache<'all', KubernetesCluster[]>({
    max: 1,
    ttl: CLUSTER_LIST_TTL_MS,
    allowStale: true,
    noDeleteOnFetchRejection: true,
    fetchMethod: () => this.#listClusters(),
  });

  private constructor(options: KubernetesClientOptions) {
    super();
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    this.#options = { ...options, timeoutMs };
  }

  /** The Kubernetes plugin's clusters. Throws where that plugin does not answer. */
  clusters(): Promise<KubernetesCluster[]> {
    return this.#clusterList.forceFetch('all');
  }

  /** Returns a part for cache keys, which is equal for callers who may share reads of a cluster. */
  async audience(cluster: string, access?: ClusterAccess): Promise<string> {
    const found = await this.#find(cluster);
    const token = found.status === 'ok' && tokenFor(found.value, access);
    return token ? createHash('sha256').update(token).digest('hex') : 'shared';
  }

  async #find(name: string): Promise<ReadResult<KubernetesCluster>> {
    try {
      const value = (await this.clusters()).find(known => known.name === name);
      return value
        ? { status: 'ok', value }
        : {
            status: 'not-configured',
            message: `The Kubernetes plugin has no cluster named '${name}'.`,
          };
    } catch (error) {
      return {
        status: 'unreachable',
        message: `The Kubernetes plugin did not list its clusters: ${stringifyError(error)}`,
      };
    }
  }

  protected async get(
    name: string,
    path: string,
    access?: ClusterAccess,
    accept = 'application/json',
  ): Promise<ReadResult<any>> {
    const found = await this.#find(name);
    if (found.status !== 'ok') {
      return found;
    }
    const cluster = found.value;
    const { authProvider } = cluster;
    const token = tokenFor(cluster, access);
    if (!token && CLIENT_SIDE_PROVIDERS.test(authProvider)) {
      const message = `The cluster needs your own ${authProvider} token.`;
      return { status: 'needs-token', message, authProvider };
    }
    if (token && !/^[\x21-\x7e]+$/.test(token)) {
      const message = `Your ${authProvider} token is not a valid bearer token.`;
      return { status: 'needs-token', message, authProvider };
    }
    const headers = {
      'Backstage-Kubernetes-Cluster': name,
      ...(token && {
        [`Backstage-Kubernetes-Authorization-${authProvider.replace('.', '-')}`]:
          token,
      }),
    };
    return this.#gateOf(name).pass(
      () => this.#attempt(cluster, path, { ...headers, Accept: accept }),
      probed => this.#attempt(cluster, probed, headers),
    );
  }

  async #attempt(
    cluster: KubernetesCluster,
    path: string,
    headers: Record<string, string>,
  ): Promise<Attempt> {
    const { logger, timeoutMs } = this.#options;
    try {
      const response = await this.#fetch(`/proxy${path}`, headers);
      return await readResponse(response, tokenProviderOf(cluster));
    } catch (error) {
      logger.debug(`Reading ${path} of ${cluster.name} failed: ${error}`);
      return outage(
        (error as Error).name === 'TimeoutError'
          ? `The cluster did not answer within ${timeoutMs / 1000} s.`
          : 'The connection to the Kubernetes plugin failed.',
      );
    }
  }

  async #listClusters(): Promise<KubernetesCluster[]> {
    const response = await this.#fetch('/clusters');
    if (!response.ok) {
      throw await ResponseError.fromResponse(response);
    }
    const { items } = (await response.json()) as {
      items: (KubernetesCluster & { oidcTokenProvider?: string })[];
    };
    return items.map(({ name, authProvider, oidcTokenProvider }) => ({
      name,
      authProvider:
        authProvider === 'oidc' ? `oidc.${oidcTokenProvider}` : authProvider,
    }));
  }

  async #fetch(path: string, headers?: Record<string, string>) {
    const { auth, discovery, timeoutMs } = this.#options;
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf: await auth.getOwnServiceCredentials(),
      targetPluginId: 'kubernetes',
    });
    return fetch(`${await discovery.getBaseUrl('kubernetes')}${path}`, {
      headers: { ...headers, Authorization: `Bearer ${token}` },
      // A redirect would take the tokens to wherever the cluster points.
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
  }
}

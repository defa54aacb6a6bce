import { ThrottlingOptions } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import type Bottleneck from 'bottleneck';
import { memoize } from 'lodash';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { Timing } from '../types';

const PARALLEL_REQUESTS = 10;
const RETRIES = 8;
const LONGEST_WAIT_SECONDS = 120;

/**
 * A queue for each repository, in place of the plugin's own. Even when idle,
 * each of those holds a request for several turns of a timer.
 */
function queuesOf(concurrency: number): Bottleneck.Group {
  const key = memoize((_repository: string) => {
    const limit = pLimit(concurrency);
    return {
      schedule: (_options: {}, job: (arg: {}) => unknown, arg: {}) =>
        limit(job, arg),
    };
  });
  return { key } as unknown as Bottleneck.Group;
}

export interface Failure extends Error {
  status?: number;
  response?: {
    headers: Record<string, string | number | undefined>;
    data?: unknown;
  };
}

export function isRateLimit({ status, response, message }: Failure): boolean {
  const headers = response?.headers ?? {};
  return (
    status === 429 ||
    (status === 403 &&
      (headers['retry-after'] !== undefined ||
        headers['x-ratelimit-remaining'] === '0' ||
        /rate limit/i.test(message)))
  );
}

/**
 * The throttling plugin knows a limit only by a 403, and heeds `Retry-After`
 * only beside GitHub's words. Hosts send 429 too, and other words. This
 * plugin must be loaded before that one.
 */
export function recogniseRateLimits(octokit: Pick<Octokit, 'hook'>): void {
  octokit.hook.error('request', (failure: Failure) => {
    if (isRateLimit(failure)) {
      const headers = failure.response!.headers;
      failure.status = 403;
      if (headers['retry-after'] || headers['x-ratelimit-remaining'] !== '0') {
        failure.message = 'secondary rate limit';
      }
    }
    throw failure;
  });
}

/** Remembers, for all clients of an account, until when its host wants no request. */
export class RateLimits {
  readonly #resets = new LRUCache<string, number>({ max: 1000 });
  readonly #queues = {
    global: queuesOf(PARALLEL_REQUESTS),
    // The plugin would space writes by seconds, and a pull request has only four.
    write: queuesOf(Infinity),
    notifications: queuesOf(Infinity),
  };
  readonly #secondMs: number;

  constructor({ secondMs }: Timing) {
    this.#secondMs = secondMs;
  }

  /** When the account's limit ends, if it is under one. */
  resetOf(account: string): Date | undefined {
    const reset = this.#resets.get(account) ?? 0;
    return reset > Date.now() ? new Date(reset) : undefined;
  }

  /** What the host would answer, so that the plugin waits or gives up with no request sent. */
  refusal(account: string): Response | undefined {
    const reset = this.resetOf(account);
    if (!reset) {
      return undefined;
    }
    const seconds = Math.ceil((+reset - Date.now()) / this.#secondMs);
    const headers = { 'retry-after': String(Math.max(seconds, 1)) };
    return new Response('', { status: 429, headers });
  }

  /** The plugin's settings. Each repository has its own queue, so one that hangs fills no other's. */
  throttle(repository: string, account: () => string): ThrottlingOptions {
    const onLimit = (seconds: number, _: {}, __: {}, retries: number) => {
      if (!this.resetOf(account())) {
        this.#resets.set(account(), Date.now() + seconds * this.#secondMs);
      }
      return seconds <= LONGEST_WAIT_SECONDS && retries < RETRIES;
    };
    return {
      id: repository,
      ...this.#queues,
      retryAfterBaseValue: this.#secondMs,
      onRateLimit: onLimit,
      onSecondaryRateLimit: onLimit,
    };
  }
}

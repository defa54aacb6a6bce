import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import { compact, get, isObject, truncate } from 'lodash';
import { createHash } from 'node:crypto';
import { untilAborted } from '../concurrency';
import { hostError } from '../errors';
import { CallOptions, Timing } from '../types';
import { ConditionalRequests } from './ConditionalRequests';
import {
  Failure,
  isRateLimit,
  RateLimits,
  recogniseRateLimits,
} from './RateLimits';

const RETRIES = 2;

const Client = Octokit.plugin(recogniseRateLimits, throttling, retry);

export interface ClientOptions extends CallOptions {
  baseUrl: string;
  /** The repository's URL. */
  repository: string;
  /** The integration's value for the `Authorization` header. */
  authorization(): Promise<string | undefined>;
}

async function authorizationOf(options: ClientOptions, deadline: AbortSignal) {
  const header = options.token
    ? `Bearer ${options.token}`
    : await untilAborted(options.authorization(), deadline);
  // Fetch would quote a value that it cannot send in its error.
  if (header && /[^ -~]/.test(header)) {
    throw new Error('the token holds a line break or another odd character');
  }
  return header;
}

/** A gateway's sign-in or maintenance page comes with a 200, and would read as an empty answer. */
function refuseWebPage(response: Response): Response {
  const type = response.headers.get('content-type');
  if (response.status === 200 && type?.startsWith('text/html')) {
    throw new Error("a web page came in place of the API's answer");
  }
  return response;
}

/** GitLab's message may be a list, or a map of fields to their faults. */
function wordsOf({ message, response }: Failure): string {
  const given: unknown = get(response, 'data.message');
  return isObject(given) ? JSON.stringify(given) : message;
}

/** Makes REST clients, which share what they learn of ETags and rate limits. */
export class ApiClients {
  readonly #timing: Timing;
  readonly #limits: RateLimits;
  readonly #requests = new ConditionalRequests();

  constructor(timing: Timing) {
    this.#timing = timing;
    this.#limits = new RateLimits(timing);
  }

  /** A client with deadlines and retries, whose errors are safe to log. */
  create(options: ClientOptions): Octokit {
    const { baseUrl, repository, signal } = options;
    // An App's token is known only once a request has asked for it.
    let account = '';
    const fetch = async (url: string, init: RequestInit) => {
      const deadline = AbortSignal.any(
        compact([signal, AbortSignal.timeout(this.#timing.requestMs)]),
      );
      const authorization = await authorizationOf(options, deadline);
      account = createHash('sha256')
        .update(`${baseUrl} ${authorization}`)
        .digest('hex');
      return (
        this.#limits.refusal(account) ??
        this.#requests
          .fetch(account, url, {
            ...init,
            headers: {
              ...init.headers,
              ...(authorization && { authorization }),
            },
            signal: deadline,
          })
          .then(refuseWebPage)
      );
    };
    const client = new Client({
      baseUrl,
      userAgent: 'backstage-operator-onboarding',
      request: { fetch },
      throttle: this.#limits.throttle(repository, () => account),
      retry: {
        retries: RETRIES,
        retryAfterBaseValue: this.#timing.secondMs,
        doNotRetry: [400, 401, 403, 404, 409, 413, 422, 423, 451],
      },
    });
    client.hook.error('request', (failure: Failure, request) => {
      signal?.throwIfAborted();
      const { method, url } = client.request.endpoint.parse(request);
      if (isRateLimit(failure)) {
        const reset = this.#limits.resetOf(account) ?? new Date();
        throw hostError(
          429,
          `${method} ${url} met a rate limit, which lasts until ${reset.toISOString()}.`,
        );
      }
      const status = failure.status ?? 500;
      const result = failure.response ? `was answered ${status}` : 'failed';
      throw hostError(
        status,
        `${method} ${url} ${result}: ${truncate(wordsOf(failure), { length: 400 })}.`,
      );
    });
    return client;
  }
}

import { LRUCache } from 'lru-cache';
import { createHash } from 'node:crypto';
import { ClusterAccess } from '../../kubernetes/KubernetesClient';
import { wasRead } from './ReadCache';
import { QueryAnswer } from './readQueries';

export interface AnswerBook {
  get(key: string): QueryAnswer | undefined;
  set(key: string, answer: QueryAnswer): void;
}

export const digestOfTokens = ({ clusterTokens = {} }: ClusterAccess): string =>
  createHash('sha256').update(JSON.stringify(clusterTokens)).digest('hex');

/** The answers to single queries, at hand without a wait, so that a trace on recent reads takes one round. */
export class RecentAnswers {
  readonly #ttlMs: number;
  readonly #byTokens: LRUCache<string, Map<string, QueryAnswer>>;

  constructor(ttlMs: number) {
    this.#ttlMs = ttlMs;
    this.#byTokens = new LRUCache({
      max: 1000,
      ttl: Math.ceil(ttlMs),
      ttlAutopurge: true,
    });
  }

  /** Only callers with the very same tokens share answers. */
  for(access: ClusterAccess): AnswerBook {
    const tokens = digestOfTokens(access);
    return {
      get: key => {
        const answer = this.#byTokens.get(tokens)?.get(key);
        return answer && Date.now() - answer.at < this.#ttlMs
          ? answer
          : undefined;
      },
      set: (key, answer) => {
        if (!this.#byTokens.has(tokens)) {
          this.#byTokens.set(tokens, new Map());
        }
        if (wasRead(answer.result)) {
          this.#byTokens.get(tokens)?.set(key, answer);
        }
      },
    };
  }
}

import {
  HealthRules,
  Live,
  Lookup,
  Observer,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { readLoop } from '@operator-onboarding/backstage-plugin-operators-io';
import { memoize } from 'lodash';
import { ClusterAccess } from '../../kubernetes/KubernetesClient';
import { ReadCache, wasRead } from './ReadCache';
import {
  ClusterQuery,
  QueryAnswer,
  queryKey,
  readQueries,
} from './readQueries';
import { AnswerBook } from './RecentAnswers';

export interface Clusters {
  observerOf(kubernetesCluster: string): Observer;
  /** When the oldest answer that was used from this cluster was read. */
  observedAt(kubernetesCluster: string): string | undefined;
  /** Whether the clusters have answered all that this round has asked so far. */
  hasAllAnswers(): boolean;
}

export interface TraceOptions {
  cache: ReadCache;
  recent: AnswerBook;
  rules: HealthRules;
  access: ClusterAccess;
  deadlineMs: number;
}

/** Runs a trace with the live objects that it asks for. What misses the deadline stays pending. */
export function traceClusters<T>(
  { cache, recent, rules, access, deadlineMs }: TraceOptions,
  trace: (clusters: Clusters) => Promise<T>,
): Promise<T> {
  const now = Date.now();
  // A trace keeps each answer that it has used, even if that lapses meanwhile.
  const used = new Map<string, QueryAnswer>();
  const oldest = new Map<string, number>();
  return readLoop<T, ClusterQuery, QueryAnswer>({
    deadlineMs,
    async compute(answers) {
      const queries = new Map<string, ClusterQuery>();
      let hasFailed = false;
      const lookUp = (query: ClusterQuery): Lookup<any[]> => {
        const key = queryKey(query);
        const answer = used.get(key) ?? answers.get(key) ?? recent.get(key);
        if (!answer) {
          queries.set(key, query);
          return { status: 'pending' };
        }
        const { cluster, result, at } = answer;
        used.set(key, answer);
        if (wasRead(result)) {
          oldest.set(cluster, Math.min(at, oldest.get(cluster) ?? at));
        } else {
          hasFailed = true;
        }
        return result;
      };
      const liveOf = (cluster: string): Live => ({
        objects: (kind, selection) =>
          lookUp({ cluster, wanted: { ...selection, kind } }),
        kinds: (group, version) =>
          lookUp({ cluster, wanted: { group, version } }),
      });
      const result = await trace({
        observerOf: memoize(
          (cluster: string) =>
            new Observer(liveOf(cluster), rules, now, cluster),
        ),
        hasAllAnswers: () => !hasFailed && queries.size === 0,
        observedAt(cluster) {
          const at = oldest.get(cluster);
          return at === undefined ? undefined : new Date(at).toISOString();
        },
      });
      return { result, queries };
    },
    read: (queries, report) =>
      readQueries(
        [...queries.values()],
        (cluster, request) => cache.read(cluster, request, access),
        (key, answer) => {
          recent.set(key, answer);
          report(key, answer);
        },
      ),
  });
}

import { groupBy } from 'lodash';
import {
  batchQueries,
  ObjectQuery,
  queryOf,
  splitAnswer,
} from './batchQueries';
import { ClusterRequest, keyOf, TimedResult } from './ReadCache';

/** What a trace asks of a cluster: objects, or the kinds of an API group. */
export interface ClusterQuery {
  cluster: string;
  wanted: ObjectQuery | { group: string; version?: string };
}

export interface QueryAnswer extends TimedResult {
  cluster: string;
}

const requestOf = ({ wanted }: ClusterQuery): ClusterRequest =>
  'kind' in wanted ? queryOf(wanted) : wanted;

export const queryKey = (query: ClusterQuery): string =>
  `${query.cluster} ${keyOf(requestOf(query))}`;

/** Reads all queries in parallel. Many for one kind in one cluster become one list. */
export function readQueries(
  queries: ClusterQuery[],
  read: (cluster: string, request: ClusterRequest) => Promise<TimedResult>,
  report: (key: string, answer: QueryAnswer) => void,
): Promise<unknown> {
  async function readOne(query: ClusterQuery): Promise<void> {
    const { cluster } = query;
    const answer = await read(cluster, requestOf(query));
    report(queryKey(query), { ...answer, cluster });
  }

  async function readBatch(
    cluster: string,
    list: ClusterRequest,
    serves: ObjectQuery[],
  ): Promise<void> {
    const { result, at } = await read(cluster, list);
    if (result.status === 'forbidden') {
      // A user's own token often has rights in some namespaces only.
      await Promise.all(serves.map(wanted => readOne({ cluster, wanted })));
      return;
    }
    const answerTo = splitAnswer(result);
    for (const wanted of serves) {
      const answer = { cluster, result: answerTo(wanted), at };
      report(queryKey({ cluster, wanted }), answer);
    }
  }

  return Promise.all(
    Object.entries(groupBy(queries, 'cluster')).flatMap(([cluster, own]) => [
      ...batchQueries(
        own.flatMap(({ wanted }) => ('kind' in wanted ? [wanted] : [])),
      ).map(({ query, serves }) =>
        serves.length > 1
          ? readBatch(cluster, query, serves)
          : readOne({ cluster, wanted: serves[0] }),
      ),
      ...own.filter(({ wanted }) => !('kind' in wanted)).map(readOne),
    ]),
  );
}

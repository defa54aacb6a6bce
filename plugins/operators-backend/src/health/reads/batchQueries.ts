import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  ApiKind,
  KINDS,
  ReadQuery,
  ReadResult,
  sameKind,
  Selection,
  selects,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { groupBy, uniq } from 'lodash';

/** Past this many requests for one kind, one list serves them all. */
const MOST_REQUESTS_PER_KIND = 4;
/** Past this many values of a label, a selector asks only that it is there. */
const MOST_LABEL_VALUES = 10;

export interface ObjectQuery extends Selection {
  kind: ApiKind;
}

export function queryOf({ labels, ...query }: ObjectQuery): ReadQuery {
  const terms = Object.entries(labels ?? {}).map(pair => pair.join('='));
  return labels ? { ...query, labelSelector: terms.sort().join(',') } : query;
}

function batchKey({
  kind,
  labels,
  labelSelector,
  fieldSelector,
  metadataOnly,
}: ObjectQuery) {
  const keys = Object.keys(labels ?? {}).sort();
  const type = [kind.group, kind.version, kind.plural, metadataOnly];
  return JSON.stringify([type, keys, labelSelector, fieldSelector]);
}

function coveringQuery(batch: ObjectQuery[]): ReadQuery {
  const { name: _name, labels, ...first } = batch[0];
  const namespaces = uniq(batch.map(({ namespace }) => namespace));
  const terms = Object.keys(labels ?? {}).map(key => {
    const values = uniq(batch.map(wanted => wanted.labels![key])).sort();
    return values.length > MOST_LABEL_VALUES ? key : `${key} in (${values})`;
  });
  return {
    ...first,
    namespace: namespaces.length === 1 ? namespaces[0] : undefined,
    ...(labels && { labelSelector: terms.sort().join(',') }),
  };
}

/** Groups what a round wants, so that requests grow with kinds and not with objects. */
export function batchQueries(
  all: ObjectQuery[],
): { query: ReadQuery; serves: ObjectQuery[] }[] {
  return Object.values(groupBy(all, batchKey)).flatMap(batch =>
    // Two kinds are never listed whole: operators are few among a cluster's
    // Deployments, and all CRDs together can take tens of megabytes.
    batch.length > MOST_REQUESTS_PER_KIND &&
    ![KINDS.deployment, KINDS.crd].some(kind => sameKind(batch[0].kind, kind))
      ? { query: coveringQuery(batch), serves: batch }
      : batch.map(wanted => ({ query: queryOf(wanted), serves: [wanted] })),
  );
}

/** Gives each of a batch the answer that its own request would have had. */
export function splitAnswer(
  answer: ReadResult,
): (wanted: ObjectQuery) => ReadResult {
  if (answer.status !== 'ok') {
    return () => answer;
  }
  const byNamespace: Record<string, KubernetesObject[]> = Object.assign(
    Object.create(null),
    groupBy(answer.value, 'metadata.namespace'),
  );
  return ({ namespace, name, labels }) => {
    const value = (
      namespace ? (byNamespace[namespace] ?? []) : answer.value
    ).filter(
      ({ metadata }) =>
        (name === undefined ||
          (metadata.name === name && metadata.namespace === namespace)) &&
        (!labels || selects({ matchLabels: labels }, metadata.labels)),
    );
    return name !== undefined && value.length === 0
      ? { status: 'absent' }
      : { status: 'ok', value };
  };
}

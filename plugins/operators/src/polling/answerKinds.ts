import {
  Assessment,
  Chain,
  ClusterHealth,
  EntityHealth,
  HealthSummary,
  PullRequestProgress,
  Reading,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Translate } from '../useText';

/** What polling needs to know of one kind of answer. */
export interface AnswerKind<T> {
  /** What the answer says of each cluster that it was read from. */
  readingsOf(answer: T): Reading[];
  /** The answer once the backend has stopped answering: what was healthy is unknown, and what was broken stays so. */
  asOld(answer: T, t: Translate): T;
}

function oldAssessment<T extends Assessment>(one: T, t: Translate): T {
  return one.verdict === 'healthy'
    ? { ...one, verdict: 'unknown', reason: t('health.age.reason') }
    : one;
}

function oldSummary<T extends HealthSummary>(row: T, t: Translate): T {
  const { diagnosis, subject, observedAt } = row;
  return {
    ...row,
    stale: observedAt !== undefined,
    diagnosis:
      diagnosis.verdict === 'healthy'
        ? {
            verdict: 'unknown',
            headline: t('health.age.headline', { name: subject.name }),
            contradictions: [],
          }
        : diagnosis,
  };
}

function oldChain(chain: Chain, t: Translate): Chain {
  return {
    ...oldSummary(chain, t),
    links: chain.links.map(link => ({
      ...oldAssessment(link, t),
      objects: link.objects.map(object => oldAssessment(object, t)),
    })),
  };
}

export const ENTITY_HEALTH: AnswerKind<EntityHealth> = {
  readingsOf: ({ chains, workloads }) => [...chains, ...workloads],
  asOld(health, t) {
    const chains = health.chains.map(chain => oldChain(chain, t));
    const { verdict, headline } =
      health.verdict === 'healthy' ? chains[0].diagnosis : health;
    const workloads = health.workloads.map(row => oldSummary(row, t));
    return { ...health, verdict, headline, chains, workloads };
  },
};

export const CLUSTER_HEALTH: AnswerKind<ClusterHealth> = {
  // Under Nova, the rows are read from other clusters.
  readingsOf: health => [health, ...health.operators, ...health.workloads],
  asOld: (health, t) => ({
    ...health,
    stale: health.observedAt !== undefined,
    operators: health.operators.map(row => oldSummary(row, t)),
    workloads: health.workloads.map(row => oldSummary(row, t)),
  }),
};

export const PROGRESS: AnswerKind<PullRequestProgress> = {
  readingsOf: ({ subjects }) => subjects.flatMap(row => row.health ?? []),
  asOld: (progress, t) => ({
    ...progress,
    subjects: progress.subjects.map(row => ({
      ...row,
      health: row.health && oldSummary(row.health, t),
    })),
  }),
};

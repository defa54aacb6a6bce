import {
  Assessment,
  Chain,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { LRUCache } from 'lru-cache';
import { instanceOf, TracedChain } from './chainsOf';

const DAY_MS = 24 * 60 * 60 * 1000;

function aged<T extends Assessment>(assessment: T): T {
  return assessment.verdict === 'healthy'
    ? {
        ...assessment,
        verdict: 'unknown',
        reason: 'It was healthy when last read.',
      }
    : assessment;
}

function asStale(old: Chain, now: Chain): Chain {
  const { name } = old.subject;
  const { verdict } = old.diagnosis;
  return {
    ...old,
    state: 'unreachable',
    stale: true,
    diagnosis: {
      ...now.diagnosis,
      ...(verdict !== 'unknown' && {
        headline: `The cluster cannot be reached, and ${name} was ${verdict} when last read.`,
      }),
    },
    links: old.links.map(link => ({
      ...aged(link),
      objects: link.objects.map(aged),
    })),
  };
}

/** The last chain that was read, to show with its age while a cluster is down. */
export class LastSeen {
  readonly #chains = new LRUCache<string, Chain>({ max: 10_000, ttl: DAY_MS });

  /** `audience` keeps what one user's token read from all others. */
  reconcile(audience: string, { subject, chain }: TracedChain): Chain {
    const { kubernetesCluster, state } = chain;
    const key = JSON.stringify([
      audience,
      kubernetesCluster,
      instanceOf(subject),
      chain.subject,
    ]);
    if (state === 'read' || state === 'not-applied') {
      // A cluster that stopped in the middle of a read must not replace what it said before.
      if (chain.diagnosis.cause !== 'not-read') {
        this.#chains.set(key, chain);
      }
      return chain;
    }
    const old = state === 'unreachable' && this.#chains.get(key);
    return old ? asStale(old, chain) : chain;
  }
}

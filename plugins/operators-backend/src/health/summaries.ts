import {
  Chain,
  compareVerdicts,
  EntityHealth,
  HealthSummary,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { takeWhile } from 'lodash';

export function summaryOf({
  links: _links,
  details: _details,
  ...summary
}: Chain): HealthSummary {
  return summary;
}

/** A card is polled by each of its viewers, so its answer stays below 50 KB. */
const CARD_BYTES = 48_000;
const FEWEST_ROWS = 5;

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

const withoutObjects = (chain: Chain): Chain => ({
  ...chain,
  links: chain.links.map(link => ({ ...link, objects: [] })),
});

/**
 * Cuts an answer down for a card, which draws a link but not its objects. Every
 * chain stays, the worst of them whole, with as many workloads as then fit.
 */
export function fittingCard(health: EntityHealth): EntityHealth {
  if (bytesOf(health) <= CARD_BYTES) {
    return health;
  }
  const chains = health.chains.map((chain, index) =>
    index === 0 ? chain : withoutObjects(chain),
  );
  let bytes = bytesOf({ ...health, chains, workloads: [] });
  const workloads = takeWhile(health.workloads, (row, index) => {
    bytes += bytesOf(row);
    return index < FEWEST_ROWS || bytes <= CARD_BYTES;
  });
  return { ...health, chains, workloads };
}

export function worstFirst<T extends HealthSummary>(rows: T[]): T[] {
  return [...rows].sort(
    (a, b) =>
      compareVerdicts(a.diagnosis.verdict, b.diagnosis.verdict) ||
      a.subject.name.localeCompare(b.subject.name) ||
      a.cluster.localeCompare(b.cluster),
  );
}

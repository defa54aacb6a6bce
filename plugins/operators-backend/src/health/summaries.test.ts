import { times } from 'lodash';
import { fittingCard } from './summaries';

const text = (length: number) => 'x'.repeat(length);
const healthOf = (clusters: number, workloads: number): any => ({
  chains: times(clusters, () => ({
    links: [{ reason: text(1000), objects: [text(2000)] }],
  })),
  workloads: times(workloads, n => `${n}`.padEnd(400)),
});

it('leaves a short answer whole', () => {
  expect(fittingCard(healthOf(3, 30))).toEqual(healthOf(3, 30));
});

it('fits many clusters and workloads on a card, with the worst chain whole', () => {
  const health = healthOf(20, 2000);
  const card = fittingCard(health);
  expect(JSON.stringify(card).length).toBeLessThan(50_000);
  expect(card.chains).toEqual([
    health.chains[0],
    ...times(19, () => ({ links: [{ reason: text(1000), objects: [] }] })),
  ]);
  expect(card.workloads).toEqual(health.workloads.slice(0, 62));
});

it('drops no chain, and never all workloads', () => {
  const card = fittingCard(healthOf(100, 2000));
  expect(card.chains).toHaveLength(100);
  expect(card.workloads).toHaveLength(5);
});

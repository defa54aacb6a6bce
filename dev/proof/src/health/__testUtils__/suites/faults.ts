import { waitFor } from '@internal/sandbox';
import { range } from 'lodash';
import { ORDERS } from '../entities';
import { rowOf } from '../readChain';
import { world } from '../world';

describe('faults', () => {
  it.each([
    ['refusing', 'refuse', /socket hang up|ECONNRESET/],
    ['throttling', 'throttle', /throttling/],
    ['hung', 'hang', /did not answer within 3 s/],
  ] as const)(
    'a %s cluster spoils its own row, shows old data as old, and comes back',
    async (cluster, fault, message) => {
      const replica = await world.replica({ timeoutSeconds: 3 });
      const ask = () =>
        world.health(`component/default/on-${cluster}`, {}, replica);
      const before = await waitFor('a first answer', async () => {
        const answer = await ask();
        return answer.verdict === 'healthy' && rowOf(answer, cluster);
      });
      world.tap.faults[cluster] = fault;
      const during = await ask();
      expect(rowOf(during, 'dev').diagnosis.verdict).toBe('healthy');
      const row = rowOf(during, cluster);
      expect(row).toMatchObject({
        state: 'unreachable',
        stale: true,
        observedAt: before.observedAt,
        diagnosis: {
          verdict: 'unknown',
          message: expect.stringMatching(message),
        },
      });
      expect(JSON.stringify(row.links)).not.toContain('"healthy"');

      world.tap.requests.length = 0;
      await waitFor('a probe', async () => {
        await Promise.all(range(5).map(ask));
        return world.tap.asked(cluster).length > 0;
      });
      expect(world.tap.asked(cluster)).toEqual(['/version']);

      world.tap.faults = {};
      await waitFor(
        'the cluster to be read again',
        async () => (await ask()).verdict === 'healthy',
      );
    },
  );

  it.each([
    ['locked', 'forbidden'],
    ['unheard-of', 'not-configured'],
  ])('the cluster %s is %s, and not green', async (cluster, state) => {
    const answer = await world.health(`component/default/on-${cluster}`);
    expect(answer.verdict).toBe('unknown');
    expect(rowOf(answer, cluster)).toMatchObject({
      state,
      diagnosis: { verdict: 'unknown' },
    });
  });

  it('serves 100 viewers with the requests of one', async () => {
    const replica = await world.replica({ refreshSeconds: 600 });
    await world.health(ORDERS);
    const forOne = world.tap.asked().length;
    world.tap.requests.length = 0;
    const answers = await Promise.all(
      range(100).map(n =>
        world.health(ORDERS, { user: `viewer-${n}` }, replica),
      ),
    );
    expect(answers.every(({ verdict }) => verdict === 'healthy')).toBe(true);
    expect(world.tap.asked()).toHaveLength(forOne);
  });
});

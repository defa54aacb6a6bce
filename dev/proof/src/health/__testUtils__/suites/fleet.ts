import { setTimeout as sleep } from 'node:timers/promises';
import { pod, withStatus } from '../objects';
import { world } from '../world';

describe('the fleet', () => {
  const fleet = async (path = '', options?) =>
    (await world.backend.call(`/operators/health/fleet${path}`, options)).body;

  it('shows versions and skew without asking a cluster', async () => {
    const { operators } = await fleet();
    const zalando = operators.find(({ name }) => name === 'zalando-postgres');
    expect(zalando.skew).toBe(true);
    expect(zalando.installs.filter(({ behind }) => behind)).toMatchObject([
      { cluster: 'edge', version: '1.14.0', behind: true },
    ]);
    expect(world.tap.asked()).toEqual([]);
  });

  it("tells on an operator's card which cluster is behind", async () => {
    const { headline, installs } = await world.health(
      'resource/default/zalando-postgres_operator',
    );
    expect(headline).toMatch(/ It is behind on edge \(1\.14\.0\): another/);
    expect(installs).toContainEqual({
      cluster: 'edge',
      version: '1.14.0',
      behind: true,
      newerVersion: expect.any(String),
    });
  });

  it('puts the unhealthy first, and shows a user only their own', async () => {
    await world.change([
      withStatus(world.live.orders.resource, {
        PostgresClusterStatus: 'SyncFailed',
      }),
    ]);
    await sleep(100);
    const rows = ({ workloads }) =>
      workloads.map(
        ({ subject, diagnosis }) => `${subject.name} ${diagnosis.verdict}`,
      );
    const all = await fleet('/dev');
    expect(rows(all)).toEqual([
      'orders-db degraded',
      'events healthy',
      'ledger healthy',
    ]);
    expect(all.operators.map(({ diagnosis }) => diagnosis.verdict)).toEqual(
      Array(4).fill('healthy'),
    );
    const own = await fleet('/dev', { user: 'payments' });
    expect([rows(own), own.operators]).toEqual([['ledger healthy'], []]);
    expect((await fleet('', { user: 'payments' })).clusters).toMatchObject([
      { name: 'dev' },
    ]);
  });

  it('reads 40 workloads in as few requests as one', async () => {
    await world.change([
      pod('team-7/db-7-0', {
        application: 'spilo',
        'cluster-name': 'db-7',
        'spilo-role': 'master',
      }),
    ]);
    const { workloads } = await fleet('/big');
    expect(workloads).toHaveLength(40);
    expect(
      workloads.filter(({ diagnosis }) => diagnosis.verdict === 'healthy'),
    ).toMatchObject([{ subject: { name: 'db-7' } }]);
    const asked = world.tap.asked('big');
    expect(asked.length).toBeLessThanOrEqual(10);
    expect(asked.join()).not.toContain('/namespaces/team-');
  });
});

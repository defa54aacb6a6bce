import { mockServices, TestDatabases } from '@backstage/backend-test-utils';
import { migratedClient } from '../migratedClient';
import { HealthyOperators } from './HealthyOperators';
import { standingOf } from './standingOf';

const databases = TestDatabases.create({ ids: ['SQLITE_3'] });
const MINUTE = 60_000;

const row = (subject, verdict) => ({ subject, diagnosis: { verdict } });

it('counts only unbroken health, of the operator and its workloads, at one version', async () => {
  const knex = await databases.init('SQLITE_3');
  const clock = new HealthyOperators(
    await migratedClient(mockServices.database({ knex })),
  );
  const now = jest.spyOn(Date, 'now');
  const minutesAt = async (
    minute,
    { workload = 'healthy', version = '1.0.0', running = version }: any = {},
  ) => {
    now.mockReturnValue(1_800_000_000_000 + minute * MINUTE);
    const health: any = {
      operators: [
        { ...row({ name: 'db' }, 'healthy'), runningVersion: running },
      ],
      workloads: [
        row({ operator: 'db' }, workload),
        row({ operator: 'other' }, 'degraded'),
      ],
    };
    const { healthyMs } = await standingOf(
      clock,
      { name: 'dev' } as any,
      { name: 'db', version, recipe: {} } as any,
      health,
    );
    return healthyMs === undefined ? undefined : healthyMs / MINUTE;
  };

  expect(await minutesAt(0)).toBe(0);
  expect(await minutesAt(5, { workload: 'progressing' })).toBeUndefined();
  expect(await minutesAt(10)).toBe(10);
  expect(await minutesAt(11, { workload: 'degraded' })).toBeUndefined();
  expect(await minutesAt(12)).toBe(0);
  expect(await minutesAt(40)).toBe(0);
  expect(
    await minutesAt(41, { version: '1.1.0', running: '1.0.0' }),
  ).toBeUndefined();
  expect(await minutesAt(42, { version: '1.1.0' })).toBe(0);
  expect(await minutesAt(43, { version: '1.1.0' })).toBe(1);
}, 60_000);

it.each([
  ['healthy', false, false],
  ['progressing', false, true],
  ['healthy', true, true],
])(
  'with no recipe, a chart that is numbered apart and %s (pinned: %s) is moving: %s',
  async (verdict, isPinned, isMoving) => {
    const own = { ...row({ name: 'db' }, verdict), runningVersion: '7.0.0' };
    expect(
      await standingOf(
        { seeHealthy: async () => MINUTE } as any,
        { name: 'dev', isPinned } as any,
        { name: 'db', version: '0.3.0' } as any,
        { operators: [own], workloads: [] } as any,
      ),
    ).toMatchObject({ isMoving, healthyMs: isMoving ? undefined : MINUTE });
  },
);

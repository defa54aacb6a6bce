import { notifyOwners } from './notifyOwners';

const row = (verdict: string, rest = {}) => ({
  subject: { type: 'operator', name: 'gears', entityRef: 'resource:a/gears' },
  cluster: 'dev',
  diagnosis: { verdict },
  ...rest,
});

/** The titles that are sent, given a cluster's answer in each round. */
async function titlesOver(...answers: object[]) {
  const titles: string[] = [];
  const degraded = new Map<string, object>();
  for (const answer of answers) {
    await notifyOwners({
      health: {
        fleet: async () => ({ clusters: [{ name: 'dev' }] }),
        cluster: async () => ({ workloads: [], ...answer }),
      },
      notifications: {
        send: async ({ payload }) => titles.push(payload.title),
      },
      notified: {
        degraded: async () => [...degraded.values()],
        async change(key, verdict, tell) {
          await tell(1);
          if (verdict === 'degraded') degraded.set(key.cluster, key);
          else degraded.delete(key.cluster);
        },
      },
      signal: new AbortController().signal,
    } as any);
  }
  return titles;
}

const broken = { operators: [row('degraded')] };
const mended = { operators: [row('healthy')] };
const TOLD = ['gears is degraded on dev', 'gears has recovered on dev'];

it('tells of the worse of two installs, once', async () => {
  const both = { operators: [row('degraded'), row('healthy')] };
  expect(await titlesOver(both, both, both, mended)).toEqual(TOLD);
});

it('ends an alarm on a Nova control plane once the subject runs elsewhere', async () => {
  const placed = {
    operators: [row('healthy', { cluster: 'east', placedBy: 'dev' })],
  };
  expect(await titlesOver(broken, placed, placed)).toEqual(TOLD);
});

it('tells of no recovery while nothing can be compared with Git', async () => {
  const gitReadAt = '2026-01-01T00:00:00Z';
  expect(
    await titlesOver(
      { ...broken, gitReadAt },
      { ...mended, gitReadAt },
      broken,
      mended,
    ),
  ).toEqual(TOLD);
});

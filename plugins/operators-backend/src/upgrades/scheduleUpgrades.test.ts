import { mockServices } from '@backstage/backend-test-utils';
import { proposeStep } from './proposeStep';
import { scheduleUpgrades } from './scheduleUpgrades';

jest.mock('./proposeStep');

const drive = { name: 'drive', method: 'helm', version: '1.0.0' };

/** Runs a round along `dev` and `prod`, and gives the clusters that it tried. */
async function triedWith(onDev: object): Promise<string[]> {
  const clusters = Object.entries({
    dev: onDev,
    prod: { operators: [drive] },
  }).map(([name, inventory]) => ({
    name,
    faults: [],
    inventory: { operators: [], otherInstalls: [], ...inventory },
    repository: { settings: {}, snapshot: {} },
  }));
  const context: any = {
    auth: mockServices.auth(),
    logger: mockServices.logger.mock(),
    fleet: { clusters: async () => ({ clusters }) },
    health: { cluster: async () => ({ operators: [], workloads: [] }) },
    chartIndexes: { read: async () => [{ version: '1.0.1' }] },
    git: { openPullRequests: async () => [] },
  };
  const proposed = jest.mocked(proposeStep).mockClear();
  await scheduleUpgrades([{ clusters: ['dev', 'prod'], healthyForMs: 1000 }], {
    context,
    clock: {} as any,
    scheduler: {
      scheduleTask: ({ fn }) => fn(new AbortController().signal),
    } as any,
  });
  return proposed.mock.calls.map(([, , step]) => step.target.cluster.name);
}

it('starts on the first cluster that has the operator', async () => {
  expect(await triedWith({})).toEqual(['prod']);
});

it('passes over no cluster that has not yet shown its chart to be an operator', async () => {
  const otherInstalls = [drive, { ...drive, name: 'shop' }];
  expect(await triedWith({ otherInstalls })).toEqual(['dev']);
});

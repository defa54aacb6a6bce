import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { entityHealth } from './entityHealth';
import { Sightings } from './Sightings';

const entity = {
  kind: 'Resource',
  metadata: {
    name: 'gears_operator',
    annotations: {
      [ANNOTATIONS.operator]: 'gears',
      [ANNOTATIONS.clusters]: 'dev,prod',
    },
  },
};

/** A cluster with one install of the operator for each verdict. */
const clusterOf = (name: string, ...verdicts: string[]) => ({
  name,
  kubernetesCluster: name,
  faults: [],
  refreshInventory: async () => {},
  inventory: {
    operators: verdicts.map(verdict => ({ name: 'gears', verdict })),
    outsideOperators: [],
    workloads: [],
  },
});

async function read({ destination, find }) {
  const found = find();
  const chains = found.subjects.map(subject => ({
    subject,
    chain: {
      subject: { type: 'operator', name: 'gears' },
      cluster: destination.name,
      kubernetesCluster: destination.name,
      state: 'read',
      diagnosis: { verdict: subject.operator.verdict, headline: 'It is so.' },
    },
  }));
  return { found, chains };
}

const healthOf = (clusters: object[], failures: object[] = []) =>
  entityHealth(
    {
      access: { requireEntity: async () => entity, readable: async () => [] },
      fleet: { clusters: async () => ({ clusters, failures }) },
      kubernetes: { clusters: async () => [] },
      chains: { read },
      chartIndexes: { known: () => [] },
      settings: {},
      sightings: new Sightings(),
    } as any,
    { entityRef: 'resource:default/gears_operator' },
    {} as any,
  );

it('shows the worse of two installs on a cluster', async () => {
  const health = await healthOf([clusterOf('dev', 'healthy', 'degraded')]);
  expect(health.verdict).toBe('degraded');
  expect(health.chains).toHaveLength(1);
});

describe('while a repository cannot be read', () => {
  const failures = [{ url: 'https://git.example.com/a', message: 'Down.' }];
  const unknownOn = (clusters: string) =>
    `The health of gears on ${clusters} is unknown, because Git could not be read.`;

  it.each([
    [[], 'unknown', unknownOn('dev and prod')],
    [[clusterOf('dev', 'healthy')], 'unknown', unknownOn('prod')],
    [[clusterOf('dev', 'degraded')], 'degraded', 'It is so.'],
    [[clusterOf('dev', 'healthy'), clusterOf('prod')], 'healthy', 'It is so.'],
  ])(
    'vouches for no operator on its clusters: %#',
    async (clusters, verdict, headline) => {
      expect(await healthOf(clusters, failures)).toMatchObject({
        verdict,
        headline,
      });
    },
  );
});

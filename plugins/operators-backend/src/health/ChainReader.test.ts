import { Recipes } from '@operator-onboarding/backstage-plugin-operators-core';
import { manifest } from '@operator-onboarding/backstage-plugin-operators-core/testUtils';
import { ChainReader } from './ChainReader';

const deployment = manifest('apps/v1', 'Deployment', 'ops/gears', {
  status: { replicas: 1, updatedReplicas: 1, availableReplicas: 1 },
});
const denial = manifest('v1', 'Event', 'ops/denial', {
  involvedObject: { kind: 'Deployment', name: 'gears' },
  message: 'It cannot list resource "widgets".',
  lastTimestamp: new Date().toISOString(),
});
const cluster: any = {
  name: 'dev',
  kubernetesCluster: 'dev',
  cluster: { settings: {} },
  repository: { snapshot: { commit: 'a' } },
};
const subjects: any = [
  {
    type: 'operator',
    operator: { name: 'gears', namespace: 'ops', deployments: ['gears'] },
  },
];

it("reuses a cluster's rows only if all of their evidence was read", async () => {
  let events: object = { status: 'unreachable', message: 'It timed out.' };
  const recipes = new Recipes([]);
  const reader = new ChainReader({
    fleet: { recipes: async () => recipes },
    kubernetes: {
      audience: async () => 'all',
      read: async (_, { kind }) =>
        kind.kind === 'Event' ? events : { status: 'ok', value: [deployment] },
    },
    settings: {
      rules: [],
      refreshSeconds: 600,
      timeoutMs: 60_000,
      arrivalSeconds: 600,
    },
  } as any);
  const read = () => reader.readDeclared(cluster, subjects, {});
  await read();

  events = { status: 'ok', value: [denial] };
  const rows = await read();
  expect(rows[0].chain.diagnosis.cause).toBe('rbac-forbidden');
  expect(await read()).toBe(rows);
});

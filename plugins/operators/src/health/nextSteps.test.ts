import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { nextSteps } from './nextSteps';

const preset = 'cloudnative-pg/database';
const ref = {
  group: 'postgresql.cnpg.io',
  kind: 'Cluster',
  namespace: 'shop',
  name: 'db',
};
const health: any = {
  chains: [{ subject: { entityRef: 'resource:default/db', ref } }],
};

function restoreOf(type: string) {
  const annotations = {
    [ANNOTATIONS.preset]: preset,
    [ANNOTATIONS.clusters]: 'dev,prod',
  };
  const entity = {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: { name: 'db', annotations },
    spec: { type, owner: 'group:default/shop' },
  };
  return nextSteps(entity, health).find(({ label }) => label === 'restore');
}

it.each([true, undefined])('offers to connect an app: %s', connectable => {
  const [{ subject }] = health.chains;
  const steps = nextSteps(
    { apiVersion: 'v1', kind: 'Resource', metadata: { name: 'db' } },
    { ...health, chains: [{ subject: { ...subject, connectable } }] },
  );
  expect(steps.find(({ label }) => label === 'connectApp')?.request).toEqual(
    connectable && { workload: 'Cluster.postgresql.cnpg.io/shop/db' },
  );
});

it('offers to restore a database beside itself, and nothing else', () => {
  expect(restoreOf('database')?.request).toEqual({
    preset,
    clusters: ['dev'],
    namespace: 'shop',
    name: 'db-restored',
    owner: 'group:default/shop',
    values: { restore: 'database', restoreFrom: 'db' },
  });
  expect(restoreOf('certificate')).toBeUndefined();
});

it('promotes from the one cluster that is ahead, and guesses no other', () => {
  const requestOf = (clusters: string, answer) =>
    nextSteps(
      {
        apiVersion: 'backstage.io/v1alpha1',
        kind: 'Resource',
        metadata: {
          name: 'db',
          annotations: { [ANNOTATIONS.clusters]: clusters },
        },
      },
      answer,
    ).find(({ label }) => label === 'promote')?.request;
  const workload = 'Cluster.postgresql.cnpg.io/shop/db';
  expect(requestOf('dev', health)).toEqual({ workload, from: 'dev' });
  expect(requestOf('dev,prod', health)).toEqual({ workload });
  expect(
    requestOf('prod,test', {
      chains: [{ subject: { entityRef: 'resource:default/db', name: 'keda' } }],
      installs: [
        { cluster: 'prod', behind: true },
        { cluster: 'test', behind: false },
      ],
    }),
  ).toEqual({ operator: 'keda', from: 'test' });
});

it('offers to upgrade an operator just where Git installs it', () => {
  const subject = { entityRef: 'resource:default/keda', name: 'keda' };
  const annotations = { [ANNOTATIONS.clusters]: 'dev,edge,prod' };
  const [upgrade] = nextSteps(
    {
      apiVersion: 'v1',
      kind: 'Resource',
      metadata: { name: 'keda', annotations },
    },
    {
      chains: [
        { cluster: 'edge', subject: { ...subject, outsideGit: true } },
        { cluster: 'dev', subject },
        { cluster: 'prod', subject },
      ],
    } as any,
  );
  expect(upgrade?.request).toEqual({
    operator: 'keda',
    clusters: ['dev', 'prod'],
  });
});

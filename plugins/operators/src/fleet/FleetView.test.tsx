import { kubernetesAuthProvidersApiRef } from '@backstage/plugin-kubernetes-react';
import {
  Chain,
  ClusterHealth,
  FleetOverview,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { fireEvent, screen, within } from '@testing-library/react';
import { range } from 'lodash';
import {
  brokenChain,
  DATABASE,
  healthyChain,
  unreadChain,
} from '../health/__testUtils__/answers';
import {
  never,
  pass,
  refusal,
  renderView,
} from '../health/__testUtils__/renderView';
import { FleetView } from './FleetView';

const overviewOf = (names: string[]): FleetOverview => ({
  clusters: names.map(name => ({ name, kubernetesCluster: name })),
  operators: [
    {
      name: 'strimzi',
      title: 'Strimzi',
      entityRef: 'resource:default/strimzi_operator',
      skew: true,
      installs: [
        { cluster: 'dev', version: '1.2.0', behind: false },
        {
          cluster: 'prod',
          version: '0.50.0',
          behind: true,
          newerVersion: '1.3.0',
        },
      ],
    },
  ],
  problems: [],
  refreshSeconds: 10,
});

function clusterOf(cluster: string, workloads: Chain[] = []): ClusterHealth {
  const subject = { type: 'operator' as const, name: 'strimzi' };
  const operator = healthyChain({ cluster, subject });
  return {
    ...operator,
    operators: [{ ...operator, runningVersion: 'v1.2.0' }],
    workloads,
  };
}

async function show(
  clusters: Record<string, () => unknown>,
  problems = [],
  apis = [],
) {
  const overview = { ...overviewOf(Object.keys(clusters)), problems };
  const backend = jest.fn(
    ({ path }) =>
      ({ '/health/fleet': overview, '/audit': { findings: [], omitted: 0 } })[
        path
      ] ?? clusters[path.split('/').pop()](),
  );
  await renderView(<FleetView />, backend, { apis });
  await pass(0);
  await pass(0);
  return backend;
}

const rows = (table: string) =>
  within(screen.getByLabelText(table, { selector: 'table' }))
    .getAllByRole('row')
    .map(row => [...row.children].map(cell => cell.textContent));
const headline = () => screen.getByRole('status').textContent;

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('shows each cluster as it answers', async () => {
  const later = () =>
    new Promise(resolve => setTimeout(resolve, 3000, clusterOf('prod')));
  await show({ dev: () => clusterOf('dev'), prod: later, edge: never });
  expect(headline()).toBe('Waiting for 2 clusters.');
  await pass(3);
  expect(headline()).toBe('Waiting for 1 cluster.');
  expect(rows('Operators by cluster')).toEqual([
    ['Cluster', 'StrimziVersions differ'],
    ['dev', 'Version 1.2.0 Healthy'],
    ['prod', 'Version 0.50.0 (runs v1.2.0) Behind 1.3.0 is out Healthy'],
    ['edgeWaiting for an answer', 'Not installed'],
  ]);
});

it("withdraws one cluster's green when its route fails", async () => {
  const prod = jest
    .fn<unknown, []>(() => refusal(500, 'It broke'))
    .mockImplementationOnce(() => clusterOf('prod'));
  await show({ dev: () => clusterOf('dev'), prod });
  expect(headline()).toBe('Every operator and workload is healthy.');
  await pass(10);
  expect(headline()).toBe('1 cluster cannot be read.');
  expect(rows('Operators by cluster').slice(1)).toEqual([
    ['dev', 'Version 1.2.0 Healthy'],
    [
      'prodIt brokeOld data, read 10 seconds ago',
      expect.stringMatching(/Unknown$/),
    ],
  ]);
});

it('puts the broken one of 2,000 workloads first, and keeps the page', async () => {
  const clusters = range(20).map(c => {
    const cluster = `c${c}`;
    const workloads = range(100).map(w => {
      const chainOf = c === 19 && w === 0 ? brokenChain : healthyChain;
      return chainOf({ cluster }, { ...DATABASE, name: `db-${c}-${w}` });
    });
    return [cluster, () => clusterOf(cluster, workloads)];
  });
  const backend = await show(Object.fromEntries(clusters));
  expect(backend).toHaveBeenCalledTimes(22);
  expect(headline()).toBe('1 workload is broken.');
  expect(
    screen
      .getAllByRole('definition')
      .map(dd => [dd.previousSibling.textContent, dd.textContent]),
  ).toEqual([
    ['Workloads', 'Degraded: 1Healthy: 1999'],
    ['Operators', 'Healthy: 20'],
  ]);
  expect(rows('Workloads')).toHaveLength(11);
  expect(rows('Workloads')[1].slice(1, 3)).toEqual(['c19', 'Degraded']);

  fireEvent.click(screen.getByLabelText(/next/i));
  await pass(10);
  expect(screen.getByText('11 to 20 of 2000')).toBeVisible();

  fireEvent.change(screen.getByPlaceholderText('Search workloads'), {
    target: { value: 'C7 db-7-42' },
  });
  expect(rows('Workloads').slice(1)).toEqual([
    ['db-7-42postgresql · orders', 'c7', 'Healthy', ''],
  ]);
});

it('says in words why an operator is broken', async () => {
  const subject = { type: 'operator' as const, name: 'strimzi' };
  const operator = brokenChain({ subject }, { ...DATABASE, name: 'strimzi' });
  await show({ dev: () => ({ ...clusterOf('dev'), operators: [operator] }) });
  expect(headline()).toBe('1 operator is broken.');
  expect(
    screen.getByText('strimzi is degraded: its pod keeps crashing.'),
  ).toBeVisible();
});

it('does not call a fleet healthy while a repository is unread', async () => {
  await show({ dev: () => clusterOf('dev') }, ['No answer.']);
  expect(headline()).toMatch(/part of Git could not be/);
});

it('does not call a fleet empty that Git did not show', async () => {
  await renderView(<FleetView />, () => ({
    ...overviewOf([]),
    problems: ['No answer.'],
  }));
  await pass(0);
  expect(headline()).toMatch(/because Git could not be read/);
});

it('says what to do with an empty fleet', async () => {
  await show({});
  expect(headline()).toBe('No operator or workload is deployed yet.');
});

it('does not clear Git of faults while a repository is unread', async () => {
  await show({ dev: () => clusterOf('dev') }, ['No answer.']);
  expect(screen.getByText(/no fault.* could be read/)).toBeVisible();
});

it('signs in for a cluster that Nova placed something on', async () => {
  const placed = unreadChain({
    cluster: 'east',
    placedBy: 'dev',
    state: 'needs-token',
    authProvider: 'google',
  });
  const getCredentials = async () => ({ token: 'mine' });
  const backend = await show(
    { dev: () => clusterOf('dev', [placed]) },
    [],
    [[kubernetesAuthProvidersApiRef, { getCredentials }]],
  );
  expect(backend).toHaveBeenCalledWith({
    path: '/health/fleet/dev',
    body: { clusterTokens: { google: 'mine' } },
  });
});

it("does not pair one install's version with what another runs", async () => {
  const dev = clusterOf('dev');
  Object.assign(dev.operators[0], {
    gitVersion: '1.3.0',
    runningVersion: '1.3.0',
  });
  await show({ dev: () => dev });
  expect(rows('Operators by cluster')[1]).toEqual([
    'dev',
    'Version 1.2.0 Healthy',
  ]);
});

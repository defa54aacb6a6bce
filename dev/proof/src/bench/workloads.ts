import { startGithub } from '@internal/sandbox';
import {
  ANNOTATIONS,
  ClusterHealth,
  operatorEntityName,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { partition } from 'lodash';
import { requireThat, Row, showCpu } from './figures';
import { createFleet } from './world/createFleet';
import {
  appNames,
  clusterNames,
  databaseEntityName,
  databaseRequest,
} from './world/fleetFiles';
import { forkBackend, ForkedBackend } from './world/forkBackend';
import { clusterConfig, markApplied, startCluster } from './world/startCluster';

const CLUSTERS = clusterNames(20);
const APPS = 100;
const OPERATOR = operatorEntityName('zalando-postgres');

async function loadPage({ ask }: ForkedBackend): Promise<void> {
  await ask('call', '/operators/health/fleet');
  const rows: ClusterHealth[] = await Promise.all(
    CLUSTERS.map(name => ask('call', `/operators/health/fleet/${name}`)),
  );
  const [well, unwell] = partition(
    rows.flatMap(row => row.workloads),
    ({ diagnosis }) => diagnosis.verdict === 'healthy',
  );
  requireThat(well.length === APPS * CLUSTERS.length, 'all healthy', unwell);
}

export const workloads: Row = async report => {
  const [github, server] = await Promise.all([
    startGithub(),
    startCluster(APPS),
  ]);
  const size = { clusters: CLUSTERS.length, apps: APPS };
  const repository = await createFleet(github, size);
  await markApplied(server, await repository.head());
  const backend = await forkBackend(
    {
      integration: github.integration,
      repository: repository.url,
      clusters: CLUSTERS.map(name => clusterConfig(name, server)),
      health: { refreshSeconds: 600, timeoutSeconds: 60 },
    },
    [
      {
        name: OPERATOR,
        annotations: { [ANNOTATIONS.operator]: 'zalando-postgres' },
      },
      ...appNames(APPS).map(app => ({ name: databaseEntityName(app) })),
    ],
  );
  try {
    await backend.ask('freshPreview', [databaseRequest('orders', ['c0'])]);
    const first = await backend.measure(() => loadPage(backend));
    const cached = await backend.measure(() => loadPage(backend));
    const path = `/operators/health/entities/resource/default/${OPERATOR}`;
    const card = await backend.measure(() => backend.ask('call', path));
    const { workloadCount, workloads: listed } = card.result;
    requireThat(workloadCount === 2000, '2,000 workloads', card.result);
    report([
      {
        name: 'Fleet page, cached',
        value: Math.round(cached.ms),
        unit: ' ms',
        atMost: 1000,
        basis: showCpu(cached),
      },
      {
        name: "An operator's card",
        value: JSON.stringify(card.result).length / 1000,
        unit: ' KB',
        atMost: 50,
        basis: `with ${listed.length} of its workloads`,
      },
      ...Object.entries({
        'first page': first,
        'cached page': cached,
        card,
      }).map(([name, { blockMs }]) => ({
        name: `Longest block, ${name}`,
        value: Math.round(blockMs),
        unit: ' ms',
        atMost: 100,
      })),
    ]);
  } finally {
    await Promise.all([backend.stop(), github.stop(), server.stop()]);
  }
};

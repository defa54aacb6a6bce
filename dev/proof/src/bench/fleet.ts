import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import {
  ApiServer,
  Github,
  startFaultProxy,
  startGithub,
} from '@internal/sandbox';
import {
  ClusterHealth,
  operatorEntityName,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { requireThat, Row, timed } from './figures';
import { createFleet } from './world/createFleet';
import { appNames, clusterNames, databaseEntityName } from './world/fleetFiles';
import { startBackend } from './world/startBackend';
import { clusterConfig, markApplied, startCluster } from './world/startCluster';

const CLUSTERS = clusterNames(20);
const [FEW, MANY] = [10, 100];
const SLOW_CLUSTER_MS = 3000;

function catalogOf(apps: number) {
  const names = appNames(apps).map(databaseEntityName);
  const entities = [...names, operatorEntityName('zalando-postgres')].map(
    name => ({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Resource',
      metadata: { name },
    }),
  );
  return catalogServiceMock.factory({ entities });
}

/** Asks as the fleet page does. One API server plays every cluster, the first of them slowly. */
async function loadPage(github: Github, server: ApiServer, apps: number) {
  const repository = await createFleet(github, { clusters: 20, apps });
  await markApplied(server, await repository.head());
  const slow = await startFaultProxy(server.url, server.caData);
  const quick = await startFaultProxy(server.url, server.caData);
  slow.latency = SLOW_CLUSTER_MS;
  const backend = await startBackend(
    {
      integration: github.integration,
      repository: repository.url,
      clusters: CLUSTERS.map((name, index) =>
        clusterConfig(name, { ...server, url: (index ? quick : slow).url }),
      ),
      health: { timeoutSeconds: 30 },
    },
    [catalogOf(apps)],
  );
  const answered: string[] = [];
  const ask = async (name: string) => {
    const { workloads }: ClusterHealth = await backend.call(
      `/operators/health/fleet/${name}`,
    );
    const well = workloads.filter(one => one.diagnosis.verdict === 'healthy');
    requireThat(well.length === apps, `${apps} healthy workloads`, workloads);
    answered.push(name);
  };
  try {
    await backend.call('/operators/health/fleet');
    const rows = await Promise.all(
      CLUSTERS.map(name => timed(() => ask(name))),
    );
    return {
      requests: slow.requests.length + quick.requests.length,
      beforeTheSlow: answered.indexOf(CLUSTERS[0]),
      othersMs: Math.max(...rows.slice(1).map(({ ms }) => ms)),
    };
  } finally {
    await Promise.all([backend.stop(), slow.stop(), quick.stop()]);
  }
}

export const fleet: Row = async report => {
  const [github, server] = await Promise.all([
    startGithub(),
    startCluster(MANY),
  ]);
  try {
    const few = await loadPage(github, server, FEW);
    const many = await loadPage(github, server, MANY);
    report([
      {
        name: `Requests for ${MANY * CLUSTERS.length} workloads, to those for ${FEW * CLUSTERS.length}`,
        value: many.requests / few.requests,
        unit: 'x',
        atMost: 1,
        basis: `${many.requests} to ${few.requests}, on ${CLUSTERS.length} clusters`,
      },
      {
        name: 'Clusters that answer before a slow one',
        value: many.beforeTheSlow,
        atLeast: CLUSTERS.length - 1,
        basis: `the last of them after ${Math.round(many.othersMs)} ms`,
      },
    ]);
  } finally {
    await Promise.all([github.stop(), server.stop()]);
  }
};

import { GithubRepository, startGithub } from '@internal/sandbox';
import { times, uniqueId } from 'lodash';
import { median, Report, requireThat, Row, showCpu } from './figures';
import { createFleet } from './world/createFleet';
import {
  clusterNames,
  databaseRequest,
  entryPointOf,
} from './world/fleetFiles';
import { forkBackend, ForkedBackend } from './world/forkBackend';
import { clusterConfig, startCluster } from './world/startCluster';

const FIFTY = clusterNames(50);
const APPS = { '5,000': 13, '50,000': 142 };

interface World {
  backend: ForkedBackend;
  repository: GithubRepository;
}

function rowAt(
  files: keyof typeof APPS,
  measure: (world: World, report: Report) => Promise<void>,
): Row {
  return async report => {
    const [github, server] = await Promise.all([
      startGithub(),
      startCluster(0),
    ]);
    try {
      const size = { clusters: FIFTY.length, apps: APPS[files] };
      const repository = await createFleet(github, size);
      const backend = await forkBackend({
        integration: github.integration,
        repository: repository.url,
        clusters: FIFTY.map(name => clusterConfig(name, server)),
      });
      await measure({ backend, repository }, report).finally(backend.stop);
    } finally {
      await Promise.all([github.stop(), server.stop()]);
    }
  };
}

async function preview({ backend }: World, clusters: string[], count = 1) {
  const requests = times(count, () =>
    databaseRequest(uniqueId('orders'), clusters),
  );
  const { files, findings } = await backend.ask('freshPreview', requests);
  requireThat(files.length > 0, 'a plan', findings);
}

/** Changes one file that a cluster applies. */
function commit({ repository }: World) {
  return repository.commit({
    [`${entryPointOf('c1')}/services/app1/config.yaml`]: JSON.stringify({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: uniqueId('config') },
    }),
  });
}

async function blocks(world: World, report: Report): Promise<void> {
  const { backend } = world;
  const step = async (name: string, work: () => Promise<unknown>) => {
    const timing = await backend.measure(work);
    const value = Math.round(timing.blockMs);
    const basis = `${showCpu(timing)} in all`;
    report([
      {
        name: `Longest block, ${name}`,
        value,
        unit: ' ms',
        atMost: 100,
        basis,
      },
    ]);
  };
  // The Kubernetes plugin loads its client library on its first request, whoever sends that.
  const { blockMs } = await backend.measure(() =>
    backend.ask('call', '/kubernetes/proxy/version', {
      headers: { 'Backstage-Kubernetes-Cluster': 'c0' },
    }),
  );
  report([
    {
      name: "The stock Kubernetes plugin's first request",
      value: Math.round(blockMs),
      unit: ' ms',
    },
  ]);
  await step('first plan', () => preview(world, ['c0']));
  await commit(world);
  await step('plan after a commit', () => preview(world, ['c0']));
  await step('5 requests on 50 clusters', () => preview(world, FIFTY, 5));
  await step('cluster picker', () =>
    backend.ask('call', '/operators/clusters'),
  );
  await commit(world);
  await step('list for the catalog', () => backend.ask('deployed'));
  const value = Math.round((await backend.ask('probe')).peakMb);
  report([{ name: 'Peak memory', value, unit: ' MB', atMost: 1000 }]);
}

async function sixtyCommits(world: World, report: Report): Promise<void> {
  const { backend, repository } = world;
  const cold = await backend.measure(() => preview(world, ['c0']));
  const before = await backend.ask('residentMb');
  const samples = [];
  for (let count = 0; count < 60; count++) {
    await commit(world);
    const requests = [databaseRequest('orders', ['c0'])];
    const sample = await backend.measure(() =>
      backend.ask('freshPreview', requests),
    );
    const { commit: planned } = sample.result;
    requireThat(planned === (await repository.head()), 'the head', planned);
    samples.push(sample);
  }
  const cpuMs = median(samples.map(sample => sample.cpuMs));
  const after = await backend.ask('residentMb');
  report([
    {
      name: 'Plan after a commit of one file, to a cold plan',
      value: cpuMs / cold.cpuMs,
      unit: 'x',
      atMost: 0.1,
      basis: `${showCpu({ cpuMs })} to ${showCpu(cold)}`,
    },
    {
      name: 'Growth of memory over 60 commits',
      value: after - before,
      unit: ' MB',
      atMost: 100,
      basis: `from ${before} MB`,
    },
  ]);
}

export const stall = rowAt('5,000', blocks);
export const stallLarge = rowAt('50,000', blocks);
export const commits = rowAt('5,000', sixtyCommits);

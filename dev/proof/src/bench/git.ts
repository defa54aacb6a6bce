import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { ApiServer, Github, startGithub } from '@internal/sandbox';
import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { range } from 'lodash';
import { setTimeout } from 'node:timers/promises';
import {
  Figure,
  interleaved,
  medianTiming,
  requireThat,
  Row,
  showMs,
  timed,
} from './figures';
import { createFleet } from './world/createFleet';
import { clusterNames, databaseRequest, fleetFiles } from './world/fleetFiles';
import { importFiles } from './world/importFiles';
import { Backend, startBackend } from './world/startBackend';
import { clusterConfig, startCluster } from './world/startCluster';

const HEAD_LAPSES_MS = 5_500;
/** After this long, a card also has the other repositories read, in the background. */
const OTHER_HEADS_LAPSE_MS = 33_000;
const REPOSITORIES = 20;
const [VIEWERS, POLLS, POLL_SECONDS] = [10, 6, 10];

const DATABASE = {
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Resource',
  metadata: {
    name: 'db',
    annotations: {
      [ANNOTATIONS.resources]: 'postgresql.acid.zalan.do/app0/app0-db',
      [ANNOTATIONS.clusters]: 'c0',
    },
  },
};

async function card(backend: Backend) {
  const health = await backend.call(
    '/operators/health/entities/resource/default/db?details=true',
  );
  requireThat(health.verdict === 'healthy', 'a healthy card', health);
}

/** A repository for the one cluster `c<number>`. */
async function createRepository(github: Github, number: number) {
  const repository = await github.createRepository(`team-${number}`);
  const files = Object.entries(
    fleetFiles({ clusters: 1, apps: 1 }, repository.url),
  ).map(file =>
    file.map(text => text.replaceAll('overlays/c0', `overlays/c${number}`)),
  );
  await importFiles(repository, Object.fromEntries(files));
  return repository.url;
}

/** The median of several cards, each of which finds every repository due to be read. */
async function laterCards(backend: Backend) {
  const { cards } = await interleaved(3, {
    async cards() {
      await setTimeout(OTHER_HEADS_LAPSE_MS);
      return timed(() => card(backend));
    },
  });
  return medianTiming(cards);
}

async function manyRepositories(
  github: Github,
  server: ApiServer,
): Promise<Figure[]> {
  const { proxy, integration } = github;
  const [repository, ...otherRepositories] = await Promise.all(
    range(REPOSITORIES).map(number => createRepository(github, number)),
  );
  const backend = await startBackend(
    {
      integration,
      repository,
      otherRepositories,
      clusters: [clusterConfig('c0', server)],
    },
    [catalogServiceMock.factory({ entities: [DATABASE] })],
  );
  try {
    await backend.call('/operators/clusters');
    await card(backend);
    proxy.requests.length = 0;
    for (let poll = 0; poll < POLLS; poll++) {
      await setTimeout(POLL_SECONDS * 1000);
      await Promise.all(range(VIEWERS).map(() => card(backend)));
    }
    const all = proxy.requests.length;
    const counted = proxy.requests.filter(
      ({ status = 304 }) => status !== 304,
    ).length;

    const well = await laterCards(backend);
    proxy.fault = ({ path }) =>
      path.includes('/team-19') ? 'hang' : undefined;
    const hanging = await laterCards(backend);
    return [
      {
        name: 'Counted requests an hour',
        value: (counted * 3600) / (POLLS * POLL_SECONDS),
        atMost: 500,
        basis: `${counted} of ${all} in ${POLLS * POLL_SECONDS} s`,
      },
      {
        name: 'Delay of a card while another repository hangs',
        value: Math.round(hanging.ms - well.ms),
        unit: ' ms',
        atMost: 100,
        basis: `${showMs(hanging)}, and ${showMs(well)} before`,
      },
    ];
  } finally {
    proxy.fault = undefined;
    await backend.stop();
  }
}

async function oneFile(github: Github, server: ApiServer): Promise<Figure[]> {
  const { proxy, integration } = github;
  const size = { clusters: 50, apps: 13 };
  const repository = await createFleet(github, size);
  const backend = await startBackend({
    integration,
    repository: repository.url,
    clusters: clusterNames(50).map(name => clusterConfig(name, server)),
  });
  const preview = (commit: string) =>
    timed(async () => {
      const body = { requests: [databaseRequest('orders', ['c0'])] };
      const answer = await backend.call('/operators/preview', { body });
      requireThat(answer.commit === commit, 'a plan on the head', answer);
    });
  try {
    const cold = await preview(await repository.head());
    const [path, text] = Object.entries(fleetFiles(size, repository.url)).find(
      ([name]) => name.includes('overlays/c7/'),
    )!;
    const commit = await repository.commit({ [path]: `${text}# Changed\n` });
    await setTimeout(HEAD_LAPSES_MS);
    proxy.requests.length = 0;
    const next = await preview(commit);
    return [
      {
        name: 'Preview after a one-file commit, to a cold one',
        value: next.ms / cold.ms,
        unit: 'x',
        atMost: 0.1,
        basis: `${showMs(next)} to ${showMs(cold)}; ${proxy.requests.length} requests`,
      },
      {
        name: 'Archives downloaded for it',
        value: proxy.requests.filter(each => /tarball/.test(each.path)).length,
        atMost: 0,
      },
    ];
  } finally {
    await backend.stop();
  }
}

export const git: Row = async report => {
  const [github, server] = await Promise.all([startGithub(), startCluster(1)]);
  try {
    report(await manyRepositories(github, server));
    report(await oneFile(github, server));
  } finally {
    await Promise.all([github.stop(), server.stop()]);
  }
};

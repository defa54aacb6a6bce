import {
  bindClusterRole,
  createSampleFleet,
  fluxCrds,
  makeTempDir,
  projectPath,
  remove,
  startApiServer,
  startGitea,
  waitFor,
  writeFiles,
} from '@internal/sandbox';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { codeBlocks } from '../../__testUtils__/codeBlocks';
import { directTemplate, thinTemplate } from '../../__testUtils__/templates';
import { startBackend } from './startBackend';

const kubernetesConfig = server => ({
  clusterLocatorMethods: [
    {
      type: 'config',
      clusters: [
        {
          name: 'eu-dev',
          url: server.url,
          caData: server.caData,
          authProvider: 'serviceAccount',
          serviceAccountToken: server.tokens.reader,
        },
      ],
    },
  ],
});

/** A backend over the sample fleet in a real Gitea and, for `dev`, a real API server. */
export async function startWorld({ apiServer = true } = {}) {
  const [gitea, server, directory] = await Promise.all([
    startGitea(),
    apiServer ? startApiServer({ users: ['reader'] }) : undefined,
    makeTempDir('service'),
  ]);
  const { repository, ageIdentity } = await createSampleFleet(gitea);
  await server?.installCrds(await fluxCrds());
  await writeFiles(directory, {
    'templates.yaml': [
      codeBlocks('actions.md', 'yaml')[0],
      stringify(thinTemplate),
      stringify(directTemplate),
    ].join('---\n'),
  });
  const locations = [
    join(directory, 'templates.yaml'),
    projectPath('dev/sandbox/catalog.yaml'),
  ];
  const config = {
    backend: {
      database: { client: 'better-sqlite3', connection: { directory } },
    },
    integrations: { gitea: [gitea.integration] },
    catalog: {
      rules: [{ allow: ['Component', 'Group', 'System', 'Template', 'User'] }],
      locations: locations.map(target => ({ type: 'file', target })),
    },
    ...(server && { kubernetes: kubernetesConfig(server) }),
    operators: {
      repositories: [
        {
          url: repository.url,
          clusters: [{ name: 'dev', kubernetesCluster: 'eu-dev' }],
        },
      ],
      defaultOwner: 'platform',
      fetchSchemas: false,
      catalog: {
        schedule: { frequency: { seconds: 1 }, timeout: { minutes: 1 } },
      },
    },
  };

  const world = {
    gitea,
    server,
    repository,
    ageIdentity,
    backend: await startBackend(config),
    submit: (team, request, secrets?) =>
      world.backend.task(team, 'thin', { request }, secrets),
    get: async (team, path) =>
      (await world.backend.call(`/operators${path}`, { user: team })).body,
    preview: async (team, ...requests) =>
      (
        await world.backend.call('/operators/preview', {
          user: team,
          body: { requests },
        })
      ).body,
    branches: async () =>
      (await repository.api('GET', '/branches')).map(({ name }) => name),
    async merge({ output, error }) {
      expect(error).toBeUndefined();
      const { number, entityRef } = output.published;
      await repository.merge(number);
      await waitFor(entityRef, () =>
        world.backend.entity(entityRef.split('/')[1]),
      );
    },
    bindClusterRole: () => bindClusterRole(server, 'reader'),
    async restart() {
      await world.backend.stop();
      world.backend = await startBackend(config);
    },
    async stop() {
      await world.backend.stop();
      await Promise.all([gitea.stop(), server?.stop()]);
      await remove(directory);
    },
  };
  await Promise.all([
    ...['direct', 'thin', 'team-database'].map(name =>
      waitFor(name, () => world.backend.entity(name, 'template')),
    ),
    waitFor('the sample catalog', () =>
      world.backend.entity('storefront', 'component'),
    ),
  ]);
  return world;
}

import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { writeFiles } from '../process/files';
import { freePort } from '../process/freePort';
import { projectPath } from '../process/paths';
import { answers, startDaemon } from '../process/startDaemon';
import { startServer } from '../process/startServer';
import { waitFor } from '../process/waitFor';
import { buildFrontend } from './buildFrontend';

export interface PortalOptions {
  /** Layers over app-config.yaml, merged as Backstage does: the last wins. */
  config?: object[];
  /** Also bundle and serve the frontend. */
  frontend?: boolean;
  /** Another app's config file and backend package, to start instead of ours. */
  app?: { config: string; backend: string };
  /** Used if it is free. */
  port?: number;
  /** A PostgreSQL to use instead of SQLite. */
  postgres?: { host: string; port: number; user: string; password?: string };
  env?: NodeJS.ProcessEnv;
  onOutput?: (text: string) => void;
}

export interface Portal {
  url: string;
  /** A static service token, for `Authorization: Bearer`. */
  token: string;
  /** Fetches a path such as `/api/catalog/entities`, by default with the service token. */
  fetch(
    route: string,
    options?: { method?: string; body?: unknown; token?: string },
  ): Promise<Response>;
  /** Signs in as the guest, and returns that user's token. */
  guestToken(): Promise<string>;
  /** The log since the last start. */
  output(): string;
  /** Kills the backend, as a crash would. */
  kill(): Promise<void>;
  /** Starts it again, on the same port and database. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts the Backstage backend of dev/backend from its sources, in a process of its own. */
export async function startPortal(
  options: PortalOptions = {},
): Promise<Portal> {
  if (options.frontend) await buildFrontend();
  return startServer('portal', dir => startIn(dir, options));
}

async function startIn(dir: string, options: PortalOptions): Promise<Portal> {
  const port = await freePort(options.port);
  const url = `http://127.0.0.1:${port}`;
  const token = randomUUID();

  const layers = [
    baseConfig({ ...options, dir, port, url, token }),
    ...(options.config ?? []),
  ];
  const files = Object.fromEntries(
    layers.map((layer, index) => [`${index}.yaml`, JSON.stringify(layer)]),
  );
  await writeFiles(dir, files);
  const configs = [
    options.app?.config ?? projectPath('app-config.yaml'),
    ...Object.keys(files).map(name => path.join(dir, name)),
  ];
  const launch = () =>
    startDaemon(
      process.execPath,
      [
        ...[
          '--require',
          '@backstage/cli/config/nodeTransform.cjs',
          'src/index.ts',
        ],
        ...configs.flatMap(file => ['--config', file]),
      ],
      {
        cwd: options.app?.backend ?? projectPath('dev/backend'),
        env: {
          NODE_ENV: 'production',
          NODE_OPTIONS: '--no-node-snapshot',
          ...options.env,
        },
        ready: answers(`${url}/.backstage/health/v1/readiness`),
        listening: /Listening on /,
        onOutput: options.onOutput,
      },
    );
  let daemon = await launch();

  const portal: Portal = {
    url,
    token,
    fetch: (
      route,
      { body, method = body ? 'POST' : 'GET', token: bearer = token } = {},
    ) =>
      fetch(url + route, {
        method,
        headers: {
          authorization: `Bearer ${bearer}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify(body),
      }),
    async guestToken() {
      const response = await fetch(`${url}/api/auth/guest/refresh`);
      return (await response.json()).backstageIdentity.token;
    },
    output: () => daemon.output(),
    kill: () => daemon.stop(),
    async restart() {
      await daemon.stop();
      daemon = await launch();
    },
    stop: () => daemon.stop(),
  };
  // A guest who signs in before the catalog knows their groups is in none.
  await waitFor('the catalog to know the guest', async () => {
    const response = await portal.fetch(
      '/api/catalog/entities/by-name/user/default/guest',
    );
    return (await response.json()).relations?.length;
  });
  return portal;
}

function baseConfig(
  options: PortalOptions & {
    dir: string;
    port: number;
    url: string;
    token: string;
  },
): object {
  const { dir, port, url, token, frontend, postgres } = options;
  return {
    app: {
      baseUrl: url,
      ...(frontend && {
        packageName: '@internal/app',
        disableStaticFallbackCache: true,
      }),
    },
    backend: {
      baseUrl: url,
      listen: { host: '127.0.0.1', port },
      csp: { 'upgrade-insecure-requests': false },
      auth: {
        externalAccess: [
          { type: 'static', options: { token, subject: 'sandbox' } },
        ],
      },
      database: postgres
        ? { client: 'pg', connection: postgres }
        : { client: 'better-sqlite3', connection: { directory: dir } },
    },
    auth: {
      providers: { guest: { dangerouslyAllowOutsideDevelopment: true } },
    },
    // Whatever token the environment holds stays out of the sandbox.
    integrations: { github: [] },
  };
}

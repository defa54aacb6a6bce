import { Files } from '../process/files';
import { freePort } from '../process/freePort';
import { run } from '../process/run';
import { answers, startDaemon } from '../process/startDaemon';
import { startServer } from '../process/startServer';
import { GiteaRepository } from './GiteaRepository';
import { writeGiteaSettings } from './giteaSettings';

export interface GiteaUser {
  username: string;
  password: string;
  token: string;
}

export interface Gitea {
  url: string;
  admin: GiteaUser;
  /** An entry for Backstage's `integrations.gitea`. */
  integration: {
    host: string;
    baseUrl: string;
    username: string;
    password: string;
  };
  /** Calls the API below `/api/v1` as the administrator, and throws on a refusal. */
  api<T = any>(method: string, route: string, body?: unknown): Promise<T>;
  /** Creates `<owner>/<name>` with one commit on its branch, by default `main`, or empty with no files. */
  createRepository(
    name: string,
    files?: Files,
    options?: { private?: boolean; branch?: string },
  ): Promise<GiteaRepository>;
  /** Creates a user with no access to any repository. */
  createUser(username: string): Promise<GiteaUser>;
  stop(): Promise<void>;
}

/** The organization that owns every repository. */
const OWNER = 'platform';
const ADMIN = 'sandbox';
const PASSWORD = 'sandbox-password';

/** Starts a real Gitea on SQLite, with one administrator, on `port` if that is free. */
export function startGitea(options: { port?: number } = {}): Promise<Gitea> {
  return startServer('gitea', dir => startIn(dir, options));
}

async function startIn(
  dir: string,
  options: { port?: number },
): Promise<Gitea> {
  const port = await freePort(options.port);
  const url = `http://127.0.0.1:${port}`;
  await writeGiteaSettings(dir, port);
  const place = { cwd: dir, env: { GITEA_WORK_DIR: dir, HOME: dir } };
  const daemon = await startDaemon('gitea', ['web'], {
    ...place,
    ready: answers(`${url}/api/healthz`),
    listening: /Starting new Web server/,
  });
  await run(
    'gitea',
    [
      ...['admin', 'user', 'create', '--admin', '--must-change-password=false'],
      ...[
        `--username=${ADMIN}`,
        `--password=${PASSWORD}`,
        `--email=${ADMIN}@example.com`,
      ],
    ],
    place,
  );

  const apiAs =
    (username: string): Gitea['api'] =>
    async (method, route, body) => {
      const response = await fetch(`${url}/api/v1${route}`, {
        method,
        headers: {
          authorization: `Basic ${btoa(`${username}:${PASSWORD}`)}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) {
        throw new Error(
          `Gitea answered ${response.status} to ${method} ${route}: ${text}`,
        );
      }
      return text ? JSON.parse(text) : undefined;
    };
  const signIn = async (username: string): Promise<GiteaUser> => {
    const { sha1 } = await apiAs(username)(
      'POST',
      `/users/${username}/tokens`,
      {
        name: 'sandbox',
        scopes: ['all'],
      },
    );
    return { username, password: PASSWORD, token: sha1 };
  };

  const api = apiAs(ADMIN);
  const admin = await signIn(ADMIN);
  await api('POST', '/orgs', { username: OWNER });

  const gitea: Gitea = {
    url,
    admin,
    integration: {
      host: `127.0.0.1:${port}`,
      baseUrl: url,
      username: ADMIN,
      password: admin.token,
    },
    api,
    async createRepository(name, files = {}, given = {}) {
      const { branch = 'main', ...settings } = given;
      await api('POST', `/orgs/${OWNER}/repos`, {
        name,
        default_branch: branch,
        ...settings,
      });
      const repository = new GiteaRepository(
        gitea,
        `${OWNER}/${name}`,
        dir,
        branch,
      );
      if (Object.keys(files).length > 0) {
        await repository.commit(files, { message: 'Start the repository' });
      }
      return repository;
    },
    async createUser(username) {
      await api('POST', '/admin/users', {
        username,
        email: `${username}@example.com`,
        password: PASSWORD,
        must_change_password: false,
      });
      return signIn(username);
    },
    stop: daemon.stop,
  };
  return gitea;
}

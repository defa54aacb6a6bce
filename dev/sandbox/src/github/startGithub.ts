import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { Files } from '../process/files';
import { FaultProxy } from '../standIn/startFaultProxy';
import { startStandIn } from '../standIn/startStandIn';
import { createApi, GithubState } from './createApi';
import { GithubRepository } from './GithubRepository';

export interface GithubUser {
  username: string;
  token: string;
}

export interface Github {
  url: string;
  admin: GithubUser;
  /** An entry for Backstage's `integrations.github`, with a token. */
  integration: { host: string; apiBaseUrl: string; token: string };
  /** The same, with a GitHub App in place of the token. */
  appIntegration: {
    host: string;
    apiBaseUrl: string;
    apps: Record<string, string | number>[];
  };
  /** Every request passes through it. */
  proxy: FaultProxy;
  /** The requests that GitHub's OpenAPI description does not allow. Each got a 422. */
  violations: string[];
  /** Creates the private `platform/<name>` with one commit on `main`, or empty with no files. */
  createRepository(name: string, files?: Files): Promise<GithubRepository>;
  /** Creates a user who can read every repository, and by default push. */
  createUser(username: string, rights?: { push: boolean }): GithubUser;
  stop(): Promise<void>;
}

const OWNER = 'platform';

/** Starts a stand-in for GitHub's API, which keeps real Git repositories. */
export async function startGithub(): Promise<Github> {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', {
    modulusLength: 2048,
  });
  const bot = {
    login: 'sandbox[bot]',
    token: `ghs_${randomUUID()}`,
    push: true,
    isApp: true,
  };
  const state: GithubState = {
    owner: OWNER,
    repositories: new Map(),
    accounts: [bot],
    app: { publicKey, account: bot },
    violations: [],
  };
  const host = await startStandIn({
    api: createApi(state),
    repositories: state.repositories,
    newRepository: (origin, name, bare) =>
      new GithubRepository(
        `${origin}/${OWNER}/${name}`,
        `${OWNER}/${name}`,
        bare,
      ),
  });
  const { url } = host.proxy;
  const address = { host: new URL(url).host, apiBaseUrl: `${url}/api/v3` };

  const createUser: Github['createUser'] = (
    username,
    { push } = { push: true },
  ) => {
    const token = `ghp_${randomUUID()}`;
    state.accounts.push({ login: username, token, push });
    return { username, token };
  };
  const admin = createUser('sandbox');
  const app = {
    appId: 1,
    clientId: 'sandbox',
    clientSecret: randomUUID(),
    privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
  };

  return {
    ...host,
    url,
    admin,
    integration: { ...address, token: admin.token },
    appIntegration: { ...address, apps: [app] },
    violations: state.violations,
    createUser,
  };
}

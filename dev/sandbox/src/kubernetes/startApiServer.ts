import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { writeFiles } from '../process/files';
import { freePort } from '../process/freePort';
import { answers, Daemon, startDaemon } from '../process/startDaemon';
import { startServer } from '../process/startServer';
import { installCrds } from './crds';
import { KubeClient } from './KubeClient';
import { Ref } from './manifests';

export interface ApiServerOptions {
  /** Users with no rights until a test binds a role to them. */
  users?: string[];
  /** More flags for kube-apiserver. */
  flags?: string[];
}

export interface ApiServer {
  url: string;
  /** The CA, in base64, as a kubeconfig and Backstage's `caData` want it. */
  caData: string;
  /** Bearer tokens by user name. `admin` may do everything. */
  tokens: Record<string, string>;
  /** The path of a kubeconfig for `admin`. */
  kubeconfig: string;
  admin: KubeClient;
  /** Binds a ClusterRole to a user. */
  grant(user: string, clusterRole: string): Promise<void>;
  /** Takes CRDs, and paths of files or directories that hold some. */
  installCrds(sources: (string | Ref)[]): Promise<void>;
  stop(): Promise<void>;
}

/** Starts a real kube-apiserver on its own etcd, with RBAC and no controllers. */
export function startApiServer(
  options: ApiServerOptions = {},
): Promise<ApiServer> {
  return startServer('kubernetes', dir => startIn(dir, options));
}

async function startIn(
  dir: string,
  options: ApiServerOptions,
): Promise<ApiServer> {
  const users = ['admin', ...(options.users ?? [])];
  const tokens = Object.fromEntries(users.map(user => [user, randomUUID()]));
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  await writeCredentials(dir, url, tokens);

  const readCa = () => readFile(path.join(dir, 'apiserver.crt'), 'utf8');
  const connect = async () =>
    new KubeClient({ url, ca: await readCa(), token: tokens.admin });
  const ready = async () => {
    const client = await connect();
    try {
      const { ok } = await client.request('GET', '/readyz');
      return (
        ok && (await client.request('GET', '/api/v1/namespaces/default')).ok
      );
    } finally {
      client.close();
    }
  };

  const etcd = await startEtcd(dir);
  const flags = [...apiServerFlags(port, etcd.url), ...(options.flags ?? [])];
  const server = await startDaemon('kube-apiserver', flags, {
    cwd: dir,
    ready,
  }).catch(async error => {
    await etcd.stop();
    throw error;
  });

  const admin = await connect();
  return {
    url,
    caData: Buffer.from(await readCa()).toString('base64'),
    tokens,
    kubeconfig: path.join(dir, 'kubeconfig'),
    admin,
    installCrds: sources => installCrds(admin, sources),
    async grant(user, clusterRole) {
      const apiGroup = 'rbac.authorization.k8s.io';
      await admin.apply({
        apiVersion: `${apiGroup}/v1`,
        kind: 'ClusterRoleBinding',
        metadata: { name: `${user}-${clusterRole}` },
        roleRef: { apiGroup, kind: 'ClusterRole', name: clusterRole },
        subjects: [{ apiGroup, kind: 'User', name: user }],
      });
    },
    async stop() {
      admin.close();
      await Promise.all([server.stop(), etcd.stop()]);
    },
  };
}

async function startEtcd(dir: string): Promise<Daemon & { url: string }> {
  const url = `http://127.0.0.1:${await freePort()}`;
  const peerUrl = `http://127.0.0.1:${await freePort()}`;
  const flags = [
    '--data-dir=etcd',
    '--unsafe-no-fsync',
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
  ];
  const ready = answers(`${url}/health`);
  const listening = /ready to serve client requests/;
  const daemon = await startDaemon('etcd', flags, {
    cwd: dir,
    ready,
    listening,
  });
  return { url, ...daemon };
}

function apiServerFlags(port: number, etcdUrl: string): string[] {
  return [
    `--etcd-servers=${etcdUrl}`,
    `--secure-port=${port}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    '--endpoint-reconciler-type=none',
    '--cert-dir=.',
    '--token-auth-file=tokens.csv',
    '--authorization-mode=RBAC',
    '--service-account-key-file=signing.key',
    '--service-account-signing-key-file=signing.key',
    '--service-account-issuer=https://kubernetes.default.svc',
    '--service-cluster-ip-range=10.96.0.0/16',
    // No controller makes the service accounts that this plugin looks for.
    '--disable-admission-plugins=ServiceAccount',
    '--enable-priority-and-fairness=false',
  ];
}

function writeCredentials(
  dir: string,
  url: string,
  tokens: Record<string, string>,
): Promise<void> {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const rows = Object.entries(tokens).map(
    ([user, token]) =>
      `${token},${user},${user},${user === 'admin' ? 'system:masters' : 'users'}\n`,
  );
  const name = 'sandbox';
  return writeFiles(dir, {
    'signing.key': privateKey
      .export({ type: 'sec1', format: 'pem' })
      .toString(),
    'tokens.csv': rows.join(''),
    kubeconfig: JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [
        {
          name,
          cluster: {
            server: url,
            'certificate-authority': path.join(dir, 'apiserver.crt'),
          },
        },
      ],
      users: [{ name, user: { token: tokens.admin } }],
      contexts: [{ name, context: { cluster: name, user: name } }],
      'current-context': name,
    }),
  });
}

import { randomUUID } from 'node:crypto';
import { sourcesOf } from '../../build/argocd/buildApplication';
import { sameRepository } from '../../build/BuildContext';
import { isCrd } from '../../kubernetes/crds';
import { Manifest, ref } from '../../kubernetes/manifests';
import { freePort } from '../../process/freePort';
import { engineObjects } from '../../simulator/bootstrap';
import { ControllerSet, ClusterContext } from '../ControllerSet';
import { ConfinedOptions } from '../startConfined';

const NAMESPACE = 'argocd';
const API = 'argoproj.io/v1alpha1';
const REFRESH = 'argocd.argoproj.io/refresh';

/** Starts Argo CD's core: the application controller, the repo server and Redis. */
export async function startArgoCd(
  context: ClusterContext,
): Promise<ControllerSet> {
  const { server, repository, upstream, launch } = context;
  const { admin } = server;
  await server.installCrds((await engineObjects('argocd')).filter(isCrd));
  for (const object of settings()) await admin.apply(object);

  const [redis, repoServer] = [await freePort(), await freePort()];
  await launch('redis', 'redis-server', ['--save', ''], {
    serve: { [redis]: 6379 },
    ready: /Ready to accept connections/,
  });
  // The command line client holds all of Argo CD's programs.
  const start = (
    name: string,
    args: string[],
    options: Omit<ConfinedOptions, 'server'>,
  ) =>
    launch(name, 'argocd', [`--redis=127.0.0.1:${redis}`, ...args], {
      ...options,
      env: {
        ARGOCD_BINARY_NAME: name,
        ARGOCD_GPG_ENABLED: 'false',
        ...options.env,
      },
    });
  await start('argocd-repo-server', ['--disable-tls'], {
    reach: [...upstream.reach, redis],
    serve: { [repoServer]: 8081 },
    env: {
      ...upstream.env,
      // By default these are outside its working folder, and shared by all its instances.
      ARGOCD_ASK_PASS_SOCK: 'ask-pass.sock',
      ARGOCD_PLUGINSOCKFILEPATH: 'plugins',
    },
    files: { 'plugins/.keep': '' },
    ready: /is listening on/,
  });
  await start(
    'argocd-application-controller',
    [
      `--namespace=${NAMESPACE}`,
      `--repo-server=127.0.0.1:${repoServer}`,
      '--repo-server-plaintext',
      // A change of health can go unnoticed until the next poll, by default minutes away.
      ...['--app-resync=15', '--app-resync-jitter=0'],
    ],
    {
      reach: [redis, repoServer],
      // With this, https://kubernetes.default.svc means the cluster of KUBECONFIG.
      env: { ARGOCD_FAKE_IN_CLUSTER: 'true' },
      ready: /Starting configmap\/secret informers/,
    },
  );

  const followsFleet = (application: Manifest) =>
    sourcesOf(application).some(({ repoURL }) =>
      sameRepository(repoURL, repository.url),
    );
  let announced: string | undefined;
  return {
    replaces: ({ apiVersion, kind }) =>
      apiVersion === API && kind === 'Application',
    /** Announces a push, as Argo CD's webhook would. */
    async step(commit) {
      if (commit === announced) return;
      const applications = await admin.list(API, 'Application');
      for (const application of applications.filter(followsFleet)) {
        const annotations = { [REFRESH]: 'normal' };
        await admin
          .patch(application, { metadata: { annotations } })
          .catch(async error => {
            // Its parent may have heard first, and pruned it.
            if (await admin.get(application)) throw error;
          });
      }
      announced = commit;
    },
    hasSeen: async () => (await admin.list(API, 'Application')).every(hasTried),
  };
}

function hasTried({ metadata, status, operation }: Manifest): boolean {
  return (
    status?.sync &&
    !metadata.annotations?.[REFRESH] &&
    !metadata.deletionTimestamp &&
    (!operation || status.operationState?.retryCount > 0)
  );
}

/** What the controller needs of a stock install, and of the first start of Argo CD's API server. */
function settings(): Manifest[] {
  const labels = { 'app.kubernetes.io/part-of': 'argocd' };
  const metadata = { namespace: NAMESPACE, labels };
  return [
    ref('v1', 'Namespace', NAMESPACE),
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { ...metadata, name: 'argocd-cm' },
      data: {
        'resource.customizations.ignoreResourceUpdates.all':
          'jsonPointers: [/status]',
      },
    },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { ...metadata, name: 'argocd-secret' },
      stringData: { 'server.secretkey': randomUUID() },
    },
    {
      ...ref(API, 'AppProject', 'default', NAMESPACE),
      spec: {
        sourceRepos: ['*'],
        destinations: [{ server: '*', namespace: '*' }],
        clusterResourceWhitelist: [{ group: '*', kind: '*' }],
      },
    },
  ];
}

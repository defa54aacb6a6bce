/* eslint jest/expect-expect: ['warn', { assertFunctionNames: ['expect', 'shows'] }] */
import { Fleet, Ref, ref, startFleet, waitFor } from '@internal/sandbox';
import { differenceBy } from 'lodash';
import { judgeApplication } from '../status/kinds/argocd';
import { writeYaml } from '../yaml/writeYaml';
import {
  database,
  install,
  OLM,
  TestRepository,
} from './__testUtils__/planning';

// Without the corpus the CRDs have open schemas, where Argo CD's diff is apt to miss a change.
delete process.env.CORPUS_DIR;

const ARGO = 'argoproj.io/v1alpha1';
const APPLICATIONS = 'clusters/edge/applications';
const clusters = ['edge'];

const application = (name: string) => ref(ARGO, 'Application', name, 'argocd');
const postgres = (name: string) =>
  ref('acid.zalan.do/v1', 'postgresql', name, name);
const deployment = (name: string, namespace = name) =>
  ref('apps/v1', 'Deployment', name, namespace);
const about = (name: string) => ({
  clusters,
  workload: `postgresql.acid.zalan.do/${name}/${name}`,
});

const ZALANDO = deployment('postgres-operator');
const STRIMZI = deployment('strimzi-cluster-operator', 'kafka-system');
const SUBSCRIPTION = ref(
  'operators.coreos.com/v1alpha1',
  'Subscription',
  'argocd-operator',
  'operators',
);

/** Allows only what the sample needs. With its early wave it changes before any Application does. */
const projectFor = (url: string) => ({
  apiVersion: ARGO,
  kind: 'AppProject',
  metadata: {
    ...application('default').metadata,
    annotations: { 'argocd.argoproj.io/sync-wave': '-5' },
  },
  spec: {
    sourceRepos: [url],
    destinations: ['argocd', 'kiosk'].map(namespace => ({
      server: 'https://kubernetes.default.svc',
      namespace,
    })),
    clusterResourceWhitelist: [{ group: '', kind: 'Namespace' }],
  },
});

// The steps depend on their order. Where the two runtimes differ, the simulator is wrong.
describe.each(['real', 'simulated'])('on the %s Argo CD', runtime => {
  const isReal = runtime === 'real';
  let fleet: Fleet;
  let repository: TestRepository;

  const admin = () => fleet.clusters.edge.admin;
  const get = (object: Ref): Promise<any> => admin().get(object);
  const eventually = (what: string, check: () => Promise<void>) =>
    waitFor(what, () => check().then(() => true), {
      timeout: 240_000,
      interval: 1000,
    });
  const shows = (object: Ref, fields: object) =>
    eventually(object.metadata.name, async () =>
      expect(await get(object)).toMatchObject(fields),
    );
  const loses = (object: Ref) =>
    eventually(`${object.metadata.name} to go`, async () =>
      expect(await get(object)).toBeUndefined(),
    );
  async function expectHealthy() {
    const live = await admin().list(ARGO, 'Application');
    const missing = differenceBy(
      repository.objects('Application', 'edge'),
      live,
      'metadata.name',
    );
    const unhealthy = live
      .map(each => [each.metadata.name, judgeApplication(each)] as const)
      .filter(([, { verdict }]) => verdict !== 'healthy');
    expect([...missing, ...unhealthy]).toEqual([]);
  }
  const allHealthy = () =>
    eventually('each Application to be healthy', expectHealthy);
  /** Plans on the workloads as the cluster has them, and pushes the result. */
  async function merge(...requests: object[]) {
    const live = await admin().list('acid.zalan.do/v1', 'postgresql');
    const { files, settings } = repository;
    repository = new TestRepository({
      files,
      settings,
      live: [...OLM, ...live],
    });
    const { changes } = repository.merge(requests);
    await fleet.repository.commit(
      Object.fromEntries(changes.map(each => [each.path, each.after ?? null])),
    );
  }

  beforeAll(async () => {
    fleet = await startFleet({
      clusters: ['edge'],
      delay: 200,
      controllers: isReal ? {} : undefined,
    });
    const { url } = fleet.repository;
    const files = await fleet.repository.files();
    files[`${APPLICATIONS}/project.yaml`] = writeYaml([projectFor(url)]);
    files[`${APPLICATIONS}/kustomization.yaml`] += '  - ./project.yaml\n';
    await fleet.repository.commit(files);
    repository = new TestRepository({ files, settings: { url } });
  });
  afterAll(() => fleet?.stop());

  it('installs by `helm`, `base-repo` and `olm`, in a project that allows only what we add', async () => {
    await merge(
      ...['kept', 'destroyed'].map(name =>
        database({
          clusters,
          name,
          namespace: name,
          values: { instances: 1 },
          install: { method: 'helm', version: '1.14.0' },
        }),
      ),
      install('strimzi', { clusters, method: 'base-repo' }),
      install('argocd-operator', { clusters, method: 'olm' }),
    );
    await allHealthy();
    for (const object of [ZALANDO, STRIMZI, SUBSCRIPTION, postgres('kept')]) {
      expect(await get(object)).toBeDefined();
    }
  });

  // The simulator has neither hooks nor drift.
  if (isReal) {
    it("passes a Subscription's hook, with the rights that it was given", async () => {
      const { status } = await get(application('argocd-operator'));
      expect(status.operationState.syncResult.resources).toContainEqual(
        expect.objectContaining({ kind: 'Job', hookPhase: 'Succeeded' }),
      );
    });

    it('undoes a change that is not in Git', async () => {
      await admin().patch(postgres('kept'), { spec: { numberOfInstances: 0 } });
      await shows(postgres('kept'), { spec: { numberOfInstances: 1 } });
      await allHealthy();
    });
  }

  it('retries a sync that lacks a CRD, and lets the commit that mends it pass', async () => {
    const unit = application('kept');
    const folder = (await get(unit)).spec.source.path;
    const list = `${folder}/kustomization.yaml`;
    const widget = `${folder}/widget.yaml`;
    const [intact] = repository.read(list);
    await fleet.repository.commit({
      [list]: writeYaml([
        { ...intact, resources: [...intact.resources, 'widget.yaml'] },
      ]),
      [widget]: writeYaml([ref('example.com/v1', 'Widget', 'early', 'kept')]),
    });
    await shows(unit, {
      status: {
        sync: { status: 'OutOfSync' },
        operationState: { phase: 'Running', retryCount: expect.any(Number) },
      },
    });
    expect(judgeApplication(await get(unit)).verdict).toBe('progressing');
    await fleet.repository.commit({
      [list]: repository.files[list],
      [widget]: null,
    });
    await allHealthy();
  });

  it('changes a workload, and upgrades its operator', async () => {
    await merge(
      { verb: 'update', ...about('kept'), values: { storageSize: '20Gi' } },
      {
        verb: 'upgrade',
        operator: 'zalando-postgres',
        clusters,
        version: '1.15.1',
      },
    );
    await shows(postgres('kept'), { spec: { volume: { size: '20Gi' } } });
    await shows(ZALANDO, {
      metadata: { labels: { 'app.kubernetes.io/version': '1.15.1' } },
    });
    await allHealthy();
  });

  it('leaves a workload that is kept, and deletes one that is destroyed', async () => {
    const destroy = {
      verb: 'delete',
      ...about('destroyed'),
      destroyData: 'destroyed',
    };
    await merge({ verb: 'delete', ...about('kept') }, destroy);
    await loses(application('kept'));
    await eventually('the protection to go', async () => {
      const { annotations } = (await get(postgres('destroyed'))).metadata;
      expect(JSON.stringify(annotations)).not.toMatch(/prune/i);
    });
    await merge(destroy);
    await loses(postgres('destroyed'));
    const { metadata } = await get(postgres('kept'));
    expect(metadata.deletionTimestamp).toBeUndefined();
  });

  it('uninstalls each operator, and leaves its CRDs', async () => {
    await admin().delete(postgres('kept'));
    await merge(
      ...['zalando-postgres', 'strimzi', 'argocd-operator'].map(operator => ({
        verb: 'uninstall',
        operator,
        clusters,
      })),
    );
    for (const object of [ZALANDO, STRIMZI, SUBSCRIPTION]) await loses(object);
    await allHealthy();
    expect(await admin().serves('acid.zalan.do/v1', 'postgresql')).toBe(true);
  });

  // The simulator has no webhooks.
  if (isReal) {
    it('stays Synced when a webhook adds defaults', async () => {
      const name = 'defaulted';
      await merge(install('cloudnative-pg', { clusters, method: 'helm' }));
      await allHealthy();
      await merge(
        database({
          preset: 'cloudnative-pg/database',
          clusters,
          name,
          namespace: name,
          values: { instances: 1 },
        }),
      );
      await shows(ref('postgresql.cnpg.io/v1', 'Cluster', name, name), {
        spec: { postgresql: { parameters: { wal_level: 'logical' } } },
      });
      await allHealthy();
    });
  }
});

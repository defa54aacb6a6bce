import { cloneDeep, cloneDeepWith, sortBy } from 'lodash';
import { Refusal } from '../../base/findings';
import { parseRequests } from '../../requests/parseRequests';
import { writeYaml } from '../../yaml/writeYaml';
import {
  database,
  install,
  kafka,
  noFacts,
  recipes,
  TestRepository,
} from '../__testUtils__/planning';
import { isLarger } from './particulars';
import { readSource, sourceKeyOf } from './PromotionSource';

const fleet = (files?, settings?) =>
  new TestRepository({ files, settings, facts: noFacts });
const promotion = (workload: string, more = {}): any => ({
  verb: 'promote',
  workload,
  from: 'dev',
  clusters: ['prod'],
  ...more,
});
const existing = (name: string) => ({ source: 'existing', name });
const fieldsOf = findings => findings.map(({ place }) => place.field);
const staying = plan =>
  Object.fromEntries(
    plan.promotion.differences
      .filter(({ stays, source, target }) => stays && source !== target)
      .map(({ id, stays }) => [id, stays]),
  );

function edit(repository: TestRepository, kind, name, cluster, change) {
  const { path } = repository.model
    .cluster(cluster)!
    .objects.find(
      ({ ref }) => ref.kind === kind && ref.name === name,
    )!.declaredAt;
  const [object] = cloneDeep(repository.read(path));
  change(object);
  repository.files = { ...repository.files, [path]: writeYaml([object]) };
}

describe.each([
  ['cloudnative-pg/database', 'Cluster', 'postgresql.cnpg.io'],
  ['zalando-postgres/database', 'postgresql', 'acid.zalan.do'],
])('promoting %s', (preset, kind, group) => {
  const workload = `${kind}.${group}/orders/orders-db`;
  const shared = { instances: 3, storageSize: '20Gi', networkPolicy: true };
  const ofDev = {
    storageClass: 'cheap',
    backupDestination: 's3://acme-dev/pg',
    backupEndpoint: 'https://minio.acme.com',
  };
  const keys = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'key' };
  const ofProd = {
    values: { backupDestination: 's3://acme-prod/pg' },
    secrets: { backup: existing('prod-keys') },
  };
  let onDev: Record<string, string>;
  let onBoth: Record<string, string>;
  const change = (repository, cluster, values) =>
    repository.merge({ verb: 'update', workload, clusters: [cluster], values });

  beforeAll(() => {
    const repository = fleet();
    repository.merge(
      database({
        preset,
        values: { ...shared, ...ofDev },
        secrets: { backup: { source: 'sops', keys } },
        install: { method: 'helm' },
      }),
    );
    onDev = repository.files;
    repository.merge(promotion(workload, ofProd));
    onBoth = repository.files;
  });

  it.each(['prod', 'edge'])('writes for %s what a create would', cluster => {
    const clusters = [cluster];
    const [promoted, created] = [fleet(onDev), fleet(onDev)];
    promoted.merge(promotion(workload, { ...ofProd, clusters }));
    created.merge(
      database({
        preset,
        clusters,
        values: { ...shared, ...ofProd.values },
        secrets: ofProd.secrets,
        install: { method: 'helm' },
      }),
    );
    const read = repository =>
      cloneDeepWith(
        repository.model.cluster(cluster).objects.map(({ object }) => object),
        (value, key) => (key === 'env' ? sortBy(value, 'name') : undefined),
      );
    expect(read(promoted)).toEqual(read(created));
  });

  it('asks for the destination and the keys, and copies neither', () => {
    const plan = fleet(onDev).plan(promotion(workload));
    expect(fieldsOf(plan.findings)).toEqual(['values.backupDestination']);
    expect(plan.promotion!.secrets).toMatchObject([{ name: 'backup' }]);
    expect(
      fleet(onDev).errors(promotion(workload, { values: ofProd.values })),
    ).toMatchObject([{ code: 'secret-required' }]);
  });

  it("takes the target's defaults, and can do without a backup", () => {
    const clusters = [{ name: 'prod', defaults: { storageClass: 'fast' } }];
    const repository = fleet(onDev, { clusters });
    const { findings } = repository.merge(
      promotion(workload, { values: { backup: false } }),
    );
    expect(findings.map(({ code }) => code)).not.toContain('not-promoted');
    const [{ primary, members }] = repository.inventory('prod').workloads;
    expect(JSON.stringify(primary.object)).toContain('"storageClass":"fast"');
    expect(JSON.stringify(primary.object)).not.toMatch(/AWS|WAL|acme/);
    expect(members.map(({ ref }) => ref.kind)).toEqual(['NetworkPolicy']);
  });

  it('has nothing to do the second time', () => {
    const plan = fleet(onBoth).plan(promotion(workload));
    expect([plan.changes, plan.findings]).toEqual([[], []]);
  });

  it('promotes a change, and leaves what is particular or larger', () => {
    const repository = fleet(onBoth);
    change(repository, 'prod', { storageSize: '100Gi', instances: 5 });
    change(repository, 'dev', { memory: '4Gi', storageSize: '30Gi' });
    const expected = cloneDeep(repository.object(kind, 'orders-db', 'prod'));
    expected.spec.resources.limits.memory = '4Gi';
    expected.spec.resources.requests.memory = '4Gi';
    const plan = repository.merge(promotion(workload));
    expect(repository.object(kind, 'orders-db', 'prod')).toEqual(expected);
    expect(staying(plan)).toEqual({
      instances: 'larger',
      storageSize: 'larger',
      storageClass: 'particular',
      backupDestination: 'particular',
      backupEndpoint: 'particular',
    });

    const take = ['instances', 'storageSize'];
    const taken = repository.merge(promotion(workload, { take }));
    expect(taken.summary[0]).toMatch(/^Changes `Instances` of/);
    expect(taken.findings).toContainEqual(
      expect.objectContaining({ code: 'value-ignored' }),
    );
  });

  it("never switches the target's backup off unasked", () => {
    const repository = fleet(onBoth);
    change(repository, 'dev', { backup: false });
    const plan = repository.plan(promotion(workload));
    expect(plan.changes).toEqual([]);
    expect(staying(plan)).toMatchObject({ backup: 'target-only' });
  });

  it('starts a restored database empty', () => {
    const repository = fleet(onDev);
    const values = { restoreFrom: 'orders-db' };
    repository.merge(database({ preset, name: 'copy', values }));
    const plan = repository.merge(
      promotion(workload.replace('orders-db', 'copy')),
    );
    expect(JSON.stringify(repository.object(kind, 'copy', 'prod'))).not.toMatch(
      /CLONE|recovery|acme/,
    );
    expect(plan.findings.map(({ code }) => code)).toContain('not-promoted');
  });

  it('is held to the rules of a change', () => {
    const repository = fleet(onBoth);
    edit(repository, kind, 'orders-db', 'dev', ({ spec }) => {
      spec.imageName &&= spec.imageName.replace(/:\d+/, ':16');
      spec.postgresql &&= { version: '16' };
    });
    expect(
      repository.errors(promotion(workload, { take: ['version'] })),
    ).toMatchObject([{ code: 'change-unsafe' }]);
    const kept = repository.plan(promotion(workload));
    expect([kept.changes, kept.findings]).toEqual([[], []]);
  });
});

describe('promoting a Kafka', () => {
  const workload = 'Kafka.kafka.strimzi.io/streams/events';
  const topicsOf = repository =>
    repository.objects('KafkaTopic', 'prod').map(each => each.metadata.name);

  it("brings its parts, and leaves the target's own", () => {
    const repository = fleet();
    const change = (cluster, names) =>
      repository.merge({
        verb: 'update',
        workload,
        clusters: [cluster],
        values: { topics: names.map(name => ({ name, partitions: 3 })) },
      });
    repository.merge(kafka({ values: { topics: [{ name: 'orders' }] } }));
    repository.merge(promotion(workload));
    change('prod', ['orders', 'audit']);
    change('dev', ['orders', 'refunds', 'scratch']);
    edit(repository, 'KafkaNodePool', 'events-main', 'dev', ({ spec }) => {
      spec.jvmOptions = { '-Xmx': '1g' };
    });
    repository.merge(promotion(workload, { keep: ['topics.scratch'] }));
    expect(topicsOf(repository).sort()).toEqual(['audit', 'orders', 'refunds']);
    expect(
      repository.object('KafkaNodePool', 'events-main', 'prod').spec.jvmOptions,
    ).toEqual({ '-Xmx': '1g' });
  });

  it("neither copies nor shows a credential in a preset's field", () => {
    const repository = fleet();
    const topics = [{ name: 'orders', config: { 'retention.ms': 1 } }];
    repository.merge(kafka({ values: { topics } }));
    repository.merge(promotion(workload));
    for (const cluster of ['dev', 'prod']) {
      edit(repository, 'KafkaTopic', 'orders', cluster, ({ spec }) => {
        spec.config[`${cluster}.password`] = `of-${cluster}`;
      });
    }
    const plan = repository.plan(promotion(workload));
    expect(plan.changes).toEqual([]);
    expect(JSON.stringify(plan)).not.toMatch(/of-dev|of-prod/);
    expect(plan.findings).toMatchObject([{ code: 'not-promoted' }]);
  });
});

describe('promoting what was written by hand', () => {
  const DEV = 'applications/overlays/dev/services/storefront';
  const workload = 'Cache.acme.io/storefront/sessions';
  const cache = (spec: object) => ({
    apiVersion: 'acme.io/v1',
    kind: 'Cache',
    metadata: { name: 'sessions', namespace: 'storefront' },
    spec,
  });

  function withOnDev(...objects: object[]) {
    const repository = fleet();
    repository.files[`${DEV}/cache.yaml`] = writeYaml(objects as any);
    repository.files[`${DEV}/kustomization.yaml`] += '  - cache.yaml\n';
    return repository;
  }

  it('asks for what looks particular, and drops the storage class', () => {
    const spec = {
      replicas: 2,
      peer: { host: 'redis.storefront.svc' },
      ingress: { hosts: ['cache.acme.com'] },
      env: [{ name: 'DUMPS', value: 's3://acme/dumps' }],
      storage: { storageClassName: 'cheap', size: '1Gi' },
    };
    const repository = withOnDev(cache(spec));
    expect(fieldsOf(repository.errors(promotion(workload)))).toEqual([
      'values.spec.ingress.hosts',
      'values.spec.env.DUMPS.value',
    ]);
    repository.merge(
      promotion(workload, {
        values: { 'spec.ingress.hosts': ['cache.acme.org'] },
        take: ['spec.env.DUMPS.value'],
      }),
    );
    expect(repository.object('Cache', 'sessions', 'prod').spec).toEqual({
      ...spec,
      ingress: { hosts: ['cache.acme.org'] },
      storage: { size: '1Gi' },
    });
    expect(repository.plan(promotion(workload)).changes).toEqual([]);
  });

  it.each([
    { url: 'redis://:of-dev@redis:6379' },
    { url: 'postgres://app:of-dev$1@db/app' },
    { url: 'jdbc:postgresql://db/app?user=app&password=of-dev' },
    { 'sasl.jaas.config': 'Login required username="a" password="of-dev";' },
    { config: 'host={{ .Host }} password=of-dev' },
    { args: ['--password=of-dev', '--verbose'] },
    { s3: { secretAccessKey: 'of-dev' } },
    { oidc: { clientSecret: 'of-dev' } },
    { env: [{ name: 'DB_PASS', value: 'of-dev' }] },
    { env: [{ name: 'WALG_LIBSODIUM_KEY', value: 'of-dev' }] },
    { auth: { password: 80417 } },
    { env: [{ name: 'DB_PASSWORD', value: 80417 }] },
    { settings: [{ key: 'admin.password', value: 'of-dev' }] },
    { auth: { password: { value: 'of-dev' } } },
    { auth: { tokens: ['of-dev', 80417] } },
    { s3: { accessKey: 'of-dev', secretKey: 'of-dev' } },
    { secrets: { password: 'of-dev' } },
    { preferences: { adminPwd: 'of-dev' } },
    { args: ['--password', 'of-dev', '--verbose'] },
    { config: 'user: app\npassword: of-dev\n' },
    { config: '{"api_key":"of-dev"}' },
    { headers: { Authorization: 'Bearer of-dev.0123456789' } },
    { extras: [{ kind: 'Secret', stringData: { login: 'of-dev' } }] },
  ])('withholds the credential in %j, and says so', spec => {
    const repository = withOnDev(cache({ replicas: 1, ...spec }));
    const plan = repository.merge(promotion(workload));
    expect(JSON.stringify(plan)).not.toMatch(/of-dev|80417/);
    expect(plan.findings.map(({ code }) => code)).toContain('not-promoted');
  });

  it("leaves the target's own credential, and what it has in place of one", () => {
    const repository = withOnDev(cache({ replicas: 1 }));
    repository.merge(promotion(workload));
    const own = { password: 90210, peers: [{ url: 'redis://peer' }] };
    edit(repository, 'Cache', 'sessions', 'prod', ({ spec }) =>
      Object.assign(spec, own),
    );
    edit(repository, 'Cache', 'sessions', 'dev', object => {
      const peers = [{ url: 'redis://:of-dev@peer', weight: 1 }];
      object.spec = { replicas: 2, password: 80417, peers };
    });
    const { promotion: shown } = repository.merge(promotion(workload));
    expect(JSON.stringify(shown)).not.toMatch(/of-dev|80417|90210/);
    expect(repository.object('Cache', 'sessions', 'prod').spec).toEqual({
      replicas: 2,
      password: 90210,
      peers: [{ url: 'redis://peer', weight: 1 }],
    });
  });

  it.each([
    [{ teamId: 'storefront' }, 0],
    [{ scaleTargetRef: { name: 'storefront' } }, 1],
  ])("tells its namespace from the app's name in %j", (spec, count) => {
    const { findings } = withOnDev(cache(spec)).plan(promotion(workload));
    expect(findings.filter(({ code }) => code === 'not-promoted')).toHaveLength(
      count,
    );
  });

  it('copies what only stands for a credential', () => {
    const spec = {
      'database.password': '${secrets:storefront/db:password}',
      url: 'postgres://app:$(PASSWORD)@db/app?password=$(PASSWORD)',
      existingSecret: 'login',
      secretKey: 'password',
      passwordSecret: { secretName: 'login', password: 'admin' },
      maxTokens: 100,
      bypass: 'never',
      args: ['--use-token', '--password-file', '/run/password'],
    };
    const repository = withOnDev(cache(spec));
    repository.merge(promotion(workload));
    expect(repository.object('Cache', 'sessions', 'prod').spec).toEqual(spec);
  });

  const metadata = { name: 'login', namespace: 'storefront' };
  it.each([
    ['v1', 'Secret', { stringData: { password: 'ENC[of-dev]' }, sops: {} }],
    [
      'bitnami.com/v1alpha1',
      'SealedSecret',
      { spec: { encryptedData: { password: 'of-dev' } } },
    ],
    [
      'external-secrets.io/v1',
      'ExternalSecret',
      { spec: { dataFrom: [{ extract: { key: 'of-dev' } }] } },
    ],
  ])('asks again for a %s %s', (apiVersion, kind, body) => {
    const repository = withOnDev(
      cache({
        auth: { secretRef: { name: 'login', key: 'password' } },
        env: [{ name: 'API_TOKEN', value: 'of-dev' }],
      }),
      { apiVersion, kind, metadata, ...body },
    );
    const refused = repository.plan(promotion(workload));
    expect(refused.findings[0].code).toBe('secret-required');
    expect(refused.promotion!.secrets).toEqual([
      { name: 'login', title: 'Secret login', keys: [{ name: 'password' }] },
    ]);
    const login = { source: 'sops', keys: { password: 'typed' } };
    const plan = repository.merge(promotion(workload, { secrets: { login } }));
    expect(plan.changes.flatMap(({ encrypt }) => encrypt ?? [])).toEqual([
      { password: { from: 'typed' } },
    ]);
    expect(JSON.stringify(plan)).not.toContain('of-dev');
  });

  describe('on a base that both clusters share', () => {
    const patchOf = spec => ({ patch: writeYaml([cache(spec)]) });
    function overlays(base, patches, prod = {}) {
      const repository = fleet();
      const write = (path, object) =>
        (repository.files[path] = writeYaml([object]));
      write('base/cache.yaml', cache(base));
      write('base/kustomization.yaml', { resources: ['cache.yaml'] });
      for (const cluster of ['dev', 'prod']) {
        const root = `applications/overlays/${cluster}`;
        write(`${root}/cache/kustomization.yaml`, {
          resources: ['../../../../base'],
          patches: [patchOf(patches[cluster])],
          ...(cluster === 'prod' && prod),
        });
        const [entry] = repository.read(`${root}/kustomization.yaml`);
        write(`${root}/kustomization.yaml`, {
          ...entry,
          resources: [...entry.resources, 'cache'],
        });
      }
      return repository;
    }

    it("leaves the target's own patch, unless told otherwise", () => {
      const repository = overlays(
        { image: 'cache:1', policy: 'lru' },
        {
          dev: { image: 'cache:2', policy: 'random' },
          prod: { policy: 'lfu', zones: 3 },
        },
      );
      const specOn = cluster =>
        repository.object('Cache', 'sessions', cluster).spec;
      const onDev = specOn('dev');
      const plan = repository.merge(promotion(workload));
      expect(specOn('prod')).toEqual({
        image: 'cache:2',
        policy: 'lfu',
        zones: 3,
      });
      expect(staying(plan)).toEqual({
        'spec.policy': 'patched',
        'spec.zones': 'patched',
      });
      repository.merge(promotion(workload, { take: ['spec.policy'] }));
      expect([specOn('prod').policy, specOn('dev')]).toEqual(['random', onDev]);
    });

    it('adds no second copy where the target has it in another namespace', () => {
      const repository = overlays(
        { image: 'cache:1' },
        { dev: { image: 'cache:2' }, prod: { zones: 3 } },
        { namespace: 'shop' },
      );
      expect(fieldsOf(repository.errors(promotion(workload)))).toEqual([
        'namespace',
      ]);
      repository.merge(promotion(workload, { namespace: 'shop' }));
      expect(repository.objects('Cache', 'prod')).toMatchObject([
        { metadata: { namespace: 'shop' }, spec: { image: 'cache:2' } },
      ]);
    });
  });

  it("keeps a database's own image and parameters, and not its archive", () => {
    const image = tag => `registry.acme.com/postgresql:${tag}`;
    const repository = withOnDev({
      apiVersion: 'postgresql.cnpg.io/v1',
      kind: 'Cluster',
      metadata: { name: 'db', namespace: 'storefront' },
      spec: {
        instances: 1,
        imageName: image('16.3'),
        postgresql: { parameters: { work_mem: '8MB' } },
        storage: { size: '1Gi' },
        backup: {
          barmanObjectStore: {
            destinationPath: 's3://acme/pg',
            s3Credentials: { accessKeyId: { name: 'aws', key: 'ID' } },
          },
        },
      },
    });
    const request = promotion('Cluster.postgresql.cnpg.io/storefront/db');
    const spec = () => repository.object('Cluster', 'db', 'prod').spec;
    repository.merge({
      ...request,
      take: ['backupDestination'],
      secrets: { backup: existing('keys') },
    });
    expect(spec()).toMatchObject({
      imageName: image('16.3'),
      postgresql: { parameters: { work_mem: '8MB' } },
      backup: {
        barmanObjectStore: {
          serverName: 'prod.storefront.db',
          s3Credentials: {
            accessKeyId: { name: 'keys', key: 'AWS_ACCESS_KEY_ID' },
          },
        },
      },
    });
    for (const tag of ['16.4', '17.2']) {
      const before = spec();
      edit(repository, 'Cluster', 'db', 'dev', object => {
        object.spec.imageName = image(tag);
      });
      repository.merge(request);
      expect(spec()).toEqual({ ...before, imageName: image(tag) });
    }
  });

  it('warns where a plugin may lead both clusters to one archive', () => {
    const parameters = { barmanObjectName: 'store' };
    const repository = withOnDev({
      apiVersion: 'postgresql.cnpg.io/v1',
      kind: 'Cluster',
      metadata,
      spec: {
        instances: 1,
        storage: { size: '1Gi' },
        plugins: [{ name: 'barman-cloud.cloudnative-pg.io', parameters }],
      },
    });
    expect(
      repository.plan(promotion('Cluster.postgresql.cnpg.io/storefront/login'))
        .findings,
    ).toContainEqual(
      expect.objectContaining({
        message: 'It would back up into `store/login`, as `dev` does.',
      }),
    );
  });

  it('asks for no field of the preset that the source does without', () => {
    const acme = {
      server: 'https://acme-staging-v02.api.letsencrypt.org/directory',
      privateKeySecretRef: { name: 'account' },
      solvers: [{ dns01: { route53: { region: 'eu-west-1' } } }],
    };
    const repository = withOnDev({
      apiVersion: 'cert-manager.io/v1',
      kind: 'Issuer',
      metadata,
      spec: { acme },
    });
    const request = promotion('Issuer.cert-manager.io/storefront/login');
    const region = 'spec.acme.solvers.0.dns01.route53.region';
    expect(fieldsOf(repository.errors(request))).toEqual([`values.${region}`]);
    repository.merge({ ...request, take: [region] });
    expect(repository.object('Issuer', 'login', 'prod').spec.acme).toEqual({
      ...acme,
      server: acme.server.replace('-staging', ''),
    });
  });

  it('reads a source from another repository', () => {
    const other = withOnDev(cache({ replicas: 2 }));
    const request = promotion(workload);
    const { source } = readSource(
      { repository: other.model, recipes, facts: noFacts },
      request,
    );
    const repository = fleet();
    expect(fieldsOf(repository.errors(request))).toEqual(['from']);
    repository.merge(request, {
      sources: { [sourceKeyOf(request)]: structuredClone(source) },
    });
    expect(repository.objects('Cache', 'prod')).toHaveLength(1);
  });
});

describe("promoting an operator's version", () => {
  const operator = 'cloudnative-pg';
  const [newer, older] = recipes
    .named(operator)!
    .versions.map(({ version }) => version);
  const request = {
    verb: 'promote',
    operator,
    from: 'dev',
    clusters: ['edge'],
  };
  function fleetOf(dev: string, edge: string) {
    const repository = fleet();
    repository.merge([
      install(operator, { version: dev, values: { replicaCount: 1 } }),
      install(operator, { version: edge, clusters: ['edge'] }),
    ]);
    return repository;
  }

  it('is the upgrade to that version, on another engine too', () => {
    const repository = fleetOf(newer, older);
    const plan = repository.plan(request);
    const upgrade = { verb: 'upgrade', operator, clusters: ['edge'] };
    expect(plan.changes).toEqual(
      repository.plan({ ...upgrade, version: newer }).changes,
    );
    expect(plan.title).toBe(`Promote CloudNativePG ${newer} from dev to edge`);
  });

  it('rolls back only when told to', () => {
    const repository = fleetOf(older, newer);
    expect(repository.plan(request).changes).toEqual([]);
    expect(repository.plan({ ...request, take: ['version'] }).title).toMatch(
      /^Roll back/,
    );
  });
});

it.each([
  ['1Ti', '900Gi'],
  [1, '500m'],
  ['1m', '3w'],
  [true, false],
])('takes %s for larger than %s', (larger, smaller) => {
  expect(isLarger(larger, smaller)).toBe(true);
  expect(isLarger(smaller, larger)).toBe(false);
});

it.each([
  ['clusters', { clusters: ['dev'] }],
  ['workload', { workload: undefined }],
  ['workload', { operator: 'strimzi' }],
  ['from', { from: '' }],
])('refuses a promotion with a fault in `%s`', (field, fault) => {
  const parse = () => parseRequests([promotion('Cache.acme.io/a/b', fault)]);
  expect(parse).toThrow(Refusal);
  expect(parse).toThrow(`\`${field}\``);
});

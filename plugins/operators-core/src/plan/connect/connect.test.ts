import { sampleFleet } from '@internal/sandbox';
import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { manifest } from '../../repository/__testUtils__/manifests';
import { parseRequests } from '../../requests/parseRequests';
import { appendValue } from '../../yaml/editYaml';
import { readYaml } from '../../yaml/readYaml';
import { codes, only } from '../__testUtils__/outcomes';
import {
  app,
  COMPONENT,
  connect,
  create,
  DB,
  DEPLOYMENT,
  FOLDER,
  remove,
  sharedBase,
  SHOP,
  Shop,
} from './__testUtils__/apps';

const SAMPLE = sampleFleet()[DEPLOYMENT];
const PAYMENTS = 'group:default/payments';
const POSTGRES = {
  PGHOST: 'shop-db-rw.storefront.svc',
  PGPORT: '5432',
  PGDATABASE: 'app',
  PGUSER: 'shop-db-app username',
  PGPASSWORD: 'shop-db-app password',
  DATABASE_URL: 'shop-db-app uri',
};
const web = { name: 'web', image: 'web' };
const proxy = { name: 'proxy', image: 'proxy' };
const deployment = (container = {}) =>
  app('Deployment', 'storefront', { containers: [{ ...web, ...container }] });
const linesIn = ({ findings }, code) =>
  readYaml(only(findings, code)[0].snippet).documents[0] as any;

describe("a database in its Component's folder", () => {
  it.each([
    ['as it is', SAMPLE],
    ['with a BOM and CRLF', `\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`],
    ['with no last line break', SAMPLE.trimEnd()],
    ['with an empty list', `${SAMPLE}          env: []\n`],
    ['with a bare key', `${SAMPLE}          env:\n`],
    [
      'with empty annotations',
      SAMPLE.replace('  labels:', '  annotations: {}\n  labels:'),
    ],
    [
      'with comments and variables',
      `${SAMPLE}          env:\n          # Why.\n          - name: MODE\n            value: "a"  # Or b.\n          # The end.\n`,
    ],
    ['in flow style', `${SAMPLE}          env: [{ name: MODE, value: a }]\n`],
  ])('connects a Deployment %s, once, and undoes it', (_, text) => {
    const shop = new Shop({ [DEPLOYMENT]: text });
    const original = shop.files;
    shop.merge(create());
    expect(shop.env().storefront).toMatchObject(POSTGRES);
    expect(shop.merge(create()).changes).toEqual([]);
    expect(shop.merge(connect()).changes).toEqual([]);
    shop.merge(remove());
    expect(shop.files).toEqual(original);
  });

  it('does the same under Argo CD', () => {
    const clusters = ['edge'];
    const shop = new Shop({}, { clusters });
    shop.hint = { name: 'kiosk' };
    const original = shop.files;
    shop.merge(create({ clusters }));
    expect(shop.env({ name: 'kiosk', cluster: 'edge' }).kiosk.PGUSER).toBe(
      POSTGRES.PGUSER,
    );
    shop.merge(
      remove({ clusters, workload: DB.replace('storefront', 'kiosk') }),
    );
    expect(shop.files).toEqual(original);
  });

  it('can be connected later, renamed and disconnected', () => {
    const shop = new Shop();
    shop.merge(create({ component: undefined, namespace: 'storefront' }));
    const original = shop.files;
    const variables = { PGHOST: 'DB_HOST', DATABASE_URL: false };
    shop.merge(connect({ variables }));
    expect(shop.inventory().workloads[0].component).toBe(COMPONENT);
    shop.merge(connect({ variables: { PGPORT: 'DB_PORT' } }));
    expect(Object.keys(shop.env().storefront).join(' ')).toBe(
      'DB_HOST DB_PORT PGDATABASE PGUSER PGPASSWORD',
    );
    shop.merge(connect({ disconnect: true }));
    expect(shop.files).toEqual(original);
  });

  it('warns where the two would wait for each other on a new cluster', () => {
    const shop = new Shop();
    shop.merge(create({ component: undefined, namespace: 'storefront' }));
    const { path } = shop.inventory().workloads[0].primary.unit.declaredAt!;
    shop.files[path] = appendValue(shop.files[path], 0, '/spec/dependsOn', {
      name: 'storefront',
    });
    expect(codes(shop.plan(connect()).findings)).toContain(
      'order-not-guaranteed',
    );
  });

  it('says that a promoted database has yet to be connected', () => {
    const shop = new Shop();
    shop.merge(create());
    const { findings } = shop.merge({
      verb: 'promote',
      workload: DB,
      from: 'dev',
      clusters: ['prod'],
    });
    expect(
      codes(findings.filter(({ message }) => message.includes(COMPONENT))),
    ).toEqual(['app-not-edited']);
  });

  it('leaves the app alone when told to', () => {
    const shop = new Shop();
    shop.merge(create({ connect: false }));
    expect(shop.files[DEPLOYMENT]).toBe(SAMPLE);
  });

  it('leaves variables that someone has pointed elsewhere', () => {
    const shop = new Shop();
    shop.merge(create());
    const edited = shop.files[DEPLOYMENT].replace('shop-db-rw', 'restored-rw');
    shop.files[DEPLOYMENT] = edited;
    expect(codes(shop.merge(remove()).findings)).toContain('app-not-edited');
    expect(shop.files[DEPLOYMENT]).toBe(edited);
  });
});

describe('names that are taken', () => {
  it('get a prefix for a second database, and either may go first', () => {
    const shop = new Shop({ [DEPLOYMENT]: `${SAMPLE}          env: []\n` });
    const original = shop.files;
    shop.merge([create(), create({ name: 'cart' })]);
    expect(shop.env().storefront).toMatchObject({
      ...POSTGRES,
      CART_PGHOST: 'cart-rw.storefront.svc',
      CART_PGPORT: '5432',
    });
    shop.merge(remove());
    expect(shop.merge(create({ name: 'cart' })).changes).toEqual([]);
    shop.merge(remove({ workload: DB.replace('shop-db', 'cart') }));
    expect(shop.files[DEPLOYMENT]).toBe(original[DEPLOYMENT]);
  });

  it.each([
    ['ConfigMap', 'v1', { data: { PGHOST: 'old' } }],
    ['Secret', 'v1', { stringData: { PGHOST: 'old' } }],
    [
      'SealedSecret',
      'bitnami.com/v1alpha1',
      { spec: { encryptedData: { DATABASE_URL: 'AgB' } } },
    ],
    [
      'ExternalSecret',
      'external-secrets.io/v1',
      { spec: { data: [{ secretKey: 'PGPASSWORD' }] } },
    ],
  ])('count where `envFrom` brings them from a %s', (kind, version, body) => {
    const from = kind === 'ConfigMap' ? 'configMapRef' : 'secretRef';
    const shop = new Shop({
      [DEPLOYMENT]: [
        deployment({ envFrom: [{ [from]: { name: 'own' } }] }),
        manifest(version, kind, 'own', body),
      ],
    });
    shop.merge(create());
    expect(Object.keys(shop.env().web)).toContain('SHOP_DB_PGHOST');
  });

  it('are never overwritten, and an equal one stays its author’s', () => {
    const env = [
      { name: 'PGPORT', value: '5432' },
      { name: 'HOST', value: 'old' },
    ];
    const shop = new Shop({ [DEPLOYMENT]: deployment({ env }) });
    const original = shop.files;
    const named = variables => create({ connect: { variables } });
    expect(codes(shop.errors(named({ PGHOST: 'HOST' })))).toEqual([
      'variable-in-use connect.variables.PGHOST',
    ]);
    expect(shop.errors(named({ PGHOST: 'PGUSER' }))).toHaveLength(2);
    expect(codes(shop.errors(named({ HOST: 'X' })))).toEqual([
      'request-invalid connect.variables',
    ]);
    expect(() => parseRequests([named({ PGHOST: 'a b' })])).toThrow(
      '`connect.variables.PGHOST` is not valid',
    );
    shop.merge(create());
    expect(shop.env().web).toEqual({ ...POSTGRES, HOST: 'old' });
    shop.merge(remove());
    expect(shop.files).toEqual(original);
  });
});

describe("a Component's several pods", () => {
  const files = {
    [DEPLOYMENT]: [
      app('Deployment', 'web', {
        initContainers: [{ name: 'migrate', image: 'web' }],
        containers: [proxy, web],
      }),
      app('StatefulSet', 'queue', { containers: [{ ...web, image: 'web:2' }] }),
      app('StatefulSet', 'cache', {
        containers: [{ name: 'redis', image: 'redis:8' }],
      }),
      app('CronJob', 'report', { containers: [web] }),
      app('Deployment', 'other', { containers: [web] }, { tier: 'batch' }),
    ],
  };
  const connectedIn = (shop: Shop) =>
    files[DEPLOYMENT].flatMap(({ kind, metadata: { name } }) =>
      Object.entries(shop.env({ kind, name }))
        .filter(([, env]) => env.PGHOST)
        .map(([container]) => `${name}/${container}`),
    );

  it('get the variables in their main containers, or in those that are named', () => {
    const shop = new Shop(files);
    const original = shop.files;
    expect(codes(shop.merge(create()).findings)).toContain(
      'app-connected connect.containers',
    );
    expect(connectedIn(shop)).toEqual(['web/web', 'queue/web', 'report/web']);
    shop.merge(connect({ containers: ['Deployment/web/web', 'migrate'] }));
    expect(connectedIn(shop)).toEqual(['web/web', 'web/migrate']);
    expect(shop.merge(connect()).changes).toEqual([]);
    expect(codes(shop.errors(connect({ containers: ['db'] })))).toEqual([
      'request-invalid containers',
    ]);
    shop.merge(remove());
    expect(shop.files).toEqual(original);
  });

  it.each([
    ['tier=batch', ['other/web']],
    ['tier in (batch, web), !absent', ['other/web']],
    ['tier!=batch', ['web/web', 'queue/web', 'report/web']],
    ['tier=(', []],
  ])('are found by the selector %s', (labelSelector, expected) => {
    const shop = new Shop(files);
    shop.hint = { labelSelector };
    shop.merge(create({ namespace: 'storefront' }));
    expect(connectedIn(shop)).toEqual(expected);
  });
});

describe.each([true, false])('a shared base, overlays: %s', overlays => {
  const both = ['dev', 'prod'];
  const shared = () =>
    new Shop(sharedBase(deployment(), { overlays }), { clusters: both });

  it('is patched for the one cluster, and the patch goes again', () => {
    const shop = shared();
    shop.merge(create({ component: undefined, namespace: 'storefront' }));
    const original = shop.files;
    const { changes, privileges } = shop.merge(connect());
    expect(changes.map(({ path }) => path)).toEqual([
      expect.stringContaining('overlays/dev/'),
    ]);
    expect(privileges.filter(({ claimants }) => !claimants)).toEqual([]);
    expect(shop.env().web).toEqual(POSTGRES);
    expect(shop.env({ cluster: 'prod' }).web).toEqual({});
    expect(shop.merge(connect()).changes).toEqual([]);
    shop.merge(connect({ disconnect: true }));
    expect(shop.files).toEqual(original);
  });

  it('connects both clusters, and gives back the tree', () => {
    const shop = shared();
    const original = shop.files;
    shop.merge(create({ clusters: both }));
    both.forEach(cluster =>
      expect(shop.env({ cluster }).web).toEqual(POSTGRES),
    );
    expect(shop.files['base/deployment.yaml'].includes('PGHOST')).toBe(
      !overlays,
    );
    shop.merge(remove({ clusters: both }));
    expect(shop.files).toEqual(original);
  });
});

describe('an app that cannot be edited', () => {
  const release = manifest(
    'helm.toolkit.fluxcd.io/v2',
    'HelmRelease',
    'storefront',
    {
      spec: { chartRef: { kind: 'OCIRepository', name: 'storefront' } },
    },
  );

  it.each([
    ['a chart', { [DEPLOYMENT]: release }, {}],
    ['another repository', {}, { name: 'till', namespace: 'storefront' }],
  ])('gets the lines to add: %s', (_, files, hint) => {
    const shop = new Shop(files);
    shop.hint = hint;
    const plan = shop.merge(create());
    expect(plan.changes.map(({ path }) => path)).not.toContain(DEPLOYMENT);
    expect(linesIn(plan, 'app-not-edited').env).toContainEqual({
      name: 'PGPASSWORD',
      valueFrom: { secretKeyRef: { name: 'shop-db-app', key: 'password' } },
    });
  });

  it('is not taken to be elsewhere while its file cannot be read', () => {
    const shop = new Shop();
    shop.files[DEPLOYMENT] += 'kind: twice\n';
    expect(shop.errors(create({ namespace: 'data' }))).toMatchObject([
      { code: 'file-unreadable', place: { path: DEPLOYMENT } },
    ]);
  });

  it('gives its owner no claim on the namespace that it names', () => {
    const shop = new Shop();
    shop.hint = { name: 'till', namespace: 'storefront', owner: PAYMENTS };
    expect(shop.plan(create()).privileges[0].claimants).toMatchObject({
      owners: [],
      apps: ['storefront'],
    });
  });
});

describe('a database in another namespace', () => {
  const workload = DB.replace('storefront', 'data');
  const elsewhere = { namespace: 'data', values: { networkPolicy: true } };
  const admitted = (shop: Shop) =>
    JSON.stringify(shop.object('NetworkPolicy', 'shop-db')).includes(
      '"kubernetes.io/metadata.name":"storefront"',
    );

  it('admits the app, and withholds what needs the Secret until that is copied', () => {
    const shop = new Shop();
    const plan = shop.merge(create(elsewhere));
    expect(admitted(shop)).toBe(true);
    expect(only(plan.findings, 'network-closed')).toEqual([]);
    expect(Object.keys(shop.env().storefront).join(' ')).toBe(
      'PGHOST PGPORT PGDATABASE',
    );
    expect(linesIn(plan, 'secret-elsewhere').env).toHaveLength(3);
    expect(shop.merge(create(elsewhere)).changes).toEqual([]);
    shop.merge(connect({ workload, secretsCopied: true }));
    expect(shop.env().storefront.PGUSER).toBe(POSTGRES.PGUSER);
    shop.merge(remove({ workload }));
    expect(shop.files[DEPLOYMENT]).toBe(SAMPLE);
  });

  it("admits the app beside a cluster's own values for one item", () => {
    const shop = new Shop({}, { operator: 'strimzi' });
    shop.merge(
      create({
        ...elsewhere,
        preset: 'strimzi/kafka',
        values: { networkPolicy: true, topics: [{ name: 'orders' }] },
        overrides: { dev: { topics: { orders: { partitions: 7 } } } },
      }),
    );
    expect(shop.object('KafkaTopic', 'orders').spec.partitions).toBe(7);
    expect(JSON.stringify(shop.object('Kafka', 'shop-db'))).toContain(
      '"kubernetes.io/metadata.name":"storefront"',
    );
  });

  it('opens its policy for a later app, and closes it again', () => {
    const copy = manifest('external-secrets.io/v1', 'ExternalSecret', 'copy', {
      spec: { target: { name: 'shop-db-app' } },
    });
    const shop = new Shop({ [DEPLOYMENT]: [deployment(), copy] });
    shop.merge(create({ ...elsewhere, component: undefined }));
    const original = shop.files;
    shop.merge(connect({ workload }));
    expect(admitted(shop)).toBe(true);
    expect(shop.env().web.PGPASSWORD).toBe(POSTGRES.PGPASSWORD);
    shop.merge(connect({ workload, disconnect: true }));
    expect(shop.files).toEqual(original);
  });

  it("gives the rule that the app's own policy lacks", () => {
    const deny = manifest('networking.k8s.io/v1', 'NetworkPolicy', 'deny', {
      spec: { podSelector: {}, policyTypes: ['Egress'] as string[] },
    });
    const shop = new Shop({ [DEPLOYMENT]: [deployment(), deny] });
    const egress = linesIn(shop.plan(create(elsewhere)), 'network-closed');
    expect(egress).toMatchObject([{ ports: [{ port: 5432 }] }]);
    const opened = { ...deny, spec: { ...(deny as any).spec, egress } };
    const { findings } = new Shop({
      [DEPLOYMENT]: [deployment(), opened],
    }).plan(create(elsewhere));
    expect(only(findings, 'network-closed')).toEqual([]);
  });
});

describe('Zalando', () => {
  const preset = 'zalando-postgres/database';
  const operator = 'zalando-postgres';
  const databases = [
    { name: 'orders', owner: 'shop_app' },
    { name: 'bills', owner: 'billing' },
  ];

  it('asks which user, and builds the URL from the renamed variables', () => {
    const shop = new Shop({}, { operator });
    const { findings, connect: choices } = shop.merge(
      create({ preset, values: { databases } }),
    );
    expect(codes(findings)).toContain('app-not-edited connect.user');
    expect(choices!.users).toEqual(['billing', 'shop_app']);
    shop.merge(
      connect({
        workload: 'postgresql.acid.zalan.do/storefront/shop-db',
        user: 'shop_app',
        variables: { PGUSER: 'LOGIN' },
      }),
    );
    const secret = 'shop-app.shop-db.credentials.postgresql.acid.zalan.do';
    expect(shop.env().storefront).toEqual({
      PGHOST: 'shop-db.storefront.svc',
      PGPORT: '5432',
      PGDATABASE: 'orders',
      LOGIN: `${secret} username`,
      PGPASSWORD: `${secret} password`,
      PGSSLMODE: 'require',
      DATABASE_URL:
        'postgresql://$(LOGIN):$(PGPASSWORD)@shop-db.storefront.svc:5432/orders?sslmode=require',
    });
  });

  it("follows the operator's settings for Secrets", () => {
    const configKubernetes = {
      secret_name_template: '{cluster}-{username}',
      enable_cross_namespace_secret: true,
    };
    const shop = new Shop({}, { operator, values: { configKubernetes } });
    const values = { databases: [{ name: 'a', owner: 'storefront.app' }] };
    shop.merge(create({ preset, namespace: 'data', values }));
    expect(shop.env().storefront.PGUSER).toBe(
      'shop-db-storefront.app username',
    );
  });
});

describe('Strimzi', () => {
  const workload = 'Kafka.kafka.strimzi.io/storefront/events';
  const kafka = values =>
    create({ preset: 'strimzi/kafka', name: 'events', values });
  const listener = {
    KAFKA_BOOTSTRAP_SERVERS: 'events-kafka-bootstrap.storefront.svc:9093',
    KAFKA_CA_CERT: 'events-cluster-ca-cert ca.crt',
  };

  it('adds the credentials with a user, and follows a change', () => {
    const shop = new Shop({}, { operator: 'strimzi' });
    expect(codes(shop.merge(kafka({})).findings)).toContain('app-connected');
    shop.merge(
      create({ preset: 'strimzi/user', name: 'web', parent: workload }),
    );
    expect(shop.env().storefront).toEqual({
      ...listener,
      KAFKA_SECURITY_PROTOCOL: 'SASL_SSL',
      KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
      KAFKA_USERNAME: 'web',
      KAFKA_PASSWORD: 'web password',
      KAFKA_SASL_JAAS_CONFIG: 'web sasl.jaas.config',
    });
    const update = values =>
      shop.merge({ verb: 'update', clusters: ['dev'], workload, values });
    update({
      authentication: 'tls',
      users: [{ name: 'web', authentication: 'tls' }],
    });
    expect(shop.env().storefront).toEqual({
      ...listener,
      KAFKA_SECURITY_PROTOCOL: 'SSL',
      KAFKA_USER_CERT: 'web user.crt',
      KAFKA_USER_KEY: 'web user.key',
    });
    update({ users: [] });
    expect(shop.files[DEPLOYMENT]).toBe(SAMPLE);
  });

  it.each([[['billing']], [['billing', 'refunds']]])(
    'gives an app none of the users %j when sign-in is switched on',
    names => {
      const shop = new Shop({}, { operator: 'strimzi' });
      shop.merge(kafka({ authentication: 'none', authorization: false }));
      const { findings } = shop.merge({
        verb: 'update',
        clusters: ['dev'],
        workload,
        values: {
          authentication: 'scram-sha-512',
          users: names.map(name => ({ name })),
        },
      });
      expect(codes(findings)).toContain('app-connected');
      expect(shop.env().storefront).toEqual({
        ...listener,
        KAFKA_SECURITY_PROTOCOL: 'SASL_SSL',
        KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
      });
    },
  );

  it("opens the listener to the app's namespace", () => {
    const shop = new Shop({}, { operator: 'strimzi' });
    shop.merge({
      ...kafka({ networkPolicy: true }),
      component: undefined,
      namespace: 'streams',
    });
    shop.merge(
      connect({ workload: workload.replace('storefront', 'streams') }),
    );
    expect(
      shop.object('Kafka', 'events').spec.kafka.listeners[0].networkPolicyPeers,
    ).toHaveLength(2);
  });
});

describe('permissions', () => {
  const claimantsOf = ({ privileges }) =>
    privileges
      .filter(({ object }) => object.startsWith('Deployment'))
      .map(({ claimants }) => claimants.app?.name ?? claimants.owners.join());

  it("cover the workload, the app, and the app's Component", () => {
    const shop = new Shop();
    shop.merge(create({ connect: false, owner: PAYMENTS }));
    const plan = shop.plan(connect());
    expect(plan.subjects.map(({ owner }) => owner)).toEqual([PAYMENTS, SHOP]);
    expect(claimantsOf(plan)).toEqual([PAYMENTS, 'storefront']);
  });

  it("cover a neighbour's Secret that a new manifest names as its own", () => {
    const shop = new Shop();
    shop.merge(create({ connect: false, owner: PAYMENTS, name: 'ledger' }));
    for (const name of ['ledger-app', 'ledger-superuser']) {
      const spec = { bootstrap: { initdb: { secret: { name } } } };
      const manifests = [
        manifest('postgresql.cnpg.io/v1', 'Cluster', 'shop-db', { spec }),
      ];
      expect(
        claimantsOf(shop.plan(create({ preset: undefined, manifests }))),
      ).toContain(PAYMENTS);
    }
  });

  it('cover a Kafka user with an owner of its own', () => {
    const shop = new Shop({}, { operator: 'strimzi' });
    const values = { users: [{ name: 'refunds' }] };
    shop.merge(
      create({ preset: 'strimzi/kafka', name: 'bus', values, connect: false }),
    );
    const path = Object.keys(shop.files).find(
      each => each.startsWith(FOLDER) && each.includes('refunds'),
    )!;
    shop.files[path] = shop.files[path].replace(
      'annotations:',
      `annotations:\n    ${ANNOTATIONS.owner}: ${PAYMENTS}`,
    );
    const workload = 'Kafka.kafka.strimzi.io/storefront/bus';
    expect(claimantsOf(shop.plan(connect({ workload })))).toContain(PAYMENTS);
  });
});

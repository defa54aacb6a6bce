import { cloneDeep, set } from 'lodash';
import { faultsOf } from '../__testUtils__/faults';
import { PRESET_IDS, REQUIRED_VALUES, render } from '../__testUtils__/presets';

const manifestsOf = (id, values = {}) =>
  render(id, { ...REQUIRED_VALUES[id], ...values }).manifests.map(
    ({ object }) => object,
  );
const edited = (object, changes) =>
  Object.entries(changes).reduce(
    (soFar, [path, value]) => set(soFar, path, value),
    cloneDeep(object),
  );

const kafka = manifestsOf('strimzi/kafka', {
  topics: [{ name: 'a' }],
  users: [{ name: 'b' }],
});
const resource = (id: string) => ({
  id,
  nameTemplate: '{{ .uid }}',
  spec: {},
});
const SOUND = Object.fromEntries(
  [
    ...PRESET_IDS.flatMap(id => manifestsOf(id)),
    ...manifestsOf('cloudnative-pg/database', {
      backupDestination: 's3://acme',
    }),
    ...kafka,
    ...manifestsOf('lynq/form', { hub: 'orders' }),
    ...manifestsOf('tenant-operator/template', { registry: 'orders' }),
    {
      apiVersion: 'monitoring.coreos.com/v1',
      kind: 'PrometheusRule',
      metadata: { name: 'rules' },
      spec: {
        groups: [{ name: 'a', rules: [{ alert: 'Down', expr: 'up == 0' }] }],
      },
    },
  ]
    .filter(
      ({ apiVersion }) =>
        /[.].*[/]/.test(apiVersion) && !apiVersion.includes('k8s.io'),
    )
    .map(object => [object.kind, object]),
);
const RULE = 'spec.groups.0.rules.0';

function said(kind, changes, { isNew = true } = {}) {
  const neighbours = Object.values(SOUND).filter(each => each.kind !== kind);
  return faultsOf(edited(SOUND[kind], changes), {
    old: isNew ? undefined : SOUND[kind],
    neighbours,
  }).map(
    ({ rule, message, failed }) =>
      `${failed ? 'failed' : rule.severity}: ${message}`,
  );
}

describe('the built-in rules', () => {
  it.each(Object.keys(SOUND))('have nothing against a sound %s', kind => {
    expect(said(kind, {})).toEqual([]);
    expect(said(kind, {}, { isNew: false })).toEqual([]);
  });

  it.each<[string, object, RegExp]>([
    [
      'Cluster',
      { 'spec.resources.limits.cpu': 0.1 },
      /`cpu` is above its limit of `0.1`/,
    ],
    [
      'Cluster',
      { 'spec.postgresql.parameters.shared_buffers': '2GB' },
      /below its `shared_buffers`/,
    ],
    [
      'Cluster',
      { 'spec.postgresql.parameters.port': '1' },
      /sets `port` itself/,
    ],
    [
      'Cluster',
      { 'spec.postgresql.parameters.min_wal_size': '2GB' },
      /must be below/,
    ],
    ['Cluster', { 'spec.imageName': 'registry.test:5000/postgres' }, /no tag/],
    ['Cluster', { 'spec.env': [{ name: 'PGDATA' }] }, /reserves/],
    ['ScheduledBackup', { 'spec.schedule': '0 0 24 * * *' }, /cannot read/],
    ['postgresql', { 'metadata.name': 'orders.db' }, /no Service can/],
    ['postgresql', { 'metadata.name': 'a'.repeat(53) }, /`53` characters/],
    ['postgresql', { 'spec.users': {} }, /not among the users/],
    [
      'postgresql',
      { 'spec.users.app': ['login', 'NOLOGIN'] },
      /given and denied/,
    ],
    [
      'postgresql',
      { 'spec.maintenanceWindows': ['Mon:23:00-01:00'] },
      /ends before/,
    ],
    ['Kafka', { 'spec.kafka.listeners.0.port': 9404 }, /keeps the port/],
    [
      'Kafka',
      { 'spec.kafka.listeners.0.configuration.bootstrap.nodePort': 1 },
      /does not take/,
    ],
    ['Kafka', { 'spec.kafka.metadataVersion': '9.0-IV1' }, /newer than/],
    ['KafkaNodePool', { 'spec.jvmOptions.-Xmx': '4g' }, /above its memory/],
    ['KafkaTopic', { 'spec.replicas': 4 }, /more than the `3` brokers/],
    [
      'KafkaTopic',
      { 'spec.config': { 'min.insync.replicas': '4' } },
      /no write/,
    ],
    [
      'KafkaUser',
      { 'spec.authorization.acls': [{ resource: { type: 'cluster' } }] },
      /does not enforce/,
    ],
    ['Certificate', { 'spec.duration': '90d' }, /knows no days/],
    ['Certificate', { 'spec.commonName': 'é'.repeat(33) }, /`66` bytes/],
    [
      'Certificate',
      { 'spec.privateKey': { algorithm: 'ECDSA', size: 2048 } },
      /cannot have/,
    ],
    ['Issuer', { 'spec.ca.secretName': 'ca' }, /exactly one type/],
    ['Prometheus', { 'spec.scrapeTimeout': '1m' }, /longer than/],
    [
      'ServiceMonitor',
      { 'spec.endpoints.0.relabelings': [{ action: 'drop', regex: '(?!a)' }] },
      /no regular/,
    ],
    ['PrometheusRule', { [`${RULE}.expr`]: 'sum(up' }, /cannot read/],
    [
      'PrometheusRule',
      { [`${RULE}.expr`]: 'rate(requests_total) > 1' },
      /cannot read/,
    ],
    [
      'PrometheusRule',
      { [`${RULE}.annotations.a`]: '{{ $label.pod }}' },
      /no valid template/,
    ],
    ['LynqForm', { 'spec.services': [resource('settings')] }, /Two resources/],
    [
      'LynqForm',
      {
        'spec.services': ['ab', 'bc', 'ca'].map(([id, next]) => ({
          ...resource(id),
          dependIds: [next],
        })),
      },
      /waits for itself/,
    ],
    [
      'TenantTemplate',
      { 'spec.configMaps.0.nameTemplate': '{{ .uid }' },
      /no valid Go/,
    ],
    ['ArgoCD', { 'spec.sso.provider': 'dex' }, /Dex has no/],
  ])('refuse a new %s with %j', (kind, changes, message) => {
    const errors = said(kind, changes).filter(text => text.startsWith('error'));
    expect(errors.join('\n')).toMatch(message);
  });

  it.each<[string, object, RegExp]>([
    ['postgresql', { 'spec.volume.size': '10G' }, /^error.*cannot shrink/],
    [
      'postgresql',
      { 'spec.volume.storageClass': 'fast' },
      /^error.*from unset to `fast`/,
    ],
    ['postgresql', { 'spec.postgresql.version': '16' }, /^error.*cannot go/],
    [
      'Cluster',
      { 'spec.imageName': 'postgres:16.4' },
      /^error.*cannot go back/,
    ],
    [
      'Cluster',
      { 'spec.bootstrap.initdb.database': 'other' },
      /^error.*only when/,
    ],
    ['Kafka', { 'spec.kafka.version': '4.2.1' }, /^error.*Older brokers/],
    [
      'KafkaNodePool',
      { 'spec.storage.volumes.0.size': '1Gi' },
      /^error.*cannot shrink/,
    ],
    ['KafkaTopic', { 'spec.partitions': 2 }, /^error.*from `3` partitions/],
    ['KafkaTopic', { 'spec.partitions': undefined }, /^error.*no count/],
    ['KafkaTopic', { 'spec.topicName': 'other' }, /^error.*rename/],
    [
      'KafkaTopic',
      { 'spec.config': { 'retention.ms': 1000 } },
      /^warning.*deletes older/,
    ],
    [
      'Prometheus',
      { 'spec.storage': undefined },
      /^error.*leave their volumes/,
    ],
    ['Prometheus', { 'spec.retention': '1w' }, /^warning.*deletes the older/],
    ['LynqForm', { 'spec.configMaps': [] }, /^warning.*deleted for every/],
    ['LynqHub', { 'spec.source.mysql.table': 'other' }, /^warning.*is deleted/],
  ])('object to a %s that changes to %j', (kind, changes, message) => {
    expect(said(kind, changes, { isNew: false })).toEqual([
      expect.stringMatching(message),
    ]);
  });

  it.each<[string, object]>([
    ['postgresql', { 'spec.volume.size': '10240Mi' }],
    ['Cluster', { 'spec.walStorage': { size: '5Gi', storageClass: 'fast' } }],
    [
      'Cluster',
      {
        'spec.postgresql.parameters': {
          shared_buffers: '256MB',
          log_destination: 'csvlog',
        },
      },
    ],
    ['ScheduledBackup', { 'spec.schedule': '0 */15 1-5,22 ? JAN-jun mon' }],
    ['Kafka', { 'spec.kafka.version': '4.3.0' }],
    ['KafkaTopic', { 'spec.topicName': 'a', 'spec.partitions': 4 }],
    [
      'PrometheusRule',
      {
        [`${RULE}.expr`]:
          'max_over_time((sum by (job) (rate(a{b=~"c|d"}[5m] offset 1h)))[1h:1m]) > on(job) group_left b',
        [`${RULE}.annotations.a`]:
          '{{ range $i, $x := query "up{a=\\"}}\\"}" }}{{ $x }}{{ end }} {{ $value | humanize }}',
      },
    ],
  ])('accept a %s that changes to %j', (kind, changes) => {
    expect(said(kind, changes, { isNew: false })).toEqual([]);
  });

  it.each([
    [{ initdb: { database: 'a' } }, { recovery: { database: 'a' } }, 0],
    [
      { initdb: { database: 'a' } },
      { initdb: { database: 'a', owner: 'a' } },
      0,
    ],
    [{ recovery: {} }, { recovery: { database: 'a' } }, 0],
    [{ recovery: { database: 'a' } }, { recovery: { database: 'b' } }, 1],
    [{ initdb: { database: 'a' } }, { recovery: { database: 'b' } }, 1],
    [
      { initdb: { database: 'a' } },
      { initdb: { database: 'a', owner: 'app' } },
      1,
    ],
  ])('compare the names in a bootstrap from %j to %j', (from, to, count) => {
    const [old, object] = [from, to].map(bootstrap =>
      edited(SOUND.Cluster, { 'spec.bootstrap': bootstrap }),
    );
    expect(
      faultsOf(object, { old }).filter(
        ({ message, failed }) => failed || /only when/.test(message),
      ),
    ).toHaveLength(count);
  });

  it('warn of a size below a claim that was grown by hand', () => {
    const claim = (name: string, storage: string) => ({
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name },
      spec: { resources: { requests: { storage } } },
    });
    const old = SOUND.postgresql;
    expect(
      faultsOf(edited(old, { 'spec.volume.size': '20Gi' }), {
        old,
        neighbours: [
          claim('pgdata-orders-2-0', '90Gi'),
          claim('pgdata-orders-0', '30Gi'),
        ],
      }),
    ).toMatchObject([
      {
        message: expect.stringContaining(
          '`pgdata-orders-0` was grown to `30Gi`',
        ),
      },
    ]);
  });
});

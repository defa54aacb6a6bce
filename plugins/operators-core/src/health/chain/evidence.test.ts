import { merge } from 'lodash';
import { builtInRules } from '../../status/__testUtils__/builtInRules';
import { Observer } from '../../status/Observer';
import { diagnose } from '../diagnosis/diagnose';
import { liveDetails } from '../liveDetails';
import { withEvidence } from './evidence';
import { refine } from './refine';

const NOW = Date.parse('2026-06-01T12:00:00Z');
const ago = (minutes: number) =>
  new Date(NOW - minutes * 60_000).toISOString().replace('.000', '');
const DAY = 24 * 60;

/** Conditions, each written as `type/status/reason/message`. */
const saying = (...conditions: string[]) => ({
  conditions: conditions.map(text => {
    const [type, status, reason = type, message = reason] = text.split('/');
    return { type, status, reason, message, lastTransitionTime: ago(1) };
  }),
});

const READY = { status: saying('Ready/True') };
const kinds = builtInRules().recipes.all.flatMap(recipe => recipe.kinds);
const WORKING = {
  Cluster: {
    spec: { instances: 2 },
    status: {
      phase: 'Cluster in healthy state',
      readyInstances: 2,
      ...READY.status,
    },
  },
  postgresql: {
    spec: { numberOfInstances: 1, enableLogicalBackup: true },
    status: { PostgresClusterStatus: 'Running' },
  },
  Prometheus: { status: saying('Available/True') },
  Alertmanager: { status: saying('Available/True') },
  ArgoCD: { status: { phase: 'Available' } },
  LynqForm: { status: saying('Applied/True') },
  TenantTemplate: { status: saying('Applied/True') },
};

const named = (name: string, rest = {}, age = 1) =>
  merge(
    { metadata: { name, namespace: 'shop', creationTimestamp: ago(age) } },
    rest,
  );

/** A working object of a kind with some changes, on a cluster that holds these lists. */
function observe(kind: string, changes = {}, lists = {}) {
  const known = kinds.find(one => one.kind === kind);
  const base = known?.statusless ? {} : (WORKING[kind] ?? READY);
  const apiVersion = known
    ? `${known.group}/${known.version}`
    : 'example.com/v1';
  const object = merge(
    named('one', { apiVersion, kind }, 5),
    known && base,
    changes,
  );
  const live: any = {
    objects: ({ kind: wanted }) =>
      lists[wanted]?.status
        ? lists[wanted]
        : { status: 'ok', value: lists[wanted] ?? [] },
    kinds: group => ({
      status: 'ok',
      value: [{ group, kind, plural: 'widgets' }],
    }),
  };
  const observer = new Observer(live, builtInRules(), NOW);
  return refine(withEvidence(observer.judge(object as any)));
}

const event = (kind: string, reason: string, age = 1) => ({
  Event: [
    named(
      'e',
      { reason, message: `${reason}!`, involvedObject: { kind, name: 'one' } },
      age,
    ),
  ],
});
const backup = (phase: string, age: number) =>
  named(`b${age}`, { status: { phase, stoppedAt: ago(age) } }, age);
const pod = (name: string, labels = {}, age = 1) =>
  named(name, { metadata: { labels }, status: { phase: 'Running' } }, age);
const master = pod('one-0', { 'spilo-role': 'master' });
const claim = (storage: string) => ({
  spec: { resources: { requests: { storage } } },
});
const cronJob = (lastSuccessfulTime: string) => ({
  CronJob: [
    named('dump', { status: { lastScheduleTime: ago(9), lastSuccessfulTime } }),
  ],
});

it.each(kinds)('finds nothing wrong with a working $kind', ({ kind }) => {
  expect(observe(kind)).toMatchObject({ verdict: 'healthy' });
});

// prettier-ignore
const BY_STATUS: [string, string, string, object, object?][] = [
  ['Certificate', 'degraded', 'expired at', { notAfter: ago(1) }],
  ['Certificate', 'degraded', 'renewal was due', { notAfter: ago(-DAY), renewalTime: ago(61) }],
  ['Certificate', 'healthy', 'Ready', { notAfter: ago(-DAY), renewalTime: ago(59) }],
  ['Certificate', 'degraded', 'in a row: 2', { failedIssuanceAttempts: 2 }],
  ['Certificate', 'degraded', 'not valid before', { notBefore: ago(-DAY) }],
  ['Cluster', 'degraded', 'Denied', saying('Ready/True', 'ContinuousArchiving/False/Denied')],
  ['Cluster', 'degraded', 'LastBackupFailed', saying('Ready/True', 'LastBackupSucceeded/False/LastBackupFailed')],
  ['Cluster', 'healthy', '', { lastFailedBackup: ago(DAY), ...saying('Ready/True', 'LastBackupSucceeded/False/BackupStarted') }],
  ['Cluster', 'degraded', 'last backup failed', { lastFailedBackup: ago(1), lastSuccessfulBackup: ago(9) }],
  ['Cluster', 'degraded', 'Backup b2 failed', {}, { Backup: [backup('completed', 3), backup('failed', 2)] }],
  ['Cluster', 'healthy', '', {}, { Backup: [backup('failed', 3), backup('completed', 2)] }],
  ['Cluster', 'degraded', 'six hours', {}, { Backup: [backup('pending', DAY)] }],
  ['Cluster', 'degraded', 'Secret ca expired', { certificates: { expirations: { ca: '2026-05-01 00:00:00 +0000 UTC' } } }],
  ['Cluster', 'healthy', '', { certificates: { expirations: { ca: '2026-07-01 00:00:00 +0000 UTC' } } }],
  ['Cluster', 'degraded', 'Role app: owns objects', { managedRolesStatus: { cannotReconcile: { app: ['owns objects'] } } }],
  ['Cluster', 'degraded', 'no room', { tablespacesStatus: [{ name: 't', error: 'no room' }] }],
  ['Cluster', 'degraded', 'Mismatch', saying('Ready/True', 'ConsistentSystemID/False/Mismatch')],
  ['Cluster', 'degraded', 'one-2', { unusablePVC: ['one-2'] }],
  ['Cluster', 'degraded', 'RetentionPolicyFailed!', {}, event('Cluster', 'RetentionPolicyFailed')],
  ['Cluster', 'progressing', '1 of 2 instances', { readyInstances: 1 }],
  ['Cluster', 'progressing', 'one-3', { instancesStatus: { failed: ['one-3'] } }],
  ['Cluster', 'healthy', '', {}, { Backup: { status: 'forbidden', message: 'No.' } }],
  ['Cluster', 'unknown', 'Slow.', {}, { Backup: { status: 'unreachable', message: 'Slow.' } }],
  ['ScheduledBackup', 'degraded', 'was due', { nextScheduleTime: ago(61) }],
  ['ScheduledBackup', 'healthy', '', { nextScheduleTime: ago(1) }],
  ['ScheduledBackup', 'degraded', 'bad method', { error: 'bad method' }],
  ['ScheduledBackup', 'degraded', 'BackupCreation!', {}, event('ScheduledBackup', 'BackupCreation')],
  ['postgresql', 'progressing', 'not joined the cluster: one-1', {}, { Pod: [master, pod('one-1')] }],
  ['postgresql', 'degraded', 'not joined the cluster: one-1', {}, { Pod: [master, pod('one-1', {}, 16)] }],
  ['postgresql', 'degraded', 'nothing takes writes', {}, { Pod: [pod('one-0', { 'spilo-role': 'replica' })] }],
  ['postgresql', 'degraded', 'CronJob dump', {}, cronJob(ago(DAY))],
  ['postgresql', 'healthy', '', {}, cronJob(ago(8))],
  ['postgresql', 'degraded', 'Upgrade!', {}, event('postgresql', 'Major Version Upgrade')],
  ['Kafka', 'degraded', 'Reverting', saying('Ready/True', 'Warning/True/ScaleDownPreventionCheck/Reverting')],
  ['Kafka', 'healthy', '', saying('Ready/True', 'Warning/True/KafkaStorage/One node and ephemeral storage will lose data')],
  ['Kafka', 'healthy', '', saying('Ready/True', 'Warning/True/KafkaMinInsyncReplicas')],
  ['Kafka', 'progressing', '1 of 3 nodes', {}, { Pod: [pod('a', { 'strimzi.io/pool-name': 'p' }), pod('b')], KafkaNodePool: [{ spec: { replicas: 3 } }] }],
  ['KafkaTopic', 'progressing', 'ongoing', { replicasChange: { state: 'ongoing' } }],
  ['KafkaTopic', 'degraded', 'No racks', { replicasChange: { state: 'pending', message: 'No racks' } }],
  ['KafkaMirrorMaker2', 'degraded', 'failed: a->b', { connectors: [{ name: 'a->b', tasks: [{ state: 'FAILED' }] }] }],
  ['Prometheus', 'progressing', 'NoPodReady', saying('Available/False/NoPodReady')],
  ['Prometheus', 'degraded', 'NoPodReady', { conditions: [{ status: 'False', message: 'NoPodReady', lastTransitionTime: ago(16) }] }],
  ['Prometheus', 'degraded', 'IgnoredFields', saying('Available/True', 'Reconciled/True/IgnoredFields')],
  ['Alertmanager', 'progressing', '0 of 1 replicas', { availableReplicas: 0 }],
  ['PrometheusRule', 'degraded', 'InvalidConfiguration!', {}, event('PrometheusRule', 'InvalidConfiguration')],
  ['PodMonitor', 'degraded', 'Bad', { bindings: [saying('Accepted/True'), saying('Accepted/False/Bad')] }],
  // The event is older than the spec.
  ['ServiceMonitor', 'healthy', '', {}, event('ServiceMonitor', 'InvalidConfiguration', 6)],
  ['ServiceMonitor', 'unknown', 'No.', {}, { Event: { status: 'forbidden', message: 'No.' } }],
  ['ArgoCD', 'degraded', 'failed: sso', { sso: 'Failed' }],
  ['ArgoCD', 'progressing', 'notificationsController', { notificationsController: 'Pending' }],
  ['LynqHub', 'progressing', '1 of 3 nodes', { ready: 1, desired: 3 }],
  ['LynqNode', 'degraded', 'skipped', { skippedResources: 1 }],
  ['Tenant', 'degraded', '2 of its resources failed', { failedResources: 2 }],
  ['Certificate', 'unknown', 'cannot be evaluated', { notAfter: 'soon' }],
];

it.each(BY_STATUS)(
  'calls a %s %s: %s',
  (...[kind, verdict, reason, status, lists]) => {
    expect(observe(kind, { status }, lists)).toMatchObject({
      verdict,
      reason: expect.stringContaining(reason),
    });
  },
);

// prettier-ignore
it.each<[string, string, string, object, object]>([
  ['postgresql', 'degraded', 'major upgrade failed', { metadata: { annotations: { 'last-major-upgrade-failure': ago(1) } } }, {}],
  ['postgresql', 'progressing', '1 of 3 instances', { spec: { numberOfInstances: 3 } }, { Pod: [master] }],
  ['Cluster', 'suspended', 'fenced', { metadata: { annotations: { 'cnpg.io/fencedInstances': '["*"]' } } }, {}],
  ['Cluster', 'degraded', '35 days', { spec: { backup: {} }, status: { lastSuccessfulBackup: ago(36 * DAY) } }, {}],
  ['ScheduledBackup', 'suspended', 'no backups', { spec: { suspend: true }, status: { nextScheduleTime: ago(DAY) } }, {}],
  ['Kafka', 'progressing', 'runs Kafka 4.2.0', { spec: { kafka: { version: '4.3.1' } }, status: { kafkaVersion: '4.2.0' } }, {}],
  ['KafkaNodePool', 'progressing', '1 of 3 nodes', { spec: { replicas: 3 }, status: { replicas: 1 } }, {}],
  ['KafkaConnect', 'progressing', '1 of 2 workers', { spec: { replicas: 2 } }, { Pod: [pod('a')] }],
  ['Prometheus', 'degraded', '20Gi by hand', { spec: { storage: { volumeClaimTemplate: claim('20Gi') } } }, { Pod: [pod('p-0')], PersistentVolumeClaim: [named('db-p-0', claim('10Gi'))] }],
])('calls a %s %s by what it asks for: %s', (kind, verdict, reason, changes, lists) => {
  expect(observe(kind, changes, lists)).toMatchObject({
    verdict,
    reason: expect.stringContaining(reason),
  });
});

it('reads the CRD of a kind with no rule and no summary', () => {
  const additionalPrinterColumns = [
    { name: 'Ready', jsonPath: '.status.humming' },
  ];
  const crd = {
    spec: { versions: [{ name: 'v1', additionalPrinterColumns }] },
  };
  const status = { humming: true };
  expect(observe('Widget', { status }).verdict).toBe('unknown');
  expect(
    observe('Widget', { status }, { CustomResourceDefinition: [crd] }).verdict,
  ).toBe('healthy');
});

describe('a database with backups', () => {
  const traceOf = (lists: object, status = {}) => {
    const primary = observe('Cluster', { status }, lists);
    return { primary, links: { resources: [primary] } };
  };

  it('leads with a failed backup, and tells when the last good one ended', () => {
    const trace = traceOf({
      Backup: [
        backup('completed', 9),
        backup('completed', 7),
        backup('failed', 2),
      ],
    });
    expect(diagnose('one', trace).headline).toBe(
      'one is degraded: the backup of Cluster one is failing.',
    );
    expect(liveDetails(trace).lastBackupAt).toBe(ago(7));
  });

  it('falls back on the status where Backups may not be read, and says so', () => {
    const trace = traceOf(
      { Backup: { status: 'forbidden', message: 'No.' } },
      { lastSuccessfulBackup: ago(3) },
    );
    expect(liveDetails(trace)).toMatchObject({
      lastBackupAt: ago(3),
      problems: ['Its backups could not be read: No.'],
    });
  });
});

describe('a built-in kind', () => {
  const verdictOf = (apiVersion: string, kind: string, rest: object) =>
    builtInRules().judge(named('one', { apiVersion, kind, ...rest }) as any)
      .verdict;

  it.each([
    ['healthy', '10240Mi', {}],
    ['progressing', '20Gi', {}],
    ['degraded', '20Gi', saying('NodeResizeError/True')],
    [
      'degraded',
      '20Gi',
      { allocatedResourceStatuses: { storage: 'ControllerResizeInfeasible' } },
    ],
    ['degraded', '10Gi', { modifyVolumeStatus: { status: 'Infeasible' } }],
  ])(
    'is a %s claim of 10Gi that asks for %s with %j',
    (verdict, size, more) => {
      const status = { phase: 'Bound', capacity: { storage: '10Gi' }, ...more };
      expect(
        verdictOf('v1', 'PersistentVolumeClaim', { ...claim(size), status }),
      ).toBe(verdict);
    },
  );

  it.each([
    ['degraded', { revision: 'new' }],
    [
      'degraded',
      {
        revision: 'old',
        resources: [{ hookType: 'PostSync', hookPhase: 'Failed' }],
      },
    ],
    ['healthy', { revision: 'old' }],
  ])(
    'is a %s Application that is Synced after the failed sync %j',
    (verdict, syncResult) => {
      const status = {
        sync: { status: 'Synced', revision: 'new' },
        health: { status: 'Healthy' },
        operationState: { phase: 'Failed', syncResult },
      };
      expect(verdictOf('argoproj.io/v1alpha1', 'Application', { status })).toBe(
        verdict,
      );
    },
  );
});

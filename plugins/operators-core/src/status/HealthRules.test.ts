import { Recipes } from '../recipes/Recipes';
import { builtInRules } from './__testUtils__/builtInRules';
import { HealthRules } from './HealthRules';

const widget = (status, rest = {}) => ({
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name: 'w', generation: 2 },
  status,
  ...rest,
});

/** Each is written `Type=Status/Reason`. */
const conditions = (...entries) => ({
  conditions: entries.map(entry => {
    const [type, status, reason] = entry.split(/[=/]/);
    return { type, status, reason };
  }),
});

describe('a kind with no rule', () => {
  it.each([
    ['healthy', conditions('Ready=True')],
    [
      'healthy',
      conditions(
        'Ready=True',
        'BackupConfigured=False',
        'Warning=True/Deprecated',
      ),
    ],
    [
      'healthy',
      conditions('Available=True', 'Progressing=True/NewReplicaSetAvailable'),
    ],
    ['healthy', { phase: 'ProvisioningSucceeded' }],
    ['healthy', { members: 3, readyMembers: 3 }],
    ['healthy', { parents: [conditions('Accepted=True')] }],
    ['healthy', { state: 'ok', lastBackup: { state: 'failed' } }],
    ['degraded', conditions('Ready=False')],
    ['degraded', conditions('NotReady=True/Timeout')],
    ['degraded', conditions('Ready=True', 'Synced=False/ReconcileError')],
    ['degraded', conditions('Ready=True', 'Degraded=True')],
    ['degraded', conditions('Reconciling=True', 'Ready=False/BuildFailed')],
    ['degraded', { ...conditions('Ready=True'), tasks: [{ state: 'FAILED' }] }],
    ['degraded', { state: 'Created', storage: { health: 'HEALTH_WARN' } }],
    ['degraded', { phase: 'Running', error: { message: 'disk full' } }],
    ['degraded', { phase: 'CreateFailed', observedGeneration: 1 }],
    ['degraded', 'Failed'],
    ['degraded', conditions('ACK.ResourceSynced=True', 'ACK.Terminal=True')],
    ['degraded', conditions('Ready=True', 'DiskPressure=True')],
    ['healthy', { state: 'Verified' }],
    ['progressing', { phase: 'Rebalancing' }],
    ['progressing', conditions('Ready=False/Creating')],
    ['progressing', conditions('Ready=False', 'Progressing=True')],
    ['progressing', conditions('Ready=Unknown')],
    ['progressing', { state: 'Waiting for pods to be ready' }],
    ['progressing', { phase: 'Running', observedGeneration: 1 }],
    ['progressing', { phase: 'Running', replicas: 3, readyReplicas: 1 }],
    ['suspended', conditions('Ready=True', 'Paused=True')],
    ['healthy', conditions('Discoverable=True')],
    ['healthy', conditions('Ready=True', 'MetricsReady=False/MetricsDisabled')],
    ['healthy', { conditions: { Ready: { status: 'true' } } }],
    ['healthy', { desiredNumberScheduled: 2, numberReady: 2 }],
    ['healthy', { phase: 'Ready', disk: { bytesAvailable: 1, bytesTotal: 9 } }],
    ['degraded', { phase: 'Ready', cache: 'Failed' }],
    ['degraded', { phase: 'Ready', failedNodes: ['a'] }],
    ['degraded', { phase: 'Ready', validationErrors: ['no such port'] }],
    ['degraded', { phase: 'Unbound' }],
    ['degraded', { phase: 'Ready', valid: false }],
    ['degraded', conditions('Ready=True', 'Quorum=False/MembersLost')],
    ['progressing', { phase: 'Running', ready: '1/3' }],
    ['progressing', { phase: 'Running', workers: { size: 3, ready: 1 } }],
    ['unknown', conditions('Initialized=True')],
    ['unknown', conditions('Ready=True', 'StorageReady=False')],
    ['unknown', conditions('Ready=True', 'Disrupted=True')],
    ['unknown', conditions('Synced=True', 'Zorbled=False')],
    ['unknown', { phase: 'Zorbled', replicas: 1, readyReplicas: 1 }],
    ['unknown', { phase: 'Running', message: 'Cannot reach the bucket' }],
    ['unknown', { phase: 'Running', lastError: 'no quorum' }],
    ['unknown', undefined],
    ['unknown', { observedGeneration: 2, message: 'ready when you are' }],
    ['unknown', conditions('Failed=False')],
    ['unknown', { phase: 'Zorbled', conditions: [null, 7, { type: 3 }] }],
  ])('is %s with %j', (verdict, status) => {
    expect(builtInRules().judge(widget(status)).verdict).toBe(verdict);
  });

  it.each([
    ['healthy', { stage: 'Humming' }, ['Pending', 'Humming', 'Failed']],
    ['unknown', { stage: 'Humming' }, ['Humming', 'Coughing', 'Failed']],
    ['unknown', { stage: 'Humming' }, undefined],
    ['progressing', { stage: 'Running' }, ['Running', 'Succeeded', 'Failed']],
    ['degraded', { stage: 'Humming', ...conditions('Quorate=False') }, []],
    ['progressing', { stage: 'Ready', conditions: [] }, []],
  ])('is %s with %j, by a CRD with the enum %j', (verdict, status, choices) => {
    const additionalPrinterColumns = [
      { name: 'Status', jsonPath: '.status.stage' },
      {
        name: 'Ready',
        jsonPath: '.status.conditions[?(@.type=="Quorate")].status',
      },
    ];
    const properties = { status: { properties: { stage: { enum: choices } } } };
    const schema = { openAPIV3Schema: { properties } };
    const crd: any = {
      spec: { versions: [{ name: 'v1', additionalPrinterColumns, schema }] },
    };
    const object = widget({ ...conditions('Quorate=True'), ...status });
    expect(builtInRules().judge(object, crd).verdict).toBe(verdict);
  });

  it('is not healthy while it is being deleted', () => {
    const metadata = { name: 'w', deletionTimestamp: '2026-01-01T00:00:00Z' };
    expect(
      builtInRules().judge(widget({ phase: 'Ready' }, { metadata })),
    ).toMatchObject({
      verdict: 'progressing',
      reason: 'It is being deleted.',
    });
  });
});

describe('a rule', () => {
  const rule = {
    suspended: 'has(spec.off)',
    inProgress: 'has(status.busy)',
    failed: 'has(status.bad)',
    current: 'status.size > 0',
    message: 'status.words',
  };
  const rules = new HealthRules(new Recipes([]), [
    { group: 'example.com', kind: 'Widget', rule },
  ]);

  it.each([
    [{ size: 1, words: 'Fine' }, {}, 'healthy', 'Fine'],
    [{ size: 1, bad: 1 }, {}, 'degraded', 'by the rule for Widget'],
    [{ size: 1, bad: 1, busy: 1 }, {}, 'progressing', 'by the rule'],
    [{ size: 0 }, {}, 'progressing', 'by the rule'],
    [{ bad: 1, observedGeneration: 1 }, {}, 'progressing', 'generation 1'],
    [{ size: 1 }, { off: true }, 'suspended', 'by the rule'],
    [undefined, {}, 'progressing', 'no status yet'],
    [{}, {}, 'progressing', 'no status yet'],
    [
      { other: 1 },
      {},
      'unknown',
      "'current' rule for Widget cannot be evaluated",
    ],
  ])('judges %j with the spec %j as %s', (status, spec, verdict, reason) => {
    expect(rules.judge(widget(status, { spec }))).toMatchObject({
      verdict,
      reason: expect.stringContaining(reason),
    });
  });
});

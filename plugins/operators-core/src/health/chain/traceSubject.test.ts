import { builtInRules } from '../../status/__testUtils__/builtInRules';
import { Observer } from '../../status/Observer';
import { describeTrace } from '../describeTrace';
import { traceSubject } from './traceSubject';

const CREATED = '2026-01-01T00:00:00Z';
const ref = {
  group: 'acid.zalan.do',
  kind: 'postgresql',
  namespace: 'shop',
  name: 'db',
};

const object = (apiVersion, kind, name, rest) => ({
  apiVersion,
  kind,
  ...rest,
  metadata: {
    name,
    namespace: 'shop',
    labels: { 'spilo-role': 'master' },
    creationTimestamp: CREATED,
    generation: 2,
  },
});
const database = status =>
  object('acid.zalan.do/v1', 'postgresql', 'db', { status });
const operator = status =>
  object('apps/v1', 'Deployment', 'postgres-operator', { status });

const HEALTHY = {
  postgresql: [database({ PostgresClusterStatus: 'Running' })],
  Deployment: [operator({ availableReplicas: 1 })],
  Pod: [
    object('v1', 'Pod', 'db-0', {
      status: {
        phase: 'Running',
        conditions: [{ type: 'Ready', status: 'True' }],
      },
    }),
  ],
};

function diagnosisAfter(minutes, changes) {
  const byKind = { ...HEALTHY, ...changes };
  const live: any = {
    objects: ({ kind }) =>
      byKind[kind]?.status
        ? byKind[kind]
        : { status: 'ok', value: byKind[kind] ?? [] },
    kinds: () => ({
      status: 'ok',
      value: [
        { ...ref, version: 'v1', plural: 'postgresqls', namespaced: true },
      ],
    }),
  };
  const observer = new Observer(
    live,
    builtInRules(),
    Date.parse(CREATED) + minutes * 60_000,
  );
  const trace = traceSubject(
    { control: observer, target: observer },
    { type: 'workload', ref },
  );
  return describeTrace('db', trace).diagnosis;
}

it.each([
  [
    2,
    'volumes',
    {
      PersistentVolumeClaim: [
        object('v1', 'PersistentVolumeClaim', 'data', {}),
      ],
    },
  ],
  [
    2,
    'operator',
    {
      Deployment: [
        operator({
          conditions: [
            { type: 'Available', status: 'False', lastTransitionTime: CREATED },
          ],
        }),
      ],
    },
  ],
  [5, 'resources', { postgresql: [database(undefined)] }],
  [
    10,
    'pods',
    { Pod: [object('v1', 'Pod', 'db-0', { status: { phase: 'Pending' } })] },
  ],
  [
    30,
    'resources',
    {
      postgresql: [
        database({ PostgresClusterStatus: 'Running', observedGeneration: 1 }),
      ],
    },
  ],
])(
  'waits %i minutes for the link %s, and no longer',
  (minutes, link, changes) => {
    expect(diagnosisAfter(minutes - 0.5, changes)).toMatchObject({
      verdict: 'progressing',
      link,
    });
    expect(diagnosisAfter(minutes + 0.5, changes)).toMatchObject({
      verdict: 'degraded',
      link,
      since: CREATED,
    });
  },
);

it.each(['postgresql', 'Deployment', 'Pod', 'PersistentVolumeClaim'])(
  'is not green where each %s is forbidden',
  kind => {
    expect(diagnosisAfter(0, {}).verdict).toBe('healthy');
    expect(
      diagnosisAfter(0, { [kind]: { status: 'forbidden', message: 'No.' } })
        .verdict,
    ).toBe('unknown');
  },
);

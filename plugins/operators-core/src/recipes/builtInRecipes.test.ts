import { evaluate } from '../cel/evaluate';
import { recipes } from './__testUtils__/presets';
import { stepBetween } from './nextVersion';
import { versionOf } from './versionOf';

const kinds = recipes.all.flatMap(recipe => recipe.kinds);
const kindNamed = (name: string) => kinds.find(({ kind }) => kind === name)!;
const GATE = ['inProgress', 'failed', 'current'] as const;

const live = (status: object, spec = {}) => ({
  metadata: { name: 'orders', namespace: 'shop', generation: 2 },
  spec,
  status,
});

/** Conditions, each written as `type/status/reason`. */
const saying = (...conditions: string[]) => ({
  conditions: conditions.map(text => {
    const [type, status, reason] = text.split('/');
    return { type, status, ...(reason && { reason, message: `${reason}.` }) };
  }),
});

function gate(kind: string, status: object) {
  const rule = kindNamed(kind).health!;
  const match = GATE.find(test => {
    const result = evaluate(rule[test] ?? 'false', live(status));
    expect(result).toMatchObject({ ok: true });
    return result.ok && result.value;
  });
  return match ?? 'inProgress';
}

describe('the built-in recipes', () => {
  it('name only prerequisites and releases that they describe', () => {
    for (const recipe of recipes.all) {
      for (const { name } of recipe.requires.operators) {
        expect(recipes.named(name)).toBeDefined();
      }
      for (const { version } of recipe.methods['base-repo']?.releases ?? []) {
        expect(versionOf(recipe, version)).toBeDefined();
      }
    }
  });

  it.each([
    ['0.50.0', '1.2.0', '0.51.0'],
    ['1.2.0', '0.50.0', '0.51.0'],
    ['1.1.0', '1.2.0', undefined],
  ])('put between Strimzi %s and %s the step %s', (from, to, step) => {
    const strimzi = recipes.named('strimzi')!;
    expect(
      stepBetween(strimzi, versionOf(strimzi, from)!, versionOf(strimzi, to)!)
        ?.version,
    ).toBe(step);
  });
});

describe('their health rules', () => {
  it.each(kinds.filter(({ health }) => health))(
    'keep Flux waiting on a new $kind, in plain CEL',
    ({ kind, health }) => {
      expect(gate(kind, {})).toBe('inProgress');
      const source = GATE.map(test => health![test] ?? '').join(' ');
      const calls = [...source.matchAll(/(\w+)\(/g)].map(([, name]) => name);
      expect(['has', 'exists', 'startsWith']).toEqual(
        expect.arrayContaining(calls),
      );
      expect(source).not.toContain('has(status)');
    },
  );

  const healthy = 'Cluster in healthy state';
  it.each<[string, object, string, string]>([
    ['Kafka', saying('Warning/True/Storage', 'Ready/True'), 'current', 'Ready'],
    ['Kafka', saying('NotReady/True/Creating'), 'inProgress', 'Creating.'],
    ['Kafka', saying('NotReady/True/Timeout'), 'failed', 'Timeout.'],
    ['KafkaTopic', saying('Ready/False/KafkaError'), 'failed', 'KafkaError.'],
    [
      'postgresql',
      { PostgresClusterStatus: 'Creating' },
      'inProgress',
      'Creating',
    ],
    [
      'postgresql',
      { PostgresClusterStatus: 'CreateFailed' },
      'failed',
      'CreateFailed',
    ],
    ['postgresql', { PostgresClusterStatus: 'Running' }, 'current', 'Running'],
    [
      'Cluster',
      { phase: healthy, ...saying('Ready/True') },
      'current',
      healthy,
    ],
    [
      'Cluster',
      {
        phase: healthy,
        ...saying('Ready/True', 'ContinuousArchiving/False/Denied'),
      },
      'current',
      healthy,
    ],
    [
      'Cluster',
      { phase: 'Setting up primary', phaseReason: 'initdb' },
      'inProgress',
      'Setting up primary: initdb',
    ],
    [
      'Prometheus',
      saying('Available/True', 'Reconciled/True'),
      'current',
      'Available',
    ],
    [
      'Prometheus',
      saying('Available/False/NoPodReady', 'Reconciled/True'),
      'inProgress',
      'NoPodReady.',
    ],
    [
      'Prometheus',
      saying('Available/True', 'Reconciled/False/BadConfig'),
      'failed',
      'BadConfig.',
    ],
    [
      'Prometheus',
      {
        conditions: [
          { type: 'Available', status: 'True', observedGeneration: 1 },
        ],
      },
      'inProgress',
      'Available',
    ],
    [
      'Certificate',
      saying('Ready/False/Absent', 'Issuing/True/Issuing'),
      'inProgress',
      'Issuing.',
    ],
    [
      'Certificate',
      saying('Ready/True/Ready', 'Issuing/False/Failed'),
      'failed',
      'Failed.',
    ],
    ['Issuer', saying('Ready/True/IsReady'), 'current', 'IsReady.'],
    ['ArgoCD', { phase: 'Available' }, 'current', 'Available'],
    [
      'ArgoCD',
      { phase: 'Available', ...saying('Reconciled/False/ErrorOccurred') },
      'failed',
      'ErrorOccurred.',
    ],
    [
      'LynqHub',
      saying('Ready/False/DatabaseConnectionFailed'),
      'failed',
      'DatabaseConnectionFailed.',
    ],
    [
      'LynqHub',
      { failed: 2, ...saying('Ready/True/Connected') },
      'failed',
      '2 of its nodes failed',
    ],
    [
      'LynqForm',
      saying('Valid/True/Passed', 'Applied/False/NoNodes'),
      'current',
      'NoNodes.',
    ],
    [
      'LynqForm',
      saying('Valid/False/Invalid', 'Applied/False/NoNodes'),
      'failed',
      'Invalid.',
    ],
    [
      'TenantTemplate',
      saying('Valid/True/Passed', 'Applied/False/NotAllTenantsReady'),
      'inProgress',
      'NotAllTenantsReady.',
    ],
    [
      'Tenant',
      saying('Ready/False/NotReady', 'Conflicted/True/Owned'),
      'failed',
      'Owned.',
    ],
  ])('judge a %s with %j', (kind, status, verdict, message) => {
    expect(gate(kind, status)).toBe(verdict);
    expect(evaluate(kindNamed(kind).health!.message!, live(status))).toEqual({
      ok: true,
      value: message,
    });
  });

  const object = live(
    {
      listeners: [
        { name: 'tls', bootstrapServers: 'b:9093', certificates: ['pem'] },
      ],
      username: 'u',
      secret: 'u',
    },
    { users: { order_service: [] }, secretName: 'tls' },
  );

  it.each(kinds.filter(({ pods, connections }) => pods ?? connections))(
    'find the pods of a $kind, and how to connect',
    kind => {
      for (const expression of [kind.pods, kind.volumes, kind.connections]) {
        expect(evaluate(expression ?? '{}', object)).toEqual({
          ok: true,
          value: expect.any(Object),
        });
      }
    },
  );

  const connections = (kind: string, spec: object) =>
    evaluate(kindNamed(kind).connections!, {
      ...object,
      spec,
    } as typeof object);

  it.each([
    [undefined, 'app', 'app', 'orders-app'],
    [{ initdb: { database: 'shop' } }, 'shop', 'shop', 'orders-app'],
    [
      { recovery: { database: 'a', owner: 'b', secret: { name: 'c' } } },
      'a',
      'b',
      'c',
    ],
  ])(
    'name the database of the CloudNativePG bootstrap %j',
    (bootstrap, database, user, secret) => {
      const access = { databases: [database], user, secret };
      expect(
        connections('Cluster', bootstrap ? { bootstrap } : {}),
      ).toMatchObject({
        value: [
          { address: 'orders-rw.shop.svc:5432', ...access },
          { address: 'orders-ro.shop.svc:5432', ...access },
        ],
      });
    },
  );

  it('give each Zalando user the databases that it owns', () => {
    const spec = {
      users: { a: [], b: [] },
      databases: { one: 'a', two: 'a' },
      preparedDatabases: { three: {} },
    };
    expect(connections('postgresql', spec)).toMatchObject({
      value: [['one', 'two'], [], ['postgres', 'three']].map(databases => ({
        databases,
      })),
    });
  });

  it("name a Zalando user's Secret as the operator does", () => {
    expect(
      evaluate(kindNamed('postgresql').connections!, object),
    ).toMatchObject({
      value: [
        {
          address: 'orders.shop.svc:5432',
          secret: 'order-service.orders.credentials.postgresql.acid.zalan.do',
        },
        { title: 'User postgres' },
      ],
    });
  });
});

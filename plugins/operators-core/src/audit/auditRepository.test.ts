import {
  database,
  factsOf,
  kafka,
  noFacts,
  openCrd,
  recipes,
  TestRepository,
} from '../plan/__testUtils__/planning';
import {
  configMap,
  filesOf,
  fluxUnit,
  manifest,
  repositoryOf,
  URL,
} from '../repository/__testUtils__/manifests';
import {
  appsUnit,
  brief,
  chart,
  cnpg,
  entryPoint,
  fleet,
  KEPT,
  listing,
  postgres,
} from './__testUtils__/fleet';
import { auditRepository } from './auditRepository';
import { judgeChange } from './judgeChange';

const audit = (files: Record<string, unknown>, facts = noFacts) =>
  auditRepository({ repository: repositoryOf(files), recipes, facts }).map(
    brief,
  );
const GATE = 'note health-not-gated apps/db.yaml:1';
const kept = { 'apps/db.yaml': postgres('shop/orders', '10Gi', KEPT) };
const unordered = { 'clusters/prod/apps.yaml': appsUnit({ dependsOn: [] }) };
const together = {
  'operators/cnpg.yaml': undefined,
  'apps/cnpg.yaml': cnpg,
  'apps/kustomization.yaml': listing('namespace.yaml', 'db.yaml', 'cnpg.yaml'),
};

it.each([
  ['nothing more in a sound repository', {}, []],
  [
    'data that pruning would delete',
    { 'apps/db.yaml': postgres() },
    ['warning data-unprotected apps/db.yaml:1'],
  ],
  [
    'no risk where nothing prunes',
    {
      'apps/db.yaml': postgres(),
      'clusters/prod/apps.yaml': appsUnit({ prune: false }),
    },
    [],
  ],
  [
    'a workload that does not wait',
    unordered,
    ['warning crd-not-awaited apps/db.yaml:1'],
  ],
  [
    'a workload that blocks its own operator',
    together,
    ['warning crd-not-awaited apps/db.yaml:1'],
  ],
  [
    'a forgotten file, and a folder that nothing applies',
    { 'apps/a.yaml': configMap('a'), 'old/deep/b.yaml': configMap('b') },
    [
      'error file-not-reached apps/a.yaml:1',
      'warning file-not-reached old/deep/b.yaml:1',
    ],
  ],
  [
    'no error in a file that is commented out, and nothing in an example',
    {
      'apps/a.yaml': configMap('a'),
      'apps/b.example.yaml': configMap('b'),
      'apps/kustomization.yaml':
        'resources:\n- namespace.yaml\n- db.yaml\n# - a.yaml\n',
    },
    ['warning file-not-reached apps/a.yaml:1'],
  ],
  [
    'no error in a file that a plugin reads',
    { 'apps/a.yaml': configMap('a'), 'apps/ksops.yaml': 'files: [a.yaml]\n' },
    ['warning file-not-reached apps/a.yaml:1'],
  ],
  [
    'no error in a unit that lies in the folder that it applies',
    { 'apps/sync.yaml': fluxUnit('sync', './apps') },
    ['warning file-not-reached apps/sync.yaml:1'],
  ],
  [
    'nothing in annotations that are written twice',
    {
      'operators/a.yaml':
        'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\n  annotations: {}\n  annotations: {}\n',
    },
    [],
  ],
  [
    'no error in a twin that a transformer may rename',
    {
      'operators/a.yaml': configMap('a'),
      'operators/b/a.yaml': configMap('a'),
      'operators/b/kustomization.yaml': {
        ...listing('a.yaml'),
        transformers: ['kind: PrefixSuffixTransformer\nprefix: b-'],
      },
    },
    [expect.stringContaining('warning owned-twice')],
  ],
  [
    'twins that one transformer would rename alike',
    {
      'operators/a.yaml': configMap('a'),
      'operators/b.yaml': configMap('a'),
      'operators/kustomization.yaml': {
        ...listing('namespace.yaml', 'cnpg.yaml', 'a.yaml', 'b.yaml'),
        transformers: ['kind: PrefixSuffixTransformer\nprefix: b-'],
      },
    },
    [expect.stringContaining('error owned-twice')],
  ],
  [
    'an object twice in one build',
    { 'operators/a.yaml': configMap('a'), 'operators/b.yaml': configMap('a') },
    ['error owned-twice operators/b.yaml:1'],
  ],
  [
    'an object in two builds',
    { 'operators/shop.yaml': manifest('v1', 'Namespace', 'shop') },
    [expect.stringContaining('warning owned-twice')],
  ],
  [
    'an entry that leads nowhere, at its line',
    {
      'apps/kustomization.yaml': listing('namespace.yaml', 'db.yaml', 'x.yaml'),
    },
    ['error path-missing apps/kustomization.yaml:4'],
  ],
  [
    'a file that does not parse',
    { 'operators/x.yaml': 'a: 1\n b: 2\n' },
    ['error file-unreadable operators/x.yaml:2'],
  ],
])('finds %s', (_, changes, expected) => {
  expect(audit(fleet({ ...kept, ...changes }))).toEqual([...expected, GATE]);
});

it.each([
  ['0.29.0', 'error'],
  ['0.x', 'warning'],
])(
  'gives what the newest CRD refuses under the chart %s the severity %s',
  (version, severity) => {
    const crd = openCrd('postgresql.cnpg.io', 'Cluster', 'clusters', ['v2']);
    const operator = chart(
      'cloudnative-pg',
      'https://cloudnative-pg.github.io/charts',
      version,
    );
    expect(
      audit(fleet({ ...kept, 'operators/cnpg.yaml': operator }), {
        ...noFacts,
        published: () => ({ proven: true, value: [crd] }),
      }),
    ).toContain(`${severity} version-not-served apps/db.yaml:1`);
  },
);

it('holds a resource to the CRD of the cluster, where that answers', () => {
  const crd: any = openCrd('postgresql.cnpg.io', 'Cluster', 'clusters');
  crd.spec.versions[0].schema.openAPIV3Schema.properties = {
    spec: {
      type: 'object',
      'x-kubernetes-preserve-unknown-fields': true,
      properties: { instances: { type: 'integer', maximum: 2 } },
    },
  };
  expect(
    audit(
      fleet(kept),
      factsOf([crd, manifest('v1', 'Namespace', 'flux-system')]),
    ),
  ).toEqual([expect.stringMatching(/^error .* apps\/db.yaml:9$/), GATE]);
});

it.each(['dev', 'edge'])(
  'finds no fault in what the planner writes on %s',
  cluster => {
    const git = new TestRepository({ facts: noFacts });
    const clusters = [cluster];
    const workload = 'postgresql.acid.zalan.do/orders/orders-db';
    for (const request of [
      database({ clusters }),
      kafka({ clusters }),
      { verb: 'delete', workload, clusters },
    ]) {
      const before = git.model;
      git.merge(request);
      const after = git.model;
      const facts = noFacts;
      expect(judgeChange({ before, after, recipes, facts }).findings).toEqual(
        [],
      );
      expect(auditRepository({ repository: after, recipes, facts })).toEqual(
        [],
      );
    }
  },
);

describe('mend', () => {
  const request = (mend: string[], clusters = ['prod']) => ({
    verb: 'update',
    workload: 'Cluster.postgresql.cnpg.io/shop/orders',
    clusters,
    mend,
  });
  const repository = (changes: object) =>
    new TestRepository({
      files: filesOf(fleet({ ...changes })),
      settings: { url: URL },
      facts: noFacts,
    });

  it.each([
    ['protection', 'data-unprotected', 'apps/db.yaml'],
    ['order', 'crd-not-awaited', 'clusters/prod/apps.yaml'],
    ['gate', 'health-not-gated', 'clusters/prod/apps.yaml'],
  ])('adds the %s, and ends that finding alone', (mend, code, path) => {
    const git = repository(unordered);
    const before = audit(git.files);
    const { changes, privileges } = git.merge(request([mend]));
    expect(changes.map(change => change.path)).toEqual([path]);
    expect(privileges).toEqual([]);
    expect(before).toHaveLength(3);
    expect(audit(git.files)).toEqual(before.filter(f => !f.includes(code)));
    expect(git.plan(request([mend])).changes).toEqual([]);
  });

  it('ends all three on clusters that share the workload', () => {
    const git = repository({ ...entryPoint('dev'), ...unordered });
    git.merge(request(['protection', 'order', 'gate'], ['dev', 'prod']));
    expect(audit(git.files)).toEqual([]);
  });

  it('refuses an order that cannot be had', () => {
    expect(repository(together).errors(request(['order']))).toMatchObject([
      { code: 'order-not-guaranteed' },
    ]);
  });
});

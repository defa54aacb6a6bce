import { merge } from 'lodash';
import {
  factsOf,
  noFacts,
  openCrd,
  recipes,
} from '../plan/__testUtils__/planning';
import {
  application,
  configMap,
  filesOf,
  fluxUnit,
  gitSource,
  manifest,
  repositoryOf,
  URL,
} from '../repository/__testUtils__/manifests';
import { snapshotOf } from '../repository/__testUtils__/snapshots';
import { readRepository } from '../repository/readRepository';
import { writeYaml } from '../yaml/writeYaml';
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
import { Files, judge, judgeFiles } from './__testUtils__/judge';
import { judgeChange } from './judgeChange';

const kept = { 'apps/db.yaml': postgres('shop/orders', '10Gi', KEPT) };
const renamed = { 'apps/db.yaml': postgres('shop/sales') };
const withoutDb = { 'apps/kustomization.yaml': listing('namespace.yaml') };
const noOperator = { 'operators/cnpg.yaml': undefined };
const certManager = (version: string) => ({
  'operators/certs.yaml': chart(
    'cert-manager',
    'https://charts.jetstack.io',
    version,
  ),
});
const claims = (...sizes: string[]) =>
  sizes.map(storage => ({ spec: { resources: { requests: { storage } } } }));
const holding = (apiVersion: string, kind: string, body: object) => ({
  'apps/db.yaml': manifest(apiVersion, kind, 'shop/data', body),
});
const claimOf = (size: string) =>
  holding('v1', 'PersistentVolumeClaim', claims(size)[0]);
const claimIn = (storageClassName?: string) =>
  holding('v1', 'PersistentVolumeClaim', { spec: { storageClassName } });
const statefulSet = (...sizes: string[]) =>
  holding('apps/v1', 'StatefulSet', {
    spec: { volumeClaimTemplates: claims(...sizes) },
  });
const scratch = (size: string) => {
  const volumes = [{ ephemeral: { volumeClaimTemplate: claims(size)[0] } }];
  return holding('apps/v1', 'StatefulSet', {
    spec: { template: { spec: { volumes } } },
  });
};
const release = (size: string) =>
  holding('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    spec: { values: { persistence: { size } } },
  });
const quota = (size: string) =>
  holding('v1', 'ResourceQuota', {
    spec: { hard: { 'requests.storage': size } },
  });
const database = (spec: object, id?: string) => ({
  'apps/db.yaml': merge(postgres(id), { spec }),
});
const ARCHIVE = {
  name: 'barman',
  parameters: { barmanObjectName: 's3', serverName: 'orders' },
};
const restored = {
  bootstrap: { recovery: { source: 'old' } },
  externalClusters: [{ name: 'old', plugin: ARCHIVE }],
};
const topWaitsFor = (name: string) => ({
  'clusters/prod/flux-system/gotk-sync.yaml': [
    gitSource('flux-system', URL),
    fluxUnit('flux-system', './clusters/prod', { dependsOn: [{ name }] }),
  ],
});
const tooLong = postgres(`shop/${'a'.repeat(60)}`);
const overLimit = (instances: number) => ({
  ...postgres(),
  spec: {
    instances,
    storage: { size: '10Gi' },
    resources: { requests: { cpu: 2 }, limits: { cpu: 1 } },
  },
});

it.each<[string, Files, Files, string[]]>([
  ['a grown volume', {}, { 'apps/db.yaml': postgres(undefined, '20Gi') }, []],
  [
    'a shrunk volume',
    {},
    { 'apps/db.yaml': postgres(undefined, '5Gi') },
    ['error change-unsafe apps/db.yaml:9'],
  ],
  [
    'another storage class, which new members get',
    database({ storage: { storageClass: 'slow' } }),
    database({ storage: { storageClass: 'fast' } }),
    ['warning change-unsafe apps/db.yaml:10'],
  ],
  [
    'a database that would be restored from its own archive',
    {},
    database({ ...restored, plugins: [ARCHIVE] }),
    ['warning value-guarded apps/db.yaml:2'],
  ],
  [
    'a top unit that waits for its child',
    {},
    topWaitsFor('operators'),
    [expect.stringMatching(/^warning dependency-cycle /)],
  ],
  [
    'a top unit that waits for itself',
    {},
    topWaitsFor('flux-system'),
    [expect.stringMatching(/^error dependency-cycle /)],
  ],
  ['a claim in other units', claimOf('1Gi'), claimOf('1024Mi'), []],
  [
    'a shrunk claim',
    claimOf('1Gi'),
    claimOf('1G'),
    ['error change-unsafe apps/db.yaml:9'],
  ],
  [
    'a claim of another class',
    claimIn('slow'),
    claimIn('fast'),
    ['error change-unsafe apps/db.yaml:7'],
  ],
  ['a claim that names what may be its class', claimIn(), claimIn('fast'), []],
  ['a class from a variable', claimIn('fast'), claimIn('${CLASS}'), []],
  ['a smaller ephemeral volume', scratch('9Gi'), scratch('1Gi'), []],
  [
    'a dropped claim template',
    statefulSet('9Gi', '1Gi'),
    statefulSet('1Gi'),
    [],
  ],
  [
    "a volume that shrinks in a chart's values",
    release('8Gi'),
    release('4Gi'),
    ['warning change-unsafe apps/db.yaml:9'],
  ],
  [
    'a skipped upgrade step',
    certManager('v1.16.0'),
    certManager('v1.19.0'),
    [expect.stringMatching(/ upgrade-step-needed operators\/certs.yaml:\d\d$/)],
  ],
  [
    'a skipped upgrade step that comes with another namespace',
    certManager('v1.16.0'),
    merge(certManager('v1.19.0'), {
      'operators/certs.yaml': [{}, { spec: { targetNamespace: 'certs' } }],
    }),
    [expect.stringMatching(/^error upgrade-step-needed /)],
  ],
  [
    'a skipped upgrade step between ranges',
    certManager('1.16.x'),
    certManager('~1.19.1'),
    [expect.stringMatching(/^error upgrade-step-needed operators/)],
  ],
  ['the next range', certManager('1.16.x'), certManager('1.17.x'), []],
  ['a range that tells nothing', certManager('1.x'), certManager('1.19.x'), []],
  [
    'a database that a remote base may take over',
    {},
    {
      'apps/kustomization.yaml': listing(
        'namespace.yaml',
        'https://git.example.com/acme/shop//base?ref=v1',
      ),
    },
    ['warning data-destroyed apps/kustomization.yaml:3'],
  ],
  [
    'a renamed release that asks for a volume',
    release('8Gi'),
    merge(release('8Gi'), { 'apps/db.yaml': { metadata: { name: 'docs' } } }),
    ['warning data-destroyed apps/db.yaml:4'],
  ],
  ['a lower quota', quota('9Gi'), quota('1Gi'), []],
  [
    'a rename that comes with a new file and a new size',
    {},
    {
      'apps/db.yaml': undefined,
      'apps/sales.yaml': postgres('shop/sales', '20Gi'),
      'apps/kustomization.yaml': listing('namespace.yaml', 'sales.yaml'),
    },
    ['error data-destroyed apps/sales.yaml:4'],
  ],
  [
    'a database that moves to a folder that nothing applies',
    {},
    { ...withoutDb, 'apps/db.yaml': undefined, 'data/db.yaml': postgres() },
    [
      'error data-destroyed apps/kustomization.yaml:3',
      'warning file-not-reached data/db.yaml:1',
    ],
  ],
  [
    'a database that moves to an archive',
    {},
    { ...withoutDb, 'apps/db.yaml': undefined, 'archive/db.yaml': postgres() },
    ['warning data-destroyed apps/kustomization.yaml:3'],
  ],
  ['a rename', {}, renamed, ['error data-destroyed apps/db.yaml:4']],
  ['a rename of what is protected', kept, renamed, []],
  [
    'a rename that comes with its protection, which is too late',
    {},
    { 'apps/db.yaml': postgres('shop/sales', '10Gi', KEPT) },
    ['error data-destroyed apps/db.yaml:4'],
  ],
  [
    'a name whose variable is not in Git',
    {
      'apps/db.yaml': postgres('shop/${OLD}'),
      'clusters/prod/apps.yaml': appsUnit({
        postBuild: { substituteFrom: [{ kind: 'Secret', name: 'names' }] },
      }),
    },
    { 'apps/db.yaml': postgres('shop/${NEW}') },
    [],
  ],
  [
    'an operator that arrives in one unit with its workload',
    { ...noOperator, ...withoutDb, 'apps/db.yaml': undefined },
    { 'operators/cnpg.yaml': cnpg, 'operators/db.yaml': postgres() },
    ['error crd-not-awaited operators/db.yaml:1'],
  ],
  [
    'a renamed Kustomization',
    {},
    { 'clusters/prod/apps.yaml': appsUnit({}, 'shop') },
    ['error data-destroyed apps/db.yaml:1'],
  ],
  [
    'a renamed Kustomization that orphans',
    { 'clusters/prod/apps.yaml': appsUnit({ deletionPolicy: 'Orphan' }) },
    { 'clusters/prod/apps.yaml': appsUnit({}, 'shop') },
    [],
  ],
  [
    'a file that moves within its unit',
    {},
    {
      'apps/db.yaml': undefined,
      'apps/orders.yaml': postgres(),
      'apps/kustomization.yaml': listing('namespace.yaml', 'orders.yaml'),
    },
    [],
  ],
  [
    'a database that is no longer listed',
    {},
    withoutDb,
    ['error data-destroyed apps/kustomization.yaml:3'],
  ],
  [
    'a database that is deleted on purpose',
    {},
    { ...withoutDb, 'apps/db.yaml': undefined },
    ['warning data-destroyed apps/kustomization.yaml:3'],
  ],
  [
    'a namespace that goes from under a protected database',
    kept,
    {
      'apps/namespace.yaml': undefined,
      'apps/kustomization.yaml': listing('db.yaml'),
    },
    ['error data-destroyed apps/kustomization.yaml:2'],
  ],
  [
    'a broken file, which prunes nothing',
    {},
    { 'apps/db.yaml': 'a: 1\n b: 2\n' },
    ['error file-unreadable apps/db.yaml:2'],
  ],
  [
    'a rename that leaves a patch behind, and so does not build',
    {
      'apps/kustomization.yaml': {
        ...listing('namespace.yaml', 'db.yaml'),
        patches: [{ path: 'size.yaml' }],
      },
      'apps/size.yaml': postgres(undefined, '20Gi'),
    },
    renamed,
    ['error build-fails apps/size.yaml:4'],
  ],
  [
    'a broken entry point',
    {},
    { 'clusters/prod/flux-system/gotk-sync.yaml': 'a: 1\n b: 2\n' },
    ['error file-unreadable clusters/prod/flux-system/gotk-sync.yaml:2'],
  ],
  [
    'an operator that goes from under its workload',
    {},
    noOperator,
    [expect.stringMatching(/^error still-needed operators\/cnpg.yaml:/)],
  ],
  [
    'an operator that goes with its workload',
    kept,
    { ...noOperator, ...withoutDb, 'apps/db.yaml': undefined },
    [],
  ],
  [
    'a new file that is not listed',
    {},
    { 'apps/a.yaml': configMap('a') },
    ['error file-not-reached apps/a.yaml:1'],
  ],
  [
    'a new fault of a rule',
    {},
    { 'apps/db.yaml': overLimit(3) },
    ['error value-guarded apps/db.yaml:11'],
  ],
  [
    'an old fault of a rule, in an object that changes',
    { 'apps/db.yaml': overLimit(3) },
    { 'apps/db.yaml': overLimit(5) },
    [],
  ],
  [
    'old faults in files that move',
    {
      'operators/x.yaml': 'a: 1\n b: 2\n',
      'operators/long.yaml': tooLong,
      'apps/a.yaml': configMap('a'),
    },
    {
      'operators/x.yaml': undefined,
      'operators/more/y.yaml': '# Moved\na: 1\n b: 2\n',
      'operators/long.yaml': undefined,
      'operators/more/long.yaml': tooLong,
      'apps/a.yaml': undefined,
      'apps/b.yaml': configMap('a'),
    },
    [],
  ],
  [
    'a second fault like an old one',
    { 'operators/x.yaml': 'a: 1\n b: 2\n' },
    { 'operators/y.yaml': 'a: 1\n b: 2\n' },
    ['error file-unreadable operators/y.yaml:2'],
  ],
  [
    'a new cluster that shares an old fault',
    { 'apps/db.yaml': overLimit(3) },
    entryPoint('dev'),
    [],
  ],
  [
    'a wait for nothing',
    {},
    {
      'clusters/prod/operators.yaml': fluxUnit('operators', './operators', {
        dependsOn: [{ name: 'crds' }],
      }),
    },
    ['error dependency-missing clusters/prod/operators.yaml:13'],
  ],
])('judges %s', (_, start, change, expected) => {
  expect(judge(start, change)).toEqual(expected);
});

it('lists what each cluster gets, and only those that the change reaches', () => {
  const start = {
    ...entryPoint('dev'),
    ...entryPoint('edge'),
    'clusters/edge/apps.yaml': undefined,
  };
  const grown = postgres(undefined, '20Gi');
  const { clusters } = judgeFiles(
    fleet(start),
    fleet({ ...start, 'apps/db.yaml': grown }),
  );
  expect(clusters.map(({ name }) => name).sort()).toEqual(['dev', 'prod']);
  expect(clusters[0].changes).toMatchObject([
    { path: 'apps/db.yaml', before: postgres(), after: grown },
  ]);
});

it('lists nothing as removed from a build that fails', () => {
  const broken = fleet({ 'apps/db.yaml': 'a: 1\n b: 2\n' });
  expect(judgeFiles(fleet(), broken).clusters).toEqual([]);
});

describe('with a cluster to read', () => {
  const crd = openCrd('postgresql.cnpg.io', 'Cluster', 'clusters');
  const live = (...objects: object[]) => factsOf([crd, ...objects]);

  it('takes the protection from the live object', () => {
    expect(judge(kept, renamed, live(postgres()))).toEqual([
      'error data-destroyed apps/db.yaml:4',
    ]);
    expect(judge({}, renamed, live())).toEqual([]);
  });

  it('sees a workload that Git does not hold', () => {
    const start = { ...withoutDb, 'apps/db.yaml': undefined };
    expect(judge(start, noOperator, live())).toEqual([]);
    expect(judge(start, noOperator, live(postgres('other/db')))).toEqual([
      expect.stringContaining('error still-needed'),
    ]);
  });
});

describe('under Argo CD', () => {
  const prune = { syncPolicy: { automated: { prune: true } } };
  const claim = (name: string) =>
    manifest('v1', 'PersistentVolumeClaim', `shop/${name}`, { spec: {} });
  const argo = (app: object, name = 'data') => ({
    'argo/root.yaml': application('root', 'argo', prune),
    'argo/shop.yaml': app,
    'shop/claim.yaml': claim(name),
  });
  const errors = (before: Files, after: Files) =>
    judgeFiles(before, after)
      .findings.filter(({ severity }) => severity === 'error')
      .map(brief);

  it('fails a rename only where the Application prunes', () => {
    const [pruning, manual] = [prune, {}].map(spec =>
      application('shop', 'shop', spec),
    );
    expect(errors(argo(pruning), argo(pruning, 'files'))).toEqual([
      'error data-destroyed shop/claim.yaml:4',
    ]);
    expect(errors(argo(manual), argo(manual, 'files'))).toEqual([]);
  });

  it.each([
    ['other', ['error project-forbids argo/project.yaml:11']],
    ['${NAMESPACE}', []],
  ])('holds the namespace %s to its AppProject', (namespace, expected) => {
    const start = {
      ...argo(application('shop', 'shop', { project: 'team' })),
      'argo/project.yaml': manifest(
        'argoproj.io/v1alpha1',
        'AppProject',
        'argocd/team',
        {
          spec: {
            sourceRepos: ['*'],
            destinations: ['shop', 'default'].map(each => ({
              name: '*',
              namespace: each,
            })),
          },
        },
      ),
    };
    const added = { 'shop/map.yaml': configMap(`${namespace}/map`) };
    expect(errors(start, { ...start, ...added })).toEqual(expected);
  });

  it('fails a rename in a folder that is applied beside a chart', () => {
    const app = application('shop', 'shop', {
      ...prune,
      sources: [
        { repoURL: 'https://charts.example.com', chart: 'wiki' },
        { repoURL: URL, path: 'shop' },
      ],
    });
    expect(errors(argo(app), argo(app, 'files'))).toEqual([
      'error data-destroyed shop/claim.yaml:4',
    ]);
  });

  it('lists nothing as removed from a folder that becomes a chart', () => {
    const start = argo(application('shop', 'shop', prune));
    const { 'shop/claim.yaml': moved, ...rest } = start;
    const { findings, clusters } = judgeFiles(start, {
      ...rest,
      'shop/Chart.yaml': { name: 'shop' },
      'shop/templates/claim.yaml': moved,
    });
    expect([findings, clusters]).toEqual([[], []]);
  });

  it('judges all else of a change whose chart is not rendered', () => {
    const files = (name: string) => ({
      ...argo(application('shop', 'shop', prune), name),
      'argo/wiki.yaml': application('wiki', 'chart', prune),
      'chart/Chart.yaml': { name: 'wiki' },
      'chart/templates/all.yaml': `apiVersion: argoproj.io/v1alpha1\nkind: Application\n{{ .Values.${name} }}`,
    });
    const [snapshot, settings] = [
      snapshotOf(filesOf(files('data'))),
      { url: URL },
    ];
    const [key] = readRepository(snapshot, settings).unrendered().keys();
    const output = `---\n# Source: wiki/templates/all.yaml\n${writeYaml([claim('pages')])}`;
    const renderings = new Map([[key, { output }]]);
    const before = readRepository(snapshot, settings, { renderings });
    expect(before.cluster(before.clusterNames[0])!.objects).toContainEqual(
      expect.objectContaining({ object: claim('pages') }),
    );
    const after = repositoryOf(files('files'));
    const judged = judgeChange({ before, after, recipes, facts: noFacts });
    expect(
      judged.findings
        .filter(({ code }) => code === 'data-destroyed')
        .map(brief),
    ).toEqual(['error data-destroyed shop/claim.yaml:4']);
    expect(JSON.stringify(judged.clusters)).not.toContain('pages');
  });

  it('fails a renamed Application only where it has the finalizer', () => {
    const [old, now] = ['shop', 'store'].map(name => application(name, 'shop'));
    const finalizers = ['resources-finalizer.argocd.argoproj.io'];
    const cascading = { ...old, metadata: { ...old.metadata, finalizers } };
    expect(errors(argo(cascading), argo(now))).toEqual([
      'error data-destroyed shop/claim.yaml:1',
    ]);
    expect(errors(argo(old), argo(now))).toEqual([]);
  });
});

it('does not call a renamed database empty if it is restored', () => {
  const { findings } = judgeFiles(
    fleet(),
    fleet(database(restored, 'shop/sales')),
  );
  expect(findings.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('makes a new Cluster, and `apps` deletes'),
  );
});

import { Facts } from '../base/facts';
import { builtInRecipes } from '../recipes/__testUtils__/builtInRecipes';
import { Recipes } from '../recipes/Recipes';
import {
  application,
  configMap,
  editsOf,
  fluxUnit,
  manifest,
  repositoryOf,
  URL,
} from '../repository/__testUtils__/manifests';
import { runChecks } from './runChecks';

const recipes = new Recipes(builtInRecipes());
const absent = () => ({ proven: true as const, value: undefined });
const unproven = () => ({
  proven: false as const,
  reason: 'It did not answer.',
});
const crdOf = (group: string, kind: string, properties: object) =>
  manifest(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    `things.${group}`,
    {
      spec: {
        group,
        names: { kind, plural: 'things' },
        scope: 'Namespaced',
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            schema: {
              openAPIV3Schema: {
                type: 'object',
                properties: { spec: { type: 'object', properties } },
              },
            },
          },
        ],
      },
    },
  );
const crd = crdOf('example.com', 'Widget', {
  size: { type: 'integer' },
  other: { type: 'integer' },
});
const widget = (spec: object) =>
  manifest('example.com/v1', 'Widget', 'default/w', { spec });
const secret = (rest: object) => manifest('v1', 'Secret', 'default/s', rest);
const after = (name: string) => ({ dependsOn: [{ name }] });
const flux = {
  'clusters/dev/apps.yaml': fluxUnit('apps', './apps'),
  'clusters/prod/other.yaml': fluxUnit('other', './other'),
  'apps/a.yaml': configMap('default/a'),
  'other/o.yaml': configMap('default/o'),
};

function check(
  edits: object,
  {
    base = {},
    facts = {} as Partial<Facts>,
    settings = {},
    files = flux as object,
  } = {},
) {
  const before = repositoryOf({ ...files, ...base }, settings);
  return runChecks({
    before,
    after: before.with(editsOf({ ...edits })),
    clusters: before.clusterNames.slice(0, 1),
    recipes,
    facts: {
      kubernetesVersion: unproven,
      list: unproven,
      published: unproven,
      crd: absent,
      object: absent,
      ...facts,
    },
    pendingSecrets: new Set(['apps/pending.yaml']),
  });
}
const codes = (...input: Parameters<typeof check>) =>
  check(...input).map(({ severity, code }) => `${severity} ${code}`);
const units = (...list: object[]) => ({
  'clusters/dev/new.yaml': list,
  'new/n.yaml': configMap('default/n'),
});
const values = (text: string) => ({
  'apps/v/kustomization.yaml': {
    namespace: 'default',
    secretGenerator: [{ name: 'v', files: ['override.yaml'] }],
  },
  'apps/v/override.yaml': text,
});

it.each<[string, object, string[]]>([
  ['a sound change', units(fluxUnit('new', './new', after('apps'))), []],
  [
    'an unreached file',
    { 'nowhere/b.yaml': configMap('b') },
    ['error file-not-reached'],
  ],
  [
    'a kustomization that hides its neighbours',
    { 'apps/kustomization.yaml': { resources: [] } },
    ['error file-dropped'],
  ],
  [
    'a broken build',
    { 'apps/kustomization.yaml': { resources: ['a.yaml', 'b.yaml'] } },
    ['error path-missing'],
  ],
  [
    'a second owner',
    { 'clusters/dev/a.yaml': configMap('default/a') },
    ['error owned-twice'],
  ],
  [
    'an unknown dependency',
    units(fluxUnit('new', './new', after('none'))),
    ['error dependency-missing'],
  ],
  [
    'a cycle',
    units(fluxUnit('new', './new', after('new'))),
    ['error dependency-cycle'],
  ],
  [
    'a unit that waits for its own child',
    {
      'clusters/dev/new.yaml': fluxUnit('new', './new', after('child')),
      'new/child.yaml': fluxUnit('child', './child'),
      'child/c.yaml': configMap('default/c'),
    },
    ['error dependency-cycle'],
  ],
  [
    'a password among values that repeat a key',
    values('size: 1\nsize: 2\npassword: example\n'),
    ['error secret-in-clear'],
  ],
  [
    'an unknown source',
    {
      'clusters/dev/n.yaml': fluxUnit('n', './', {
        sourceRef: { kind: 'GitRepository', name: 'none' },
      }),
    },
    ['error source-missing'],
  ],
  [
    'an unknown kind',
    { 'apps/w.yaml': widget({}) },
    ['error crd-missing', 'note schema-unavailable'],
  ],
  ['a CRD in the same unit', { 'apps/w.yaml': [crd, widget({ size: 1 })] }, []],
  [
    'a CRD that is not awaited',
    {
      ...units(fluxUnit('new', './new')),
      'new/c.yaml': crd,
      'apps/w.yaml': widget({}),
    },
    ['error crd-not-awaited'],
  ],
  [
    'a CRD that is awaited',
    {
      ...units(fluxUnit('new', './new', after('apps'))),
      'apps/c.yaml': crd,
      'new/w.yaml': widget({}),
    },
    [],
  ],
  [
    'an unknown namespace',
    { 'apps/b.yaml': configMap('shop/b') },
    ['error namespace-missing'],
  ],
  [
    'a new namespace',
    {
      'apps/b.yaml': [manifest('v1', 'Namespace', 'shop'), configMap('shop/b')],
    },
    [],
  ],
  [
    'a namespace that comes too late',
    {
      ...units(fluxUnit('new', './new', after('apps'))),
      'new/s.yaml': manifest('v1', 'Namespace', 'shop'),
      'apps/b.yaml': configMap('shop/b'),
    },
    ['error namespace-missing'],
  ],
  [
    'a Secret in clear',
    { 'apps/s.yaml': secret({ stringData: { a: 'b' } }) },
    ['error secret-in-clear'],
  ],
  [
    'a Secret that nothing decrypts',
    { 'apps/pending.yaml': secret({ stringData: { a: 'b' } }) },
    ['error secret-not-decrypted'],
  ],
  ['Helm values', values('replicas: 2\nauth: { existingSecret: db }'), []],
  [
    'Helm values with a credential',
    values('auth: { adminPassword: hunter2 }'),
    ['error secret-in-clear'],
  ],
])('judges %s', (_, edits, expected) => {
  expect(codes(edits)).toEqual(expected);
});

it('only warns of what the cluster could not prove', () => {
  expect(
    codes(
      { 'apps/b.yaml': configMap('shop/b') },
      { facts: { object: unproven } },
    ),
  ).toEqual(['warning namespace-missing']);
});

it('leaves old faults alone, and places new ones', () => {
  const base = {
    'apps/w.yaml': widget({ other: 'old' }),
    'apps/bad.yaml': 'a: [',
    'clusters/dev/old.yaml': [
      configMap('default/a'),
      fluxUnit('old', './gone', after('none')),
    ],
  };
  const facts = {
    crd: (_: string, { kind }: any) => ({
      proven: true as const,
      value: kind === 'Widget' ? crd : undefined,
    }),
  };
  expect(
    check(
      { 'apps/w.yaml': widget({ other: 'old', size: 'big' }) },
      { base, facts },
    ),
  ).toMatchObject([
    {
      code: 'wrong-type',
      place: {
        cluster: 'dev',
        path: 'apps/w.yaml',
        line: expect.any(Number),
        object: 'Widget.example.com/default/w',
        pointer: '/spec/size',
      },
    },
  ]);
  expect(
    codes(units(fluxUnit('new', './new', after('old'))), { base }),
  ).toEqual(['error dependency-missing']);
});

it("prefers the CRD of the version that the change installs to the cluster's", () => {
  const release = manifest(
    'helm.toolkit.fluxcd.io/v2',
    'HelmRelease',
    'default/cert-manager',
    {
      spec: {
        chart: {
          spec: {
            chart: 'cert-manager',
            version: recipes.named('cert-manager')!.versions[0].chart,
          },
        },
      },
    },
  );
  const issuer = (properties: object) =>
    crdOf('cert-manager.io', 'Issuer', {
      selfSigned: { type: 'object' },
      ...properties,
    });
  const facts = {
    crd: (_: string, { kind }: any) => ({
      proven: true as const,
      value: kind === 'Issuer' ? issuer({}) : undefined,
    }),
    published: () => ({
      proven: true as const,
      value: [issuer({ fresh: { type: 'string' } })],
    }),
  };
  const edits = {
    ...units(fluxUnit('new', './new', after('apps'))),
    'new/i.yaml': manifest('cert-manager.io/v1', 'Issuer', 'default/i', {
      spec: { selfSigned: {}, fresh: 'a' },
    }),
  };
  expect(codes({ ...edits, 'apps/r.yaml': release }, { facts })).toEqual([]);
  expect(codes(edits, { facts, base: { 'apps/r.yaml': release } })).toEqual([
    'error unknown-field',
  ]);
});

it('keeps text from being substituted', () => {
  const base = {
    'clusters/dev/apps.yaml': fluxUnit('apps', './apps', {
      postBuild: { substitute: { A: 'b' } },
    }),
  };
  expect(
    codes({ 'apps/b.yaml': configMap('default/b', { a: '${A}' }) }, { base }),
  ).toEqual(['error text-substituted']);
  expect(
    codes({ 'apps/b.yaml': configMap('default/b', { a: '$${A}' }) }, { base }),
  ).toEqual([]);
});

it('names every cluster that shares a folder', () => {
  const base = { 'clusters/prod/apps.yaml': fluxUnit('apps', './apps') };
  expect(
    check({ 'apps/b.yaml': configMap('default/b') }, { base }),
  ).toMatchObject([
    {
      code: 'shared-folder',
      severity: 'warning',
      message: expect.stringContaining('`dev`, `prod`'),
    },
  ]);
});

it('holds literal manifests to the storage limits', () => {
  const settings = {
    clusters: [
      {
        name: 'dev',
        limits: { storageClasses: ['standard'], maxStorage: '10Gi' },
      },
    ],
  };
  const claim = (storageClassName: string, storage: string) => ({
    'apps/p.yaml': manifest('v1', 'PersistentVolumeClaim', 'default/p', {
      spec: { storageClassName, resources: { requests: { storage } } },
    }),
  });
  expect(codes(claim('standard', '10Gi'), { settings })).toEqual([]);
  expect(
    check(claim('fast', '1Ti'), { settings }).map(({ place }) => place.pointer),
  ).toEqual(['/spec/storageClassName', '/spec/resources/requests/storage']);
});

it('holds a new Application to its project', () => {
  const project = manifest(
    'argoproj.io/v1alpha1',
    'AppProject',
    'argocd/team',
    {
      spec: {
        sourceRepos: [`${URL}.git`],
        destinations: [{ server: '*', namespace: 'def*' }],
      },
    },
  );
  const files = {
    'root.yaml': application('root', 'argo'),
    'argo/p.yaml': project,
  };
  const edits = (content: unknown) => ({
    'argo/a.yaml': application('a', 'a', { project: 'team' }),
    'a/m.yaml': content,
  });
  expect(codes(edits(configMap('b')), { files })).toEqual([]);
  expect(
    check(edits([manifest('v1', 'Namespace', 'shop'), configMap('shop/b')]), {
      files,
    }).map(({ message }) => message),
  ).toEqual([
    expect.stringContaining('the namespace `shop`'),
    expect.stringContaining('the kind `Namespace`'),
  ]);
});

it('knows the namespaces that OLM and OpenShift bring', () => {
  const bundle = recipes
    .named('olm')!
    .methods.manifests!.url.replace('{version}', '0.46.0');
  const base = { 'apps/olm/kustomization.yaml': { resources: [bundle] } };
  const settings = { clusters: [{ name: 'dev', openshift: true }] };
  const into = (namespace: string) => ({
    'apps/b.yaml': configMap(`${namespace}/b`),
  });
  expect(codes(into('operators'))).toEqual(['error namespace-missing']);
  expect(codes(into('operators'), { base })).toEqual([]);
  expect(codes(into('openshift-operators'), { settings })).toEqual([]);
});

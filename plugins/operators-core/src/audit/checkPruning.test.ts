import { merge } from 'lodash';
import {
  application,
  applicationSet,
  configMap,
  fluxUnit,
  manifest,
  URL,
} from '../repository/__testUtils__/manifests';
import {
  appsUnit,
  entryPoint,
  KEPT,
  listing,
  postgres,
} from './__testUtils__/fleet';
import { Files, judge, judgeAny } from './__testUtils__/judge';

const claim = (name: string, spec = {}, annotations = {}) =>
  merge(manifest('v1', 'PersistentVolumeClaim', `shop/${name}`, { spec }), {
    metadata: { annotations },
  });
const destroyed = (severity: string, path: string) => [
  expect.stringMatching(`^${severity} data-destroyed ${path}:`),
];

describe('under Flux', () => {
  const UNIT = 'clusters/prod/apps.yaml';
  const renamed = { 'apps/db.yaml': postgres('shop/sales') };
  const overlay = {
    ...entryPoint('dev'),
    [UNIT]: appsUnit({ path: './prod' }),
    'prod/kustomization.yaml': listing('../apps'),
  };
  const nested = (parent: string, spec = {}) => ({
    [UNIT]: fluxUnit(parent, './units'),
    'units/apps.yaml': appsUnit(spec),
  });
  const waiting = {
    [UNIT]: appsUnit({ dependsOn: [{ name: 'operators' }, { name: 'data' }] }),
  };
  const twoUnits = {
    'clusters/prod/data.yaml': appsUnit({ path: './data' }, 'data'),
    'data/map.yaml': configMap('shop/map'),
  };
  const moved = {
    'apps/kustomization.yaml': listing('namespace.yaml'),
    'apps/db.yaml': undefined,
    'data/db.yaml': postgres(),
  };
  const retaining = (name: string, reclaimPolicy: string) => ({
    'apps/db.yaml': claim(name, { storageClassName: 'fast' }),
    'operators/class.yaml': manifest(
      'storage.k8s.io/v1',
      'StorageClass',
      'fast',
      { reclaimPolicy },
    ),
  });
  const release = (name: string, spec = {}) => ({
    'apps/db.yaml': manifest(
      'helm.toolkit.fluxcd.io/v2',
      'HelmRelease',
      `shop/${name}`,
      { spec: { values: { persistence: { size: '1Gi' } }, ...spec } },
    ),
  });

  it.each<[string, Files, Files, unknown[]]>([
    [
      'a Kustomization that is deleted while its files stay',
      {},
      { [UNIT]: undefined },
      destroyed('error', UNIT),
    ],
    [
      'a Kustomization that is deleted while its overlay stays',
      overlay,
      { [UNIT]: undefined },
      destroyed('error', UNIT),
    ],
    [
      'a Kustomization that is deleted with its overlay',
      overlay,
      { [UNIT]: undefined, 'prod/kustomization.yaml': undefined },
      destroyed('warning', '.*'),
    ],
    [
      'an overlay that is deleted from under a base that nothing else uses',
      { [UNIT]: overlay[UNIT], 'prod/kustomization.yaml': listing('../apps') },
      { [UNIT]: undefined, 'prod/kustomization.yaml': undefined },
      destroyed('warning', 'prod/kustomization.yaml'),
    ],
    [
      "a rename by an overlay's prefix",
      overlay,
      {
        'prod/kustomization.yaml': { ...listing('../apps'), namePrefix: 'p-' },
      },
      destroyed('error', 'prod/kustomization.yaml'),
    ],
    [
      'a database that one cluster patches out',
      overlay,
      {
        'prod/kustomization.yaml': {
          ...listing('../apps'),
          patches: [{ path: 'drop.yaml' }],
        },
        'prod/drop.yaml': { ...postgres(), spec: undefined, $patch: 'delete' },
      },
      destroyed('warning', 'prod/kustomization.yaml'),
    ],
    [
      'a suspended Kustomization that is renamed',
      { [UNIT]: appsUnit({ suspend: true }) },
      { [UNIT]: appsUnit({}, 'shop') },
      [],
    ],
    [
      'a renamed Kustomization that deletes though it does not prune',
      { [UNIT]: appsUnit({ prune: false, deletionPolicy: 'Delete' }) },
      { [UNIT]: appsUnit({}, 'shop') },
      destroyed('error', 'apps/db.yaml'),
    ],
    [
      'a rename under a Kustomization that does not prune',
      { [UNIT]: appsUnit({ prune: false }) },
      renamed,
      [],
    ],
    [
      'a rename that only now turns pruning off',
      {},
      { ...renamed, [UNIT]: appsUnit({ prune: false }) },
      destroyed('error', 'apps/db.yaml'),
    ],
    [
      'a rename of what a label protects',
      { 'apps/db.yaml': merge(postgres(), { metadata: { labels: KEPT } }) },
      renamed,
      [],
    ],
    [
      'a move to another unit',
      twoUnits,
      moved,
      destroyed('error', 'data/db.yaml'),
    ],
    ['a move to a unit that it awaits', { ...twoUnits, ...waiting }, moved, []],
    [
      'a move to a unit that it only now awaits',
      twoUnits,
      { ...moved, ...waiting },
      destroyed('error', 'data/db.yaml'),
    ],
    [
      "a renamed parent of the database's Kustomization",
      nested('all'),
      nested('teams'),
      destroyed('error', 'units/apps.yaml'),
    ],
    [
      'a renamed parent of a Kustomization that orphans',
      nested('all', { deletionPolicy: 'Orphan' }),
      nested('teams', { deletionPolicy: 'Orphan' }),
      [],
    ],
    [
      'a renamed claim whose volume is deleted',
      retaining('a', 'Delete'),
      retaining('b', 'Delete'),
      destroyed('error', 'apps/db.yaml'),
    ],
    [
      'a renamed claim whose volume is retained',
      retaining('a', 'Retain'),
      retaining('b', 'Retain'),
      destroyed('warning', 'apps/db.yaml'),
    ],
    [
      'a renamed claim of a volume that is made outside Git',
      { 'apps/db.yaml': claim('a', { volumeName: 'disk' }) },
      { 'apps/db.yaml': claim('b', { volumeName: 'disk' }) },
      destroyed('warning', 'apps/db.yaml'),
    ],
    [
      'another name for the release of a chart with a volume',
      release('wiki'),
      release('wiki', { releaseName: 'docs' }),
      destroyed('warning', 'apps/db.yaml'),
    ],
    [
      'a release name that spells out the default',
      release('wiki'),
      release('wiki', { releaseName: 'wiki' }),
      [],
    ],
    [
      'a suspended HelmRelease that is renamed',
      release('wiki', { suspend: true }),
      release('docs'),
      [],
    ],
  ])('judges %s', (_, start, change, expected) => {
    expect(judge(start, change)).toEqual(expected);
  });
});

describe('under Argo CD', () => {
  const OPTIONS = 'argocd.argoproj.io/sync-options';
  const automated = { prune: true };
  const app = (syncPolicy = {}, name = 'shop') =>
    merge(
      application(name, 'shop', { syncPolicy: { automated, ...syncPolicy } }),
      { metadata: { finalizers: ['resources-finalizer.argocd.argoproj.io'] } },
    );
  const start = (files: Files) => ({
    'argo/root.yaml': application('root', 'argo', {
      syncPolicy: { automated },
    }),
    'argo/shop.yaml': app(),
    'shop/claim.yaml': claim('data'),
    ...files,
  });
  const annotated = (annotations: object) => ({
    'shop/claim.yaml': claim('data', {}, annotations),
  });
  const defaults = (...syncOptions: string[]) => ({
    'argo/shop.yaml': app({ syncOptions }),
  });
  const set = (name: string, syncPolicy = {}, metadata = {}) => ({
    'argo/shop.yaml': merge(
      applicationSet(name, {
        git: { repoURL: URL, directories: [{ path: 'shop' }] },
      }),
      { spec: { syncPolicy, template: { metadata } } },
    ),
  });
  const renamedClaim = { 'shop/claim.yaml': claim('files') };
  const renamedApp = { 'argo/shop.yaml': app({}, 'store') };
  const listed = { 'shop/kustomization.yaml': listing('claim.yaml') };
  const emptied = { 'shop/kustomization.yaml': listing() };
  const keep = annotated({ 'helm.sh/resource-policy': 'keep' });
  const crd = manifest(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'clusters.postgresql.cnpg.io',
    {
      spec: {
        group: 'postgresql.cnpg.io',
        names: { kind: 'Cluster' },
        versions: [{ name: 'v1', served: true }],
      },
    },
  );

  it.each<[string, Files, Files, boolean]>([
    [
      'Prune=false',
      annotated({ [OPTIONS]: 'Prune=false' }),
      renamedClaim,
      false,
    ],
    [
      'Prune=false, with its Application',
      annotated({ [OPTIONS]: 'Prune=false' }),
      renamedApp,
      true,
    ],
    [
      'Delete=false',
      annotated({ [OPTIONS]: 'Delete=false' }),
      renamedClaim,
      true,
    ],
    [
      'Delete=false, with its Application',
      annotated({ [OPTIONS]: 'Delete=false' }),
      renamedApp,
      false,
    ],
    ["Helm's keep", keep, renamedClaim, true],
    ["Helm's keep, with its Application", keep, renamedApp, false],
    [
      "the Application's Prune=false",
      defaults('Prune=false'),
      renamedClaim,
      false,
    ],
    [
      "the Application's Delete=confirm",
      defaults('Delete=confirm'),
      renamedApp,
      false,
    ],
    [
      "an option that overrides the Application's",
      { ...defaults('Prune=false'), ...annotated({ [OPTIONS]: 'Prune=true' }) },
      renamedClaim,
      true,
    ],
    ['the last object of an Application', listed, emptied, false],
    [
      'the last object, with allowEmpty',
      {
        ...listed,
        'argo/shop.yaml': app({ automated: { prune: true, allowEmpty: true } }),
      },
      emptied,
      true,
    ],
    [
      'a CRD that leaves Git',
      { 'shop/crd.yaml': crd, 'shop/db.yaml': postgres() },
      { 'shop/crd.yaml': undefined },
      false,
    ],
    ['a renamed ApplicationSet', set('a'), set('b'), true],
    [
      'a renamed ApplicationSet that preserves resources',
      set('a', { preserveResourcesOnDeletion: true }),
      set('b'),
      false,
    ],
    [
      'a renamed ApplicationSet whose template has another finalizer',
      set('a', {}, { finalizers: ['example.com/wait'] }),
      set('b'),
      false,
    ],
  ])('knows whether data goes with %s', (_, files, change, isDeleted) => {
    expect(
      judgeAny(start(files), change).filter(each => each.includes('data-')),
    ).toEqual(isDeleted ? destroyed('error', '.*') : []);
  });
});

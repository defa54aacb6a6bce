import { buildCluster, makeTempDir, remove } from '@internal/sandbox';
import {
  KubernetesObject,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';

import { corpusSample } from './__testUtils__/corpusSample';
import {
  configMap,
  fluxUnit,
  manifest,
  repositoryOf,
  URL,
} from './__testUtils__/manifests';
import { writeSnapshot } from './__testUtils__/snapshots';

import { readRepository } from './readRepository';
import { appliedRefOf } from './scope';
import { Cluster } from './types';

jest.setTimeout(300_000);

const keyOf = (object: KubernetesObject) =>
  stringifyObjectRef(appliedRefOf(object));

/** Names and specs of what the real tools build, beside ours. Generated names lose their hash. */
async function compare(
  directory: string,
  cluster: Cluster,
  urls: string[] = [],
) {
  const { units } = await buildCluster(directory, cluster.entryPoint, {
    urls,
    allowFailure: true,
  });
  const built = units
    .filter(unit => !unit.error)
    .flatMap(unit => unit.objects) as KubernetesObject[];
  const failed = units.filter(unit => unit.error).map(unit => unit.name);
  const specsOf = (objects: KubernetesObject[]) =>
    Object.fromEntries(
      objects.map(object => [
        keyOf(object).replace(/-[bcdfghkmt2456789]{10}$/, ''),
        object.spec,
      ]),
    );
  const ours = cluster.objects.filter(
    ({ unit }) => !failed.includes(unit.ref.name),
  );
  const generated = cluster.units.filter(unit => unit.generator);
  // Without its CRD, a custom kind counts as namespaced and gets Argo CD's default.
  const unscoped = new Set(
    built.filter(({ metadata }) => !metadata.namespace).map(({ kind }) => kind),
  );
  const scoped = (object: KubernetesObject) =>
    unscoped.has(object.kind)
      ? { ...object, metadata: { name: object.metadata.name } }
      : object;
  expect(failed.length).toBeLessThan(units.length / 2);
  return {
    real: specsOf(built),
    ours: specsOf([...ours, ...generated].map(({ object }) => scoped(object!))),
  };
}

it('builds what flux builds', async () => {
  const widget = (name: string, spec: object) =>
    manifest('example.com/v1', 'Widget', name, { spec });
  const deployment = (containers: object[]) =>
    manifest('apps/v1', 'Deployment', 'web', {
      spec: { template: { spec: { containers } } },
    });
  const repository = repositoryOf({
    'clusters/dev/apps.yaml': fluxUnit('apps', './apps', {
      targetNamespace: 'shop',
      components: ['../extra'],
      postBuild: { substitute: { SIZE: '3' } },
      patches: [
        {
          target: { kind: 'Widget', name: 'a' },
          patch:
            '- {op: add, path: /spec/list/0, value: 0}\n- {op: replace, path: /spec/new, value: 1}',
        },
      ],
    }),
    'apps/kustomization.yaml': {
      namespace: 'ignored',
      nameSuffix: '-dev',
      resources: ['../base'],
      patches: [
        { path: 'web.yaml' },
        { path: 'gone.yaml' },
        {
          target: { kind: 'Gizmo' },
          patch: JSON.stringify({
            ...widget('d', { size: 1 }),
            kind: 'Gadget',
          }),
          options: { allowNameChange: true, allowKindChange: true },
        },
      ],
      configMapGenerator: [{ name: 'settings', literals: ['a=b'] }],
      replacements: [
        {
          source: { kind: 'Deployment' },
          targets: [
            {
              select: { kind: 'Widget' },
              fieldPaths: ['spec.owner'],
              options: { create: true },
            },
          ],
        },
      ],
    },
    'apps/web.yaml': deployment([{ name: 'side', image: 'new' }]),
    'apps/gone.yaml': { ...configMap('gone'), $patch: 'delete' },
    'base/kustomization.yaml': { namePrefix: 'my-', resources: ['all.yaml'] },
    'base/all.yaml': [
      manifest('v1', 'Namespace', 'renamed'),
      configMap('gone'),
      deployment([
        { name: 'main', image: 'a' },
        { name: 'side', image: 'b', args: ['x'] },
      ]),
      {
        apiVersion: 'v1',
        kind: 'List',
        items: [
          widget('a', { list: [1], size: '${SIZE}', other: '${NONE:=x}' }),
          manifest('example.com/v1', 'Gizmo', 'c'),
        ],
      },
    ],
    'extra/kustomization.yaml': {
      apiVersion: 'kustomize.config.k8s.io/v1alpha1',
      kind: 'Component',
      resources: ['b.yaml'],
    },
    'extra/b.yaml': widget('b', {}),
  });
  const directory = await makeTempDir('model');
  writeSnapshot(repository.snapshot, directory);
  const { real, ours } = await compare(
    directory,
    repository.cluster('dev')!,
  ).finally(() => remove(directory));
  expect(ours).toEqual(real);
});

const { CORPUS_DIR } = process.env;

(CORPUS_DIR ? describe : describe.skip)('the corpus', () => {
  it.each([
    [
      'flux2-kustomize-helm-example',
      'fluxcd/flux2-kustomize-helm-example',
      'staging',
    ],
    ['flux2-multi-tenancy', 'fluxcd/flux2-multi-tenancy', 'production'],
    ['home-ops', 'onedr0p/home-ops', 'home-ops'],
    ['argocd-appset-homelab', 'vehagn/homelab', 'homelab'],
  ])(
    'finds the objects that the real tools build in %s',
    async (folder, slug, name) => {
      const url = `https://github.com/${slug}`;
      const repository = readRepository(corpusSample(folder), { url });
      const directory = await makeTempDir('model');
      writeSnapshot(repository.snapshot, directory);
      expect(repository.findings).toEqual([]);
      const { real, ours } = await compare(
        directory,
        repository.cluster(name)!,
        [url],
      ).finally(() => remove(directory));
      expect(Object.keys(ours).sort()).toEqual(Object.keys(real).sort());
    },
  );
});

import { KINDS } from '../../base/kinds';
import { chartFootprint } from '../../methods/helm/install';
import { bundleFootprint } from '../../methods/manifests/install';
import { KEEP_CRDS_AND_NAMESPACES, Stage } from '../../methods/stage';
import { RecipeKind } from '../../recipes/types';

const TOPIC: RecipeKind = {
  group: 'kafka.strimzi.io',
  version: 'v1',
  kind: 'KafkaTopic',
  plural: 'kafkatopics',
  scope: 'Namespaced',
  health: { current: "status.conditions.exists(c, c.type == 'Ready')" },
};

const stage = (name: string, fields: Partial<Stage>): Stage => ({
  name,
  service: name,
  role: 'operator',
  description: name,
  after: [],
  content: { type: 'manifests', files: [] },
  ...fields,
});

export const namespaces = (name: string) =>
  stage('namespaces', {
    role: 'namespaces',
    keep: [KINDS.namespace],
    content: {
      type: 'manifests',
      files: [
        {
          name: `${name}.yaml`,
          objects: [
            { apiVersion: 'v1', kind: 'Namespace', metadata: { name } },
          ],
        },
      ],
    },
  });

export const chart = (repository = 'oci://registry.example.com/charts') =>
  stage('strimzi', {
    namespace: 'streams',
    keep: KEEP_CRDS_AND_NAMESPACES,
    footprint: chartFootprint(),
    content: {
      type: 'chart',
      repository,
      chart: 'strimzi-kafka-operator',
      version: '1.2.0',
      releaseName: 'strimzi',
      values: { banner: '${KEPT}' },
    },
  });

export const base = () =>
  stage('strimzi-base', {
    service: 'strimzi',
    namespace: 'streams',
    keep: KEEP_CRDS_AND_NAMESPACES,
    content: {
      type: 'git',
      source: {
        name: 'strimzi-community',
        url: 'https://git.example.com/base',
        ref: { tag: '2026.01' },
      },
      path: './applications/base/services/strimzi',
    },
  });

export const overrides = () =>
  stage('strimzi-override', {
    role: 'overrides',
    service: 'strimzi',
    namespace: 'streams',
    content: {
      type: 'manifests',
      files: [],
      valuesSecret: {
        name: 'strimzi-values-override',
        key: 'override.yaml',
        file: 'helm-values/override-values.yaml',
        values: { replicas: 2 },
      },
    },
  });

export const bundle = () =>
  stage('bundle', {
    footprint: bundleFootprint(),
    namespace: 'streams',
    keep: KEEP_CRDS_AND_NAMESPACES,
    content: {
      type: 'manifests',
      files: [],
      remotes: ['https://example.com/v1.0.0/bundle.yaml'],
    },
  });

export const subscription = () =>
  stage('keda', {
    namespace: 'streams',
    readyWhen: [{ ...KINDS.deployment, namespace: 'streams', name: 'keda' }],
    content: {
      type: 'manifests',
      files: [
        {
          name: 'subscription.yaml',
          objects: [
            {
              apiVersion: 'operators.coreos.com/v1alpha1',
              kind: 'Subscription',
              metadata: { name: 'keda', namespace: 'streams' },
              spec: { name: 'keda', source: 'hub', sourceNamespace: 'olm' },
            },
          ],
        },
      ],
    },
  });

export function topic(name: string, namespace: string, secret = false) {
  const metadata = { name, namespace };
  const spec = { partitions: 1, config: { note: '${KEPT}' } };
  const files = [
    {
      name: 'topic.yaml',
      objects: [
        { apiVersion: 'kafka.strimzi.io/v1', kind: TOPIC.kind, metadata, spec },
      ],
    },
    {
      name: 'secret.yaml',
      objects: [{ apiVersion: 'v1', kind: 'Secret', metadata }],
      encrypt: { password: { generate: true as const } },
    },
  ];
  return stage(name, {
    role: 'workload',
    namespace,
    keep: [TOPIC],
    gates: [TOPIC],
    content: { type: 'manifests', files: files.slice(0, secret ? 2 : 1) },
  });
}

import { merge } from 'lodash';
import { factsOf, openCrd } from '../plan/__testUtils__/planning';
import { configMap } from '../repository/__testUtils__/manifests';
import { chart, listing } from './__testUtils__/fleet';
import { Files, judge } from './__testUtils__/judge';

const IMAGE = 'quay.io/jetstack/cert-manager-controller';

const release = (spec = {}, version = 'v1.18.2') => ({
  'operators/certs.yaml': merge(
    chart('cert-manager', 'https://charts.jetstack.io', version),
    [{}, { spec }],
  ),
});
const tagged = (tag: string) => release({ values: { image: { tag } } });
const inConfigMap = (tag: string) => ({
  ...release({ valuesFrom: [{ kind: 'ConfigMap', name: 'certs' }] }),
  'operators/values.yaml': configMap('ops/certs', {
    'values.yaml': `replicaCount: 1\nimage:\n  tag: ${tag}\n`,
  }),
});
const bundle = (...images: object[]) => ({
  'operators/certs/kustomization.yaml': {
    ...listing(
      'https://github.com/cert-manager/cert-manager/releases/download/v1.18.2/cert-manager.yaml',
    ),
    images,
  },
});
const skipped = (path: string) => [
  expect.stringMatching(`^error upgrade-step-needed operators/${path}`),
];

it.each<[string, Files, Files, unknown[]]>([
  ['a new tag', release(), tagged('v1.21.1'), skipped('certs.yaml')],
  ['the next tag', release(), tagged('v1.19.0'), []],
  ['a tag with no version', release(), tagged('latest'), []],
  [
    'a tag on a chart of any version',
    release({}, '*'),
    release({ values: { image: { tag: 'v1.20.0' } } }, '*'),
    [expect.stringMatching(/^warning upgrade-unchecked /)],
  ],
  ['a dropped tag', tagged('v1.16.0'), release(), skipped('certs.yaml')],
  [
    'a tag with a digest',
    tagged('v1.18.2'),
    tagged('v1.20.0@sha256:0a1b'),
    skipped('certs.yaml'),
  ],
  [
    'a tag in a ConfigMap',
    inConfigMap('v1.18.2'),
    inConfigMap('v1.20.0'),
    skipped('values.yaml:10'),
  ],
  [
    'a tag that moves with the chart, once',
    tagged('v1.18.2'),
    release({ values: { image: { tag: 'v1.20.0' } } }, 'v1.20.0'),
    skipped('certs.yaml'),
  ],
  [
    'a post-renderer',
    release(),
    release({
      postRenderers: [
        { kustomize: { images: [{ name: IMAGE, newTag: 'v1.20.0' }] } },
      ],
    }),
    skipped('certs.yaml'),
  ],
  [
    "kustomize's images",
    bundle(),
    bundle({ name: IMAGE, newTag: 'v1.20.0' }),
    skipped('certs/kustomization.yaml:5'),
  ],
  [
    'another image of the same publisher',
    bundle(),
    bundle({ name: 'quay.io/cert-manager/trust-manager', newTag: 'v1.30.0' }),
    [],
  ],
])('judges the upgrade by %s', (_, start, change, expected) => {
  expect(judge(start, change)).toEqual(expected);
});

describe('a version that drops the stored API', () => {
  const strimzi = (version: string) => ({
    'operators/kafka.yaml': chart(
      'strimzi-kafka-operator',
      'https://strimzi.io/charts',
      version,
    ),
  });
  const storing = (...storedVersions: string[]) =>
    factsOf([
      {
        ...openCrd('kafka.strimzi.io', 'Kafka', 'kafkas'),
        status: { storedVersions },
      },
    ]);
  const severities = (from: string, to: string, facts?) =>
    judge(strimzi(from), strimzi(to), facts)
      .filter(each => each.includes('upgrade-step-needed'))
      .map(each => each.split(' ')[0]);

  it('is a warning where only Git is read', () => {
    expect(severities('0.47.0', '1.1.0')).toEqual(['warning']);
    expect(severities('0.47.0', '0.50.0')).toEqual([]);
  });

  it('is settled by the cluster', () => {
    expect(severities('0.50.0', '1.1.0', storing('v1beta2'))).toEqual([
      'error',
    ]);
    expect(severities('0.50.0', '1.1.0', storing('v1'))).toEqual([]);
  });
});

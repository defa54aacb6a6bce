import { merge } from 'lodash';
import { noFacts, recipes } from '../plan/__testUtils__/planning';
import {
  application,
  configMap,
  editsOf,
  repositoryOf,
  URL,
} from '../repository/__testUtils__/manifests';
import { brief, chart, fleet } from './__testUtils__/fleet';
import { Files, judgeAny } from './__testUtils__/judge';
import { judgeChange } from './judgeChange';

const REPOSITORY = 'https://charts.example.com';
const values = (size: string) => ({ persistence: { size } });
const text = (size: string) => `persistence:\n  size: ${size}\n`;

const flux = (spec: object, files: Files) =>
  fleet({
    'operators/wiki.yaml': merge(chart('wiki', REPOSITORY, '1.0.0'), [
      {},
      { spec },
    ]),
    ...files,
  });
const valuesFrom = (more = {}) => ({
  valuesFrom: [{ kind: 'ConfigMap', name: 'wiki', ...more }],
});
const argo = (spec: object, files: Files = {}) => ({
  'argo/root.yaml': application('root', 'argo'),
  'argo/wiki.yaml': application('wiki', '', spec),
  ...files,
});
const source = (helm: object) => ({
  repoURL: REPOSITORY,
  chart: 'wiki',
  targetRevision: '1.0.0',
  helm,
});

describe.each<[string, string, (size: string) => Files]>([
  [
    'a ConfigMap',
    'operators/values.yaml',
    size =>
      flux(valuesFrom(), {
        'operators/values.yaml': configMap('ops/wiki', {
          'values.yaml': text(size),
        }),
      }),
  ],
  [
    'a generated ConfigMap',
    'operators/values/values.yaml',
    size =>
      flux(valuesFrom(), {
        'operators/values/kustomization.yaml': {
          namespace: 'ops',
          configMapGenerator: [{ name: 'wiki', files: ['values.yaml'] }],
        },
        'operators/values/values.yaml': text(size),
      }),
  ],
  [
    'a targetPath',
    'operators/values.yaml',
    size =>
      flux(
        {
          ...valuesFrom({ valuesKey: 'size', targetPath: 'persistence.size' }),
          values: values('20Gi'),
        },
        { 'operators/values.yaml': configMap('ops/wiki', { size }) },
      ),
  ],
  [
    'inline values',
    'operators/wiki.yaml',
    size => flux({ values: values(size) }, {}),
  ],
  [
    "an inflated chart's file",
    'operators/wiki/values.yaml',
    size =>
      fleet({
        'operators/wiki/kustomization.yaml': {
          helmCharts: [
            { name: 'wiki', repo: REPOSITORY, valuesFile: 'values.yaml' },
          ],
        },
        'operators/wiki/values.yaml': text(size),
      }),
  ],
  [
    'helm.values',
    'argo/wiki.yaml',
    size => argo({ source: source({ values: text(size) }) }),
  ],
  [
    'valuesObject',
    'argo/wiki.yaml',
    size => argo({ source: source({ valuesObject: values(size) }) }),
  ],
  [
    'parameters',
    'argo/wiki.yaml',
    value =>
      argo({
        source: source({ parameters: [{ name: 'persistence.size', value }] }),
      }),
  ],
  [
    'a value file',
    'values/wiki.yaml',
    size =>
      argo(
        {
          sources: [
            source({ valueFiles: ['$git/values/wiki.yaml'] }),
            { repoURL: URL, ref: 'git' },
          ],
        },
        { 'values/wiki.yaml': text(size) },
      ),
  ],
  [
    "a local chart's value file",
    'wiki/prod.yaml',
    size =>
      argo(
        {
          source: {
            repoURL: URL,
            path: 'wiki',
            helm: { valueFiles: ['prod.yaml'] },
          },
        },
        {
          'wiki/Chart.yaml': { name: 'wiki' },
          'wiki/values.yaml': text('1Gi'),
          'wiki/prod.yaml': text(size),
        },
      ),
  ],
])('a volume in %s', (_, path, filesWith) => {
  const [before, after] = ['8Gi', '4Gi'].map(filesWith);
  const line =
    editsOf(after)
      .get(path)!
      .split('\n')
      .findIndex(each => each.includes('4Gi')) + 1;
  const shrunk = [`warning change-unsafe ${path}:${line}`];

  it('may grow, and not shrink', () => {
    expect(judgeAny(after, before)).toEqual([]);
    expect(judgeAny(before, after)).toEqual(shrunk);
  });

  it('is judged where both sides share their builds, as in a review', () => {
    const repository = repositoryOf(before);
    const { findings } = judgeChange({
      before: repository,
      after: repository.with(editsOf({ [path]: after[path] })),
      recipes,
      facts: noFacts,
    });
    expect(findings.map(brief)).toEqual(shrunk);
  });
});

it('passes over a smaller volume that stronger values override', () => {
  const [before, after] = ['8Gi', '4Gi'].map(size =>
    argo({
      source: source({
        valuesObject: values(size),
        parameters: [{ name: 'persistence.size', value: '9Gi' }],
      }),
    }),
  );
  expect(judgeAny(before, after)).toEqual([]);
});

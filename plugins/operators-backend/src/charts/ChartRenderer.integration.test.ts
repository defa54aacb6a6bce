import {
  KINDS,
  Recipes,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  helmTemplate,
  helmVersion,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { RepositoryModels } from '../fleet/RepositoryModels';
import { ModelThreads } from '../model/ModelThreads';
import { ChartRenderer } from './ChartRenderer';

jest.setTimeout(60_000);

const URL = 'https://git.example.com/acme/fleet';
const CHART = 'apiVersion: v2\nname: root\nversion: 1.0.0\n';
const APPLICATIONS = `{{- range .Values.apps }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: {{ . }}, namespace: argocd }
spec:
  source: { repoURL: ${URL}, path: {{ . }} }
{{- end }}
`;

const folder = fs.mkdtempSync(join(os.tmpdir(), 'charts-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const requestOf = (template, rest = {}) => ({
  files: {
    'Chart.yaml': { text: CHART },
    'templates/a.yaml': { text: template },
  },
  releaseName: 'root',
  namespace: 'argocd',
  values: [],
  parameters: [],
  fileParameters: [],
  ...rest,
});

describe('helmTemplate', () => {
  it('passes values and parameters, and takes their text as text', async () => {
    const local = join(folder, 'local.txt');
    fs.writeFileSync(local, 'private');
    const { output } = await helmTemplate(
      requestOf('v: {{ toJson .Values }}', {
        values: [{ text: 'a: 1\nb: 1' }, { text: 'b: 2' }],
        parameters: [
          { name: 'c', value: 'x,y $HOME' },
          { name: 'd', value: '1', forceString: true },
        ],
        fileParameters: [{ name: `e=${local},f`, file: { text: 'g' } }],
      }),
    );
    expect(output).toContain('"a":1,"b":2,"c":"x,y $HOME","d":"1"');
    expect(output).not.toContain('private');
  });

  it.each([
    ['a failing template', requestOf('{{ fail "no name" }}'), /no name/],
    [
      'a name like an option',
      requestOf('', { releaseName: '--help' }),
      /release name/,
    ],
    [
      'a path that leaves the chart',
      requestOf('', { files: { '../a': { text: '' } } }),
      /outside/,
    ],
    [
      'too much output',
      requestOf('# {{ repeat 17000000 "a" }}\na: b'),
      /more than 16 MiB/,
    ],
    [
      'too much memory at once',
      requestOf('{{ repeat 3300000000 "a" | len }}'),
      /memory/,
    ],
    [
      'too much memory in pieces',
      requestOf(
        '{{ $all := list }}{{ range until 150 }}{{ $all = append $all (repeat 10000000 "a") }}{{ end }}',
      ),
      /memory/,
    ],
  ])('gives the reason for %s', async (_, request, reason) => {
    expect((await helmTemplate(request)).reason).toMatch(reason);
  });

  it('stops at its time limit', async () => {
    const loop =
      '{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}';
    const { reason } = await helmTemplate(requestOf(loop), undefined, 200);
    expect(reason).toBe('`helm` took more than 0.2 seconds');
  });

  it('says that helm is missing', async () => {
    expect(await helmVersion()).toMatch(/^\d/);
    const { PATH } = process.env;
    fs.symlinkSync('/bin/sh', join(folder, 'sh'));
    process.env.PATH = folder;
    try {
      expect(await helmVersion()).toBeUndefined();
      expect((await helmTemplate(requestOf(''))).reason).toMatch(
        /not installed/,
      );
    } finally {
      process.env.PATH = PATH;
    }
  });
});

describe('a model with charts', () => {
  const settings = { url: URL, clusters: [{ name: 'dev', path: 'root' }] };
  function setUp(blobs = {}, mode = '100644') {
    const blob = jest.fn(async sha => blobs[sha]);
    const entries = new Map(
      Object.keys(blobs).map(sha => [sha, { sha, mode }]),
    );
    const models = new RepositoryModels({
      threads: new ModelThreads(),
      recipes: { load: async () => new Recipes([]) },
      live: () => ({ clusters: [], repositories: [] }),
      charts: new ChartRenderer({
        isWritable: () => true,
        revision: async () => ({ tree: { entries } }),
        writableHost: () => ({ blob }),
      }),
    });
    const read = async (commit, files) => {
      const snapshot = Snapshot.of(commit, new Map(Object.entries(files)));
      const model = await models.of(settings, snapshot, {});
      const query = { cluster: 'dev', kind: KINDS.application };
      return {
        ...(await model.run('clusterStatus', 'dev')),
        units: await model.run('metadataInGit', query),
      };
    };
    return { read, blob };
  }
  const unitsOf = ({ units }) => units.map(({ name }) => name);

  it('follows a chart that another chart names', async () => {
    const cluster = await setUp().read('c1', {
      'root/Chart.yaml': CHART,
      'root/values.yaml': '\ufeffapps: [team]\r\n',
      'root/templates/apps.yaml': APPLICATIONS.replaceAll('\n', '\r\n'),
      'team/Chart.yaml': CHART,
      'team/values.yaml': 'apps: [shop]',
      'team/templates/apps.yaml': APPLICATIONS,
      'shop/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}',
    });
    expect(cluster.findings).toEqual([]);
    expect(unitsOf(cluster)).toEqual(['team', 'shop']);
  });

  it('reads a packaged dependency once, whatever the commit', async () => {
    fs.mkdirSync(join(folder, 'apps/templates'), { recursive: true });
    fs.writeFileSync(
      join(folder, 'apps/Chart.yaml'),
      CHART.replace('root', 'apps'),
    );
    fs.writeFileSync(join(folder, 'apps/templates/a.yaml'), APPLICATIONS);
    const path = 'root/charts/apps-1.0.0.tgz';
    const { read, blob } = setUp({
      [path]: execFileSync('tar', ['-czC', folder, 'apps']),
    });
    const files = {
      'root/Chart.yaml': `${CHART}dependencies: [{name: apps, version: 1.0.0}]`,
      'root/values.yaml': 'apps: {apps: [shop]}',
      [path]: '',
    };
    expect(unitsOf(await read('c1', files))).toEqual(['shop']);
    expect(unitsOf(await read('c2', { ...files, 'b.yaml': '' }))).toEqual([
      'shop',
    ]);
    expect(blob).toHaveBeenCalledTimes(1);
  });

  it('follows no symbolic link', async () => {
    const path = 'root/templates/a.yaml';
    const { read } = setUp({ [path]: 'elsewhere' }, '120000');
    const cluster = await read('c1', { 'root/Chart.yaml': CHART, [path]: '' });
    expect(cluster.findings[0].message).toContain(
      `\`${path}\` is a symbolic link`,
    );
  });
});

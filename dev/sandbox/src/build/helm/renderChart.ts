import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { dump, FAILSAFE_SCHEMA, load } from 'js-yaml';
import { Manifest } from '../../kubernetes/manifests';
import { withTempDir, writeFiles } from '../../process/files';
import { run } from '../../process/run';
import { Built, MARKER, parseBuilt, RemoteChart } from '../offlineCopy';

export interface Release {
  name: string;
  namespace?: string;
  /** Absolute paths. The last wins, and `values` wins over all. */
  valueFiles?: string[];
  values?: object;
  /** More flags for `helm template`. */
  flags?: string[];
}

interface Dependency {
  name: string;
  version?: string;
  repository?: string;
}

const STUB_VERSION = '0.0.0';

/** What each key of the values of the chart `argocd-apps` declares. */
const ARGOCD_APPS = {
  projects: 'AppProject',
  applications: 'Application',
  applicationsets: 'ApplicationSet',
};

export function isChart(dir: string): boolean {
  return existsSync(path.join(dir, 'Chart.yaml'));
}

/** Renders a chart in the repository with the real `helm`. Remote dependencies are listed, never fetched. */
export async function renderChart(
  dir: string,
  release: Release,
): Promise<Built> {
  const { name, namespace = 'default', valueFiles = [], flags = [] } = release;
  return withTempDir({}, async scratch => {
    const chart = path.join(scratch, 'chart');
    await copyWithDependencies(dir, chart);
    const { stdout } = await run(
      'helm',
      [
        ...['template', name, chart, `--namespace=${namespace}`],
        ...[...valueFiles, '-'].map(file => `--values=${file}`),
        ...['--skip-tests', ...flags],
      ],
      { input: JSON.stringify(release.values ?? {}) },
    );
    const built = parseBuilt(stdout);
    const declared = built.charts!.flatMap(declaredBy);
    return { ...built, objects: [...built.objects, ...declared] };
  });
}

/** The objects of a remote chart whose values spell them out, as those of `argocd-apps` do. */
export function declaredBy({
  chart,
  namespace: fallback,
  values = {},
}: RemoteChart): Manifest[] {
  if (chart !== 'argocd-apps') return [];
  return Object.entries(ARGOCD_APPS).flatMap(([key, kind]) =>
    // Version 1 of the chart takes lists of named entries, and version 2 takes maps.
    Object.entries<any>(values[key] ?? {}).map(([entryKey, entry]) => {
      const {
        name = entryKey,
        namespace = fallback,
        additionalLabels: labels,
        additionalAnnotations: annotations,
        finalizers,
        ...spec
      } = entry;
      const metadata = { name, namespace, labels, annotations, finalizers };
      return { apiVersion: 'argoproj.io/v1alpha1', kind, metadata, spec };
    }),
  );
}

/** Does the work of `helm dependency build`, with a stub for each remote chart. */
async function copyWithDependencies(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true, dereference: true });
  const read = (name: string) =>
    existsSync(path.join(to, name))
      ? readFileSync(path.join(to, name), 'utf8')
      : '';
  // Helm would fetch the schemas that this one refers to.
  if (/"\$ref"\s*:\s*"https?:/.test(read('values.schema.json')))
    await writeFiles(to, { 'values.schema.json': null });

  const file = read('requirements.yaml') ? 'requirements.yaml' : 'Chart.yaml';
  const metadata = load(read(file), { json: true }) as {
    dependencies?: Dependency[];
  };
  // A version such as 1.10 must not be read as a number.
  const asText = load(read(file), { json: true, schema: FAILSAFE_SCHEMA });
  const charts = path.join(to, 'charts');
  const vendored = existsSync(charts) ? readdirSync(charts) : [];
  let hasStub = false;
  for (const [index, dependency] of (metadata.dependencies ?? []).entries()) {
    const { name, repository } = dependency;
    const isVendored = vendored.some(
      entry => entry.replace(/-v?\d+\.\d+\..*\.tgz$/, '') === name,
    );
    if (isVendored || !repository) continue;
    const target = path.join(charts, name);
    if (repository.startsWith('file://')) {
      const source = path.resolve(from, repository.slice('file://'.length));
      await copyWithDependencies(source, target);
    } else {
      const { version } = (asText as typeof metadata).dependencies![index];
      await writeFiles(target, stubOf({ name, repository, version }));
      dependency.version = STUB_VERSION;
      hasStub = true;
    }
  }
  if (hasStub) await writeFiles(to, { [file]: dump(metadata) });
}

/** A chart that renders one marker, so that Helm itself settles conditions, aliases and values. */
function stubOf({
  name,
  repository,
  version,
}: Dependency): Record<string, string> {
  return {
    'Chart.yaml': dump({ apiVersion: 'v2', name, version: STUB_VERSION }),
    'templates/marker.yaml': `${dump({ ...MARKER, metadata: { name }, urls: [`${repository}/${name}`] })}
charts:
  - chart: ${JSON.stringify(name)}
    version: ${JSON.stringify(version ?? '')}
    namespace: {{ .Release.Namespace | toJson }}
    values: {{ .Values | toJson }}
`,
  };
}

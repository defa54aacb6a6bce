import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { dump } from 'js-yaml';
import { isCrd } from '../../kubernetes/crds';
import { stringifyManifests } from '../../kubernetes/manifests';
import { withTempDir, writeFiles } from '../../process/files';
import { run } from '../../process/run';
import { watchBinding } from '../../simulator/standIns/chartObjects';
import {
  operatorObjects,
  VALUES,
} from '../../simulator/standIns/operatorObjects';
import { Recipe } from '../../simulator/standIns/recipes';

type Release = Recipe['versions'][number];

/** The Chart.yaml of a release's stand-in. */
export function chartMetadata(
  recipe: Recipe,
  { version, chart = version }: Release,
): { apiVersion: string; name: string; version: string; appVersion: string } {
  const name = recipe.methods.helm!.chart;
  return { apiVersion: 'v2', name, version: chart, appVersion: version };
}

/** A chart archive that renders what the simulator's stand-in holds. */
export async function packChart(
  recipe: Recipe,
  release: Release,
): Promise<Buffer> {
  const metadata = chartMetadata(recipe, release);
  const { watch } = recipe.methods.helm!;
  const objectsBy = (method: 'helm' | 'base-repo') =>
    operatorObjects({
      recipe,
      method,
      version: release.version,
      namespace: '{{ .Release.Namespace }}',
      watches: ['{{ join `,` $watched }}'],
      annotations: { [VALUES]: '{{ toJson .Values | b64enc }}' },
    });
  const deploymentsBy = (method: 'helm' | 'base-repo') =>
    stringifyManifests(objectsBy(method).filter(object => !isCrd(object)));
  const valueAt = (pointer: string, fallback: string) =>
    `(dig ${pointer.replace(/\/([^/]+)/g, '"$1" ')}${fallback} .Values.AsMap)`;
  const template = `{{- $watched := list }}
${
  watch
    ? `{{- if not ${watch.all ? valueAt(watch.all, 'false') : 'false'} }}
{{- $watched = prepend ${valueAt(watch.namespaces, '(list)')} .Release.Namespace | uniq }}
{{- end }}`
    : ''
}
{{- range $watched }}
${stringifyManifests([watchBinding(metadata.name, '{{ . }}')])}---
{{- end }}
{{- if .Values.standInForBase }}
${deploymentsBy('base-repo')}
{{- else }}
${deploymentsBy('helm')}
{{- end }}
`;
  const crds = objectsBy('helm').filter(isCrd);
  return withTempDir({}, async dir => {
    await writeFiles(path.join(dir, metadata.name), {
      'Chart.yaml': dump(metadata),
      'templates/operator.yaml': template,
      ...Object.fromEntries(
        crds.map(crd => [
          `crds/${crd.metadata.name}.yaml`,
          JSON.stringify(crd),
        ]),
      ),
    });
    await run('tar', ['-czf', 'chart.tgz', metadata.name], { cwd: dir });
    return readFile(path.join(dir, 'chart.tgz'));
  });
}

import {
  ANNOTATIONS,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, omit } from 'lodash';
import { posix } from 'node:path';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { Recipe } from '../../recipes/types';
import { sourcesOf } from '../../repository/argocd/applications';
import { mappingsIn, stringsIn, textOf } from '../../repository/fields';
import { sourceReadBy } from '../../repository/flux/FluxSources';
import { DeployedObject, Unit } from '../../repository/types';
import { Fields, getAt } from '../../yaml/pointer';
import { InstalledOperator, Origin, ValuePlace } from '../InstalledOperator';
import { identify, Recogniser, RecognitionContext } from '../recognition';
import { versionInChart } from '../versions';
import { applicationLayers, placeInSource } from './applicationLayers';
import { fileLayer, helmReleaseLayers, withLayers } from './valueLayers';

export const hasChart = (chart: unknown) => (recipe: Recipe) =>
  recipe.methods.helm !== undefined && recipe.methods.helm.chart === chart;

/** Helm's convention puts the release's name before the chart's, unless it holds it already. */
export function deploymentsOf(
  recipe: Recipe | undefined,
  release: string,
  fullname?: unknown,
): string[] {
  const { chart = '', deployments = recipe?.deployments ?? [] } =
    recipe?.methods.helm ?? {};
  const conventional = String(release).includes(chart)
    ? release
    : `${release}-${chart}`;
  const prefix =
    typeof fullname === 'string' && fullname ? fullname : conventional;
  return deployments.map(name =>
    name.startsWith(chart) ? prefix + name.slice(chart.length) : name,
  );
}

export function chartOrigin(
  chart: unknown,
  repository: unknown,
  release: unknown,
): Origin | undefined {
  const name = posix.basename(textOf(chart) ?? '');
  return /\w/.test(name)
    ? { type: 'chart', name, url: textOf(repository), release: textOf(release) }
    : undefined;
}

interface ReleasedChart {
  name?: unknown;
  repository?: unknown;
  version?: unknown;
  versionAt?: ValuePlace;
  source?: ObjectRef;
}

/** The chart of a HelmChart, or of the template for one that a HelmRelease holds at `pointer`. */
function chartInSpec(
  { cluster }: RecognitionContext,
  holder: DeployedObject,
  pointer: string,
): ReleasedChart {
  const { chart, version } = getAt(holder.object, pointer) as Fields;
  const source = sourceReadBy(holder);
  // Flux ignores `version` for a chart from a GitRepository or a Bucket.
  const isVersioned = !source || !/^(GitRepository|Bucket)$/.test(source.kind);
  return {
    name: chart,
    repository: source && cluster.find(source)?.object.spec?.url,
    source,
    ...(isVersioned && {
      version,
      versionAt: { ...holder.declaredAt, pointer: `${pointer}/version` },
    }),
  };
}

function chartOfRelease(
  context: RecognitionContext,
  release: DeployedObject,
): ReleasedChart {
  if (release.object.spec?.chart?.spec) {
    return chartInSpec(context, release, '/spec/chart/spec');
  }
  const source = sourceReadBy(release);
  const artifact = source && context.cluster.find(source);
  if (!artifact?.object.spec) {
    return { name: source?.name, source };
  }
  if (artifact.ref.kind === 'HelmChart') {
    return { ...chartInSpec(context, artifact, '/spec'), source };
  }
  const { url = '', ref: pin } = artifact.object.spec;
  const field = pin?.semver ? 'semver' : 'tag';
  return {
    name: url,
    repository: posix.dirname(String(url)),
    version: pin?.[field],
    versionAt: { ...artifact.declaredAt, pointer: `/spec/ref/${field}` },
    source,
  };
}

export const helmReleases: Recogniser = context =>
  context.cluster.objects
    .filter(({ ref }) => sameKind(ref, KINDS.helmRelease))
    .flatMap(release => {
      const chart = chartOfRelease(context, release);
      const { targetNamespace, releaseName } = release.object.spec ?? {};
      const released =
        releaseName ?? compact([targetNamespace, release.ref.name]).join('-');
      const origin = chartOrigin(chart.name, chart.repository, released);
      const identity = identify(
        context.recipes,
        hasChart(origin?.name),
        release.object.metadata.annotations,
        origin,
      );
      if (!identity || !release.object.spec) {
        return [];
      }
      const values = withLayers(helmReleaseLayers(context, release));
      return {
        ...identity,
        ...values,
        method: 'helm',
        version: versionInChart(chart.version, identity.recipe),
        versionAt: chart.versionAt,
        namespace: targetNamespace ?? release.ref.namespace ?? 'default',
        declaredAt: release.declaredAt,
        unit: release.unit,
        installer: release.ref,
        source: chart.source,
        deployments: deploymentsOf(
          identity.recipe,
          released,
          values.values?.fullnameOverride,
        ),
      };
    });

/** Argo CD names a chart in `chart`, or as the last part of an `oci://` URL. */
function chartInSource(
  { chart, repoURL, helm }: Fields,
  { ref }: Unit,
): Origin | undefined {
  const release = helm?.releaseName ?? ref.name;
  return !chart && /^oci:/.test(repoURL)
    ? chartOrigin(repoURL, posix.dirname(repoURL), release)
    : chartOrigin(chart, repoURL, release);
}

/** An Application's annotation names one of its charts: the one of that name, or else the first. */
export function annotationsFor(
  { object }: Unit,
  chart: Origin,
  charts: Origin[],
): Record<string, string> | undefined {
  const { annotations } = object!.metadata;
  const meant =
    charts.find(({ name }) => name === annotations?.[ANNOTATIONS.operator]) ??
    charts[0];
  return chart === meant
    ? annotations
    : omit(annotations, [ANNOTATIONS.operator]);
}

/** The charts among the sources of Argo CD Applications, with or without openCenter's values. */
export const chartApplications: Recogniser = context =>
  context.cluster.units.flatMap(unit => {
    const { object, generator } = unit;
    const declaredAt = unit.declaredAt ?? generator?.declaredAt;
    if (unit.engine !== 'argocd' || !object || !declaredAt) {
      return [];
    }
    const sources = sourcesOf(object);
    // An OCI source that the model has followed holds this repository, and no chart.
    const charts = sources.map(source =>
      source.chart || unit.directory === undefined
        ? chartInSource(source, unit)
        : undefined,
    );
    return charts.flatMap((chart, index): InstalledOperator[] => {
      if (!chart) {
        return [];
      }
      const { targetRevision, helm } = sources[index];
      const identity = identify(
        context.recipes,
        hasChart(chart.name),
        annotationsFor(unit, chart, compact(charts)),
        chart,
      )!;
      const valueFiles = stringsIn(helm?.valueFiles);
      const fromBase =
        identity.recipe !== undefined &&
        valueFiles.some(file => file.includes('/applications/base/services/'));
      const values = withLayers([
        ...(fromBase
          ? []
          : valueFiles.map(file =>
              fileLayer(context, file.replace(/^\$[^/]+\//, '')),
            )),
        ...applicationLayers(unit, index),
      ]);
      return [
        {
          ...identity,
          ...values,
          method: fromBase ? 'base-repo' : 'helm',
          version: versionInChart(targetRevision, identity.recipe),
          versionAt: placeInSource(unit, index, 'targetRevision'),
          namespace: object.spec.destination?.namespace ?? 'default',
          declaredAt,
          unit,
          deployments: deploymentsOf(
            identity.recipe,
            chart.release!,
            values.values?.fullnameOverride,
          ),
        },
      ];
    });
  });

/** Charts that kustomize inflates. */
export const inflatedCharts: Recogniser = context =>
  context.cluster.kustomizations.flatMap(({ path, unit, content }) =>
    mappingsIn(content.helmCharts).flatMap((chart, index) => {
      const identity = identify(
        context.recipes,
        hasChart(chart.name),
        content.metadata?.annotations,
        chartOrigin(chart.name, chart.repo, chart.releaseName),
      );
      if (!identity) {
        return [];
      }
      const declaredAt = { path, document: 0 };
      const files = compact([
        chart.valuesFile,
        ...stringsIn(chart.additionalValuesFiles),
      ]);
      const inline = {
        name: path,
        values: chart.valuesInline ?? {},
        at: { ...declaredAt, pointer: `/helmCharts/${index}/valuesInline` },
      };
      const values = withLayers([
        ...files.map(file =>
          fileLayer(context, posix.join(posix.dirname(path), String(file))),
        ),
        ...(chart.valuesInline || files.length === 0 ? [inline] : []),
      ]);
      return {
        ...identity,
        ...values,
        method: 'helm',
        version: versionInChart(chart.version, identity.recipe),
        versionAt: { ...declaredAt, pointer: `/helmCharts/${index}/version` },
        namespace:
          chart.namespace ??
          content.namespace ??
          unit.object?.spec?.destination?.namespace ??
          'default',
        declaredAt,
        unit,
        deployments: deploymentsOf(
          identity.recipe,
          chart.releaseName ?? chart.name,
          values.values?.fullnameOverride,
        ),
      };
    }),
  );

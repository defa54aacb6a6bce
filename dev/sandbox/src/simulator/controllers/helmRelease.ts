import path from 'node:path';
import { load } from 'js-yaml';
import { SOPS_MASK } from '../../build/flux/buildKustomization';
import { mergeLayers } from '../../build/mergeLayers';
import { Manifest, ref } from '../../kubernetes/manifests';
import { condition, conditionOf } from '../conditions';
import { Cluster, Controller } from '../Controller';
import { evaluateHealth } from '../evaluateHealth';
import { ChartRelease, chartObjects } from '../standIns/chartObjects';
import { readySource } from './fluxSources';

export const helmRelease: Controller = {
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
  async reconcile(release, cluster) {
    if (release.spec.suspend) return;
    const status = await attempt(release, cluster).catch((error: Error) => {
      const reason = release.status?.history
        ? 'UpgradeFailed'
        : 'InstallFailed';
      const message = `Helm failed for release ${release.metadata.name}: ${error.message}`;
      return {
        conditions: ['Ready', 'Released'].map(type =>
          condition(type, false, reason, message),
        ),
      };
    });
    await cluster.live.setStatus(release, {
      observedGeneration: release.metadata.generation,
      history: release.status?.history,
      ...status,
    });
  },
};

async function attempt(release: Manifest, cluster: Cluster): Promise<object> {
  const { metadata, spec } = release;
  const source = await readySource(
    cluster,
    release,
    spec.chartRef ?? spec.chart.spec.sourceRef,
  );
  if (!source) {
    return {
      conditions: [
        condition(
          'Ready',
          false,
          'SourceNotReady',
          'The chart source is not ready',
        ),
      ],
    };
  }
  const chart = await chartOf(release, source, cluster);
  const namespace = spec.install?.createNamespace
    ? [ref('v1', 'Namespace', chart.namespace)]
    : [];
  await cluster.ownership.apply(namespace);
  const applied = await cluster.ownership.sync(
    release,
    chartObjects(cluster.recipes, chart),
  );

  // Flux marks a chart from an OCIRepository with the start of its digest.
  const [, digest] =
    /@sha256:(.{12})/.exec(source.status?.artifact?.revision ?? '') ?? [];
  const version = digest
    ? `${chart.version.replace(/^v/, '')}+${digest}`
    : chart.version;
  // Helm waits once. What breaks after that leaves the release Ready.
  const isReleased =
    conditionOf(release, 'Released')?.status === 'True' &&
    release.status.history[0].chartVersion === version;
  for (const object of isReleased ? [] : applied) {
    if (
      !cluster.live.isInherited(object) &&
      evaluateHealth((await cluster.live.find(object))!).state !== 'Current'
    ) {
      const message = "Running 'install' action with timeout of 5m0s";
      return {
        conditions: [
          condition('Reconciling', true, 'Progressing', message),
          condition('Ready', 'Unknown', 'Progressing', message),
        ],
      };
    }
  }
  const message = `Helm install succeeded for release ${chart.namespace}/${metadata.name} with chart ${chart.chart}@${chart.version}`;
  return {
    lastAttemptedRevision: version,
    history: [snapshotOf(release, { ...chart, version })],
    conditions: ['Ready', 'Released'].map(type =>
      condition(type, true, 'InstallSucceeded', message),
    ),
  };
}

async function chartOf(
  release: Manifest,
  source: Manifest,
  cluster: Cluster,
): Promise<ChartRelease> {
  const { metadata, spec } = release;
  return {
    chart: path.basename(
      spec.chart?.spec.chart ?? source.spec.url ?? metadata.name,
    ),
    version:
      spec.chart?.spec.version ??
      source.spec.ref?.tag ??
      source.spec.ref?.semver ??
      '*',
    namespace: spec.targetNamespace ?? metadata.namespace,
    values: await valuesOf(release, cluster),
    method: spec.values?.standInForBase ? 'base-repo' : 'helm',
    labels: {
      'helm.toolkit.fluxcd.io/name': metadata.name,
      'helm.toolkit.fluxcd.io/namespace': metadata.namespace!,
    },
  };
}

async function valuesOf(release: Manifest, { live }: Cluster): Promise<object> {
  const { metadata, spec } = release;
  const layers: unknown[] = [];
  for (const {
    kind,
    name,
    valuesKey = 'values.yaml',
    optional,
    targetPath,
  } of spec.valuesFrom ?? []) {
    const text = (await live.find(ref('v1', kind, name, metadata.namespace)))
      ?.data?.[valuesKey];
    if (text) {
      const plain = Buffer.from(
        text,
        kind === 'Secret' ? 'base64' : 'utf8',
      ).toString();
      if (!targetPath && !plain.includes(SOPS_MASK))
        layers.push(load(plain, { json: true }));
    } else if (!optional && !live.isInherited(release)) {
      throw new Error(
        `could not resolve ${kind} chart values reference '${name}' with key '${valuesKey}'`,
      );
    }
  }
  return mergeLayers(...layers, spec.values);
}

function snapshotOf({ metadata, spec }: Manifest, chart: ChartRelease): object {
  return {
    name: spec.releaseName ?? metadata.name,
    namespace: chart.namespace,
    chartName: chart.chart,
    chartVersion: chart.version,
    version: 1,
    status: 'deployed',
    digest: 'simulated',
    configDigest: 'simulated',
    firstDeployed: metadata.creationTimestamp,
    lastDeployed: metadata.creationTimestamp,
  };
}

import { load } from 'js-yaml';
import { set } from 'lodash';
import { Manifest } from '../../kubernetes/manifests';
import { BuildContext, dataOf, lookUp } from '../BuildContext';
import { renderChart } from '../helm/renderChart';
import { mergeLayers } from '../mergeLayers';
import { Built } from '../offlineCopy';
import { artifactOf, insideArtifact, remoteSource } from './artifacts';
import { SOPS_MASK } from './buildKustomization';

/** Renders a HelmRelease whose chart is a folder of a GitRepository. */
export async function buildHelmRelease(
  release: Manifest,
  context: BuildContext,
): Promise<Built> {
  const { metadata, spec } = release;
  const { chart, sourceRef, valuesFiles = [] } = spec.chart.spec;
  const artifact = await artifactOf(release, sourceRef, context);
  if (!artifact) return remoteSource(release, sourceRef, chart, context);

  const layers = (spec.valuesFrom ?? []).map((reference: any) => {
    const { valuesKey = 'values.yaml', targetPath } = reference;
    const found = lookUp(context, release, reference);
    const text = found && dataOf(found)[valuesKey];
    if (!text || text.includes(SOPS_MASK)) return {};
    return targetPath ? set({}, targetPath, text) : load(text);
  });
  return renderChart(insideArtifact(artifact, chart), {
    name:
      spec.releaseName ??
      [spec.targetNamespace, metadata.name].filter(Boolean).join('-'),
    namespace: spec.targetNamespace ?? metadata.namespace,
    valueFiles: valuesFiles.map((file: string) =>
      insideArtifact(artifact, file),
    ),
    values: mergeLayers(...layers, spec.values),
    flags: ['--include-crds'],
  });
}

import { JsonObject } from '@backstage/types';
import {
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { ChartContent, inlinePatches, Stage } from '../../methods/stage';
import { Fields } from '../../yaml/pointer';
import {
  annotationPatches,
  keptCrds,
  manifest,
  withoutEmpty,
} from '../stageFolder';
import { substitutionGuard } from './fluxAnnotations';
import { FluxApi } from './FluxApi';

export interface HelmReleaseOptions {
  /** The HelmRelease's own namespace. */
  namespace: string;
  source: ObjectRef;
  serviceAccountName?: string;
  /** Other HelmReleases. */
  dependsOn: ObjectRef[];
  api: FluxApi;
}

/** A HelmRelease's spec with its common labels in a post-renderer, which every Flux takes. */
export function withoutCommonMetadata(spec: Fields): Fields {
  const { commonMetadata, postRenderers = [], ...rest } = spec;
  if (!commonMetadata) {
    return spec;
  }
  const patches = inlinePatches([
    {
      target: { name: '.*' },
      patch: {
        apiVersion: 'v1',
        kind: 'Any',
        metadata: { name: 'any', ...commonMetadata },
      },
    },
  ]);
  return {
    ...rest,
    postRenderers: [...postRenderers, { kustomize: { patches } }],
  };
}

/** The fields of a HelmRelease that label and protect what its chart renders. */
export function renderingFields(stage: Stage, api: FluxApi): JsonObject {
  const patches = inlinePatches(
    annotationPatches(keptCrds(stage), { 'helm.sh/resource-policy': 'keep' }),
  );
  const fields = withoutEmpty({
    commonMetadata: withoutEmpty({ labels: stage.labels }),
    postRenderers: patches.length > 0 ? [{ kustomize: { patches } }] : [],
  });
  return fields.commonMetadata &&
    api.surelyHas(KINDS.helmRelease, 'commonMetadata')
    ? fields
    : withoutCommonMetadata(fields);
}

export function helmRelease(
  stage: Stage,
  { chart, version, releaseName, values }: ChartContent,
  { namespace, source, serviceAccountName, dependsOn, api }: HelmReleaseOptions,
): KubernetesObject {
  const sourceRef = withoutEmpty({
    kind: source.kind,
    name: source.name,
    namespace: source.namespace === namespace ? undefined : source.namespace,
  });
  const elsewhere = stage.namespace === namespace ? undefined : stage.namespace;
  const spec = withoutEmpty({
    interval: '1h',
    timeout: '10m',
    releaseName,
    targetNamespace: elsewhere,
    storageNamespace: elsewhere,
    serviceAccountName,
    dependsOn: dependsOn.map(on => ({
      name: on.name,
      namespace: on.namespace,
    })),
    ...(sameKind(source, KINDS.ociRepository)
      ? { chartRef: sourceRef }
      : { chart: { spec: { chart, version, sourceRef } } }),
    // A first install retries for ever: it has nothing to lose, and may start before what it needs.
    install: { crds: 'CreateReplace', remediation: { retries: -1 } },
    upgrade: { crds: 'CreateReplace', remediation: { retries: 3 } },
    ...renderingFields(stage, api),
    values,
  });
  const annotations = { ...stage.annotations, ...substitutionGuard(values) };
  return manifest(
    KINDS.helmRelease,
    { name: releaseName, namespace, annotations },
    { spec },
  );
}

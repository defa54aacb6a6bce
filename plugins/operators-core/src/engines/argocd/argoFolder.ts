import {
  isCustomResource,
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, uniq } from 'lodash';
import { KINDS } from '../../base/kinds';
import { sameRef } from '../../base/objects';
import {
  ChartContent,
  inlinePatches,
  ManifestsContent,
  Patch,
  Stage,
} from '../../methods/stage';
import {
  annotationPatches,
  isKept,
  keptCrds,
  labelsField,
  manifestsFolder,
  StageFolder,
  withoutEmpty,
} from '../stageFolder';
import {
  COMPARE_OPTIONS,
  IGNORE_EXTRANEOUS,
  KEEP_OPTIONS,
  SERVER_SIDE,
  SKIP_DRY_RUN,
  SYNC_OPTIONS,
} from './argoAnnotations';
import { keepClaims } from './keepClaims';
import { readinessHook } from './readinessHook';

const syncOptions = (options: string[]): Record<string, string> =>
  options.length > 0 ? { [SYNC_OPTIONS]: uniq(options).join(',') } : {};

/** Puts the sync options on a chart's or a bundle's objects, since an ApplicationSet's template may lack them. */
function renderedPatches(stage: Stage): Patch[] {
  const crds = keptCrds(stage);
  const others = (stage.keep ?? []).filter(kept => !crds.includes(kept));
  const serverSide = crds.some(kept => !kept.name) ? [] : [KINDS.crd];
  return [
    ...annotationPatches(serverSide, syncOptions([SERVER_SIDE])),
    ...annotationPatches(crds, syncOptions([SERVER_SIDE, ...KEEP_OPTIONS])),
    ...annotationPatches(others, syncOptions(KEEP_OPTIONS)),
  ];
}

/** The folder of a stage of manifests, for Argo CD. */
export function argoFolder(
  stage: Stage,
  content: ManifestsContent,
): StageFolder {
  const withClaimsKept = (object: KubernetesObject) => {
    const claims = stage.claims?.find(({ of }) => sameRef(of, refOf(object)));
    return claims ? keepClaims(object, claims.annotations) : object;
  };
  const files = [
    ...content.files.map(file => ({
      ...file,
      objects: file.objects.map(withClaimsKept),
    })),
    ...readinessHook(stage),
  ];
  return manifestsFolder(
    stage,
    { ...content, files },
    {
      annotationsOf: object => ({
        ...syncOptions([
          ...(object.metadata.annotations?.[SYNC_OPTIONS]?.split(',') ?? []),
          ...(isCustomResource(object) ? [SKIP_DRY_RUN] : []),
          ...(isKept(stage, object) ? KEEP_OPTIONS : []),
        ]),
        // A kept object that has left Git would otherwise keep its Application OutOfSync.
        ...(isKept(stage, object) && {
          [COMPARE_OPTIONS]:
            object.metadata.annotations?.[COMPARE_OPTIONS] ?? IGNORE_EXTRANEOUS,
        }),
      }),
      remotePatches: renderedPatches(stage),
    },
  );
}

/** A chart as kustomize's `helmCharts`, where Argo CD is set up to run it. */
export function helmChartsFolder(
  stage: Stage,
  { repository, chart, version, releaseName, values }: ChartContent,
): StageFolder {
  const valuesFile = isEmpty(values) ? undefined : 'values.yaml';
  const entry = withoutEmpty({
    name: chart,
    repo: repository,
    version,
    releaseName,
    namespace: stage.namespace,
    includeCRDs: true,
    valuesFile,
  });
  return {
    files: [],
    data: valuesFile ? { [valuesFile]: values } : {},
    kustomization: withoutEmpty({
      metadata: withoutEmpty({ annotations: stage.annotations }),
      helmCharts: [entry],
      labels: labelsField(stage),
      patches: inlinePatches(renderedPatches(stage)),
    }),
  };
}

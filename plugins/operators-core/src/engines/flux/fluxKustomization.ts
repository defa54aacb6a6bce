import { JsonObject } from '@backstage/types';
import {
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, uniqBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { apiVersionOf } from '../../base/objects';
import { inlinePatches, Patch, Stage } from '../../methods/stage';
import {
  annotationPatches,
  isRemote,
  literalObjects,
  manifest,
  mergePatch,
  withoutEmpty,
} from '../stageFolder';
import { NO_PRUNE, substitutionGuard } from './fluxAnnotations';
import { FluxApi } from './FluxApi';
import { renderingFields } from './helmRelease';

/** What a Kustomization takes from its place and its neighbours. */
export interface KustomizationOptions {
  name: string;
  /** Absent where a kustomization file sets it. */
  namespace?: string;
  path: string;
  sourceRef: JsonObject;
  dependsOn: ObjectRef[];
  interval?: string;
  retryInterval?: string;
  timeout?: string;
  serviceAccountName?: string;
  decryption?: JsonObject;
  commonLabels?: Record<string, string>;
  api: FluxApi;
}

export const dependency = ({ name, namespace }: ObjectRef): JsonObject =>
  withoutEmpty({ name, namespace });

export function healthCheckExprs({ gates = [] }: Stage): JsonObject[] {
  return uniqBy(gates, gate => `${gate.kind}.${gate.group}`).flatMap(gate => {
    if (!gate.health) {
      return [];
    }
    const { inProgress, failed, current } = gate.health;
    const apiVersion = apiVersionOf(gate);
    return [
      withoutEmpty({
        apiVersion,
        kind: gate.kind,
        inProgress,
        failed,
        current,
      }),
    ];
  });
}

export function healthChecks({ readyWhen = [] }: Stage): JsonObject[] {
  return readyWhen.map(({ kind, name, namespace, ...api }) =>
    withoutEmpty({ apiVersion: apiVersionOf(api), kind, name, namespace }),
  );
}

/** `targetNamespace` moves every object, so it is set only where all belong in that namespace. */
function targetNamespace(stage: Stage): string | undefined {
  const fits =
    stage.content.type === 'git' ||
    (['workload', 'overrides'].includes(stage.role) &&
      literalObjects(stage).every(
        object => object.metadata.namespace === stage.namespace,
      ));
  return fits ? stage.namespace : undefined;
}

/** The patches of a folder in another repository, which only its unit can hold. */
function basePatches(stage: Stage, api: FluxApi): Patch[] {
  if (stage.content.type !== 'git') {
    return [];
  }
  const spec = renderingFields(stage, api);
  return [
    ...(isEmpty(spec) ? [] : [mergePatch(KINDS.helmRelease, { spec })]),
    ...annotationPatches(stage.keep ?? [], NO_PRUNE),
    ...(stage.content.patches ?? []),
  ];
}

export function fluxKustomization(
  stage: Stage,
  options: KustomizationOptions,
): KubernetesObject {
  const checks = healthChecks(stage);
  const patches = inlinePatches(basePatches(stage, options.api));
  const spec = withoutEmpty({
    dependsOn: options.dependsOn.map(dependency),
    interval: options.interval ?? '15m',
    retryInterval: options.retryInterval ?? '1m',
    timeout: options.timeout ?? '10m',
    serviceAccountName: options.serviceAccountName,
    sourceRef: options.sourceRef,
    path: options.path,
    targetNamespace: targetNamespace(stage),
    decryption: options.decryption,
    prune: true,
    // Flux ignores `healthChecks` where `wait` is set.
    ...(checks.length > 0 ? { healthChecks: checks } : { wait: true }),
    healthCheckExprs: healthCheckExprs(stage),
    commonMetadata: withoutEmpty({ labels: options.commonLabels }),
    patches,
  });
  const annotations = {
    ...(isRemote(stage) && stage.annotations),
    ...substitutionGuard(patches),
  };
  return manifest(
    KINDS.kustomization,
    { name: options.name, namespace: options.namespace, annotations },
    { spec },
  );
}

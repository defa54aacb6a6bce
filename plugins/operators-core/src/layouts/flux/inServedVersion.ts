import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal, warning } from '../../base/findings';
import { Draft } from '../Draft';

/** The fields that only tell Flux when a unit is ready. */
const GATES = ['wait', 'healthCheckExprs'];

export function reportUngated({ cluster, findings }: Draft, name: string) {
  findings.push(
    warning(
      'flux-outdated',
      `The Flux API that \`${cluster.name}\` uses has no \`healthCheckExprs\`, so it may call \`${name}\` ready when it has failed.`,
      'Upgrade Flux to 2.5 or later, and its objects to the newest API versions. The health card does not depend on it.',
    ),
  );
}

/** A Flux object in the version that the cluster takes, with only that version's fields. */
export function inServedVersion(
  draft: Draft,
  wanted: KubernetesObject,
): KubernetesObject {
  const { object, dropped } = draft.fluxApi.adapt(wanted);
  const { kind, metadata } = object;
  // A Kustomization works without any of its newer fields. A source or a HelmRelease does not.
  const needed = kind === 'Kustomization' ? undefined : dropped[0];
  if (needed) {
    throw new Refusal(
      error(
        'flux-outdated',
        `The ${kind} \`${metadata.name}\` needs \`spec.${needed}\`, which \`${object.apiVersion}\` on \`${draft.cluster.name}\` lacks.`,
        'Upgrade Flux, or install by the method `manifests`.',
        { field: 'method' },
      ),
    );
  }
  if (dropped.some(field => GATES.includes(field))) {
    reportUngated(draft, metadata.name);
  }
  return object;
}

import {
  GroupKind,
  KubernetesObject,
  ObjectRef,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../base/kinds';
import { sameKind, sameRef } from '../base/objects';
import { listOf } from './conditions';
import { valuesOf } from './Live';
import { Observer } from './Observer';

export function refTo(
  { group, kind }: GroupKind,
  namespace: string | undefined,
  name: string,
): ObjectRef {
  return { group, kind, ...(namespace && { namespace }), name };
}

export const isUnit = (kind: GroupKind): boolean =>
  sameKind(kind, KINDS.kustomization) || sameKind(kind, KINDS.application);

/** What a Flux Kustomization, a HelmRelease or an Application says it has applied. */
export function inventoryOfUnit(unit?: KubernetesObject): ObjectRef[] {
  const { inventory, resources } = unit?.status ?? {};
  return [
    ...listOf(inventory?.entries).map(({ id }) => {
      const [namespace, name, group, kind] = String(id).split('_');
      return refTo({ group, kind }, namespace, name);
    }),
    ...listOf(resources).map(({ group = '', kind, namespace, name }) =>
      refTo({ group, kind }, namespace, name),
    ),
  ];
}

/** The HelmRelease or Kustomization that an object's labels name. */
export function fluxOwnerOf({ metadata }: KubernetesObject) {
  return [KINDS.helmRelease, KINDS.kustomization].flatMap(kind => {
    const name = metadata.labels?.[`${kind.group}/name`];
    const namespace = metadata.labels?.[`${kind.group}/namespace`];
    return name && namespace ? [refTo(kind, namespace, name)] : [];
  })[0] as ObjectRef | undefined;
}

function applicationOf(observer: Observer, object: KubernetesObject) {
  const { annotations, labels } = object.metadata;
  const tracked =
    annotations?.['argocd.argoproj.io/tracking-id']?.split(':')[0] ??
    labels?.['argocd.argoproj.io/instance'] ??
    labels?.['app.kubernetes.io/instance'];
  // Outside Argo CD's own namespace, an Application goes by `namespace_name`.
  const name = tracked?.split('_').pop();
  const candidates = name
    ? observer.select(KINDS.application, {
        fieldSelector: `metadata.name=${name}`,
      })
    : undefined;
  // Operators copy labels and annotations, so the Application has to agree.
  return (candidates ? valuesOf(candidates) : [])
    .filter(application =>
      inventoryOfUnit(application).some(ref => sameRef(ref, refOf(object))),
    )
    .map(refOf)[0] as ObjectRef | undefined;
}

/** What applied a live object, by the marks that Flux and Argo CD leave on it. */
export function ownerOf(
  observer: Observer,
  object: KubernetesObject,
): ObjectRef | undefined {
  return fluxOwnerOf(object) ?? applicationOf(observer, object);
}

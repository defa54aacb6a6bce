import {
  GroupKind,
  groupOf,
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';

export function isKind(
  object: KubernetesObject,
  { group, kind }: GroupKind,
): boolean {
  return object.kind === kind && groupOf(object.apiVersion) === group;
}

export function sameKind(a: GroupKind, b: GroupKind): boolean {
  return a.kind === b.kind && a.group === b.group;
}

export function sameRef(a: ObjectRef, b: ObjectRef): boolean {
  return a.name === b.name && a.namespace === b.namespace && sameKind(a, b);
}

/** A kind, with what a URL of the Kubernetes API needs. */
export interface ApiKind extends GroupKind {
  version: string;
  plural: string;
}

export function apiVersionOf({
  group,
  version,
}: Pick<ApiKind, 'group' | 'version'>): string {
  return group ? `${group}/${version}` : version;
}

export function versionOfObject({ apiVersion }: KubernetesObject): string {
  return apiVersion.slice(apiVersion.lastIndexOf('/') + 1);
}

export function withAnnotations(
  object: KubernetesObject,
  annotations: Record<string, string>,
): KubernetesObject {
  const merged = { ...object.metadata.annotations, ...annotations };
  return Object.keys(merged).length === 0
    ? object
    : { ...object, metadata: { ...object.metadata, annotations: merged } };
}

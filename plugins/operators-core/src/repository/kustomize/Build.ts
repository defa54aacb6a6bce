import {
  Finding,
  KubernetesObject,
  ObjectRef,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, isEmpty, once } from 'lodash';
import { sameRef } from '../../base/objects';
import { Fields } from '../../yaml/pointer';
import { appliedRefOf, isClusterScoped } from '../scope';
import { DeployedObject, IncludedKustomization } from '../types';

/** An object on its way through a build. */
export interface Resource extends Omit<DeployedObject, 'ref' | 'unit'> {
  /** Its metadata before each renaming, by which patches still select it. */
  formerly: KubernetesObject['metadata'][];
}

/** What a folder or a file builds to. Builds are shared: never change a finished one. */
export interface Build {
  resources: Resource[];
  kustomizations: Set<Omit<IncludedKustomization, 'unit'>>;
  reached: Set<string>;
  findings: Set<Finding>;
}

/** An object as it is declared, before any kustomization has worked on it. */
export function resourceOf({
  object,
  declaredAt,
}: Pick<Resource, 'object' | 'declaredAt'>): Resource {
  return { object, declaredAt, via: [], patches: [], formerly: [] };
}

export function emptyBuild(): Build {
  return {
    resources: [],
    kustomizations: new Set(),
    reached: new Set(),
    findings: new Set(),
  };
}

export function addBuild(build: Build, part: Build): void {
  part.resources.forEach(resource => build.resources.push(resource));
  part.reached.forEach(path => build.reached.add(path));
  part.kustomizations.forEach(file => build.kustomizations.add(file));
  part.findings.forEach(finding => build.findings.add(finding));
}

export function withMetadata(
  resource: Resource,
  metadata: Partial<KubernetesObject['metadata']>,
): Resource {
  const { object, formerly } = resource;
  return {
    ...resource,
    object: { ...object, metadata: { ...object.metadata, ...metadata } },
    formerly: formerly.concat(object.metadata),
  };
}

/** Adds labels and annotations, which win over the object's own. */
export function withPairs(
  resource: Resource,
  { labels, annotations }: { labels?: Fields; annotations?: Fields },
): Resource {
  const { metadata } = resource.object;
  return isEmpty(labels) && isEmpty(annotations)
    ? resource
    : withMetadata(resource, {
        ...(!isEmpty(labels) && { labels: { ...metadata.labels, ...labels } }),
        ...(!isEmpty(annotations) && {
          annotations: { ...metadata.annotations, ...annotations },
        }),
      });
}

export function inDefaultNamespace(
  build: Build,
  namespace: string | undefined,
): Build {
  return {
    ...build,
    resources: build.resources.map(resource =>
      !namespace ||
      resource.object.metadata.namespace ||
      isClusterScoped(refOf(resource.object))
        ? resource
        : withMetadata(resource, { namespace }),
    ),
  };
}

/** Finds many resources of a finished build, without a search for each. */
export function finderOf(
  build: Build,
): (ref: ObjectRef) => Resource | undefined {
  const byName = once(() =>
    groupBy(build.resources, ({ object }) => object.metadata.name),
  );
  return ref =>
    Object.hasOwn(byName(), ref.name)
      ? findIn({ resources: byName()[ref.name] }, ref)
      : undefined;
}

export function findIn(
  build: Pick<Build, 'resources'>,
  ref: ObjectRef,
): Resource | undefined {
  return build.resources.find(
    ({ object }) =>
      object.metadata.name === ref.name && sameRef(appliedRefOf(object), ref),
  );
}

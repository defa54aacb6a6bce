import { JsonObject } from '@backstage/types';
import {
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, merge, omitBy } from 'lodash';
import { KINDS } from '../base/kinds';
import { apiVersionOf, sameKind } from '../base/objects';
import {
  inlinePatches,
  ManifestsContent,
  Patch,
  Stage,
  StageFile,
} from '../methods/stage';
import { writeYaml } from '../yaml/writeYaml';

type Strings = Record<string, string>;
type Selector = NonNullable<Stage['keep']>[number];

/** What a stage puts in its folder. */
export interface StageFolder {
  files: StageFile[];
  /** Files that are no manifests, such as Helm values, by name. */
  data?: Record<string, JsonObject>;
  /** The fields of its kustomization file, besides its files. */
  kustomization?: Record<string, any>;
}

/** Leaves out the fields that are absent, and empty maps and lists. */
export function withoutEmpty<T extends object>(fields: T): T {
  return omitBy(
    fields,
    value =>
      value === undefined || (typeof value === 'object' && isEmpty(value)),
  ) as T;
}

export function withMetadata(
  object: KubernetesObject,
  metadata: { labels?: Strings; annotations?: Strings },
): KubernetesObject {
  return merge({}, object, { metadata: withoutEmpty(metadata) });
}

export function literalObjects({ content }: Stage): KubernetesObject[] {
  return content.type === 'manifests'
    ? content.files.flatMap(file => file.objects)
    : [];
}

export function isKept(stage: Stage, object: KubernetesObject): boolean {
  const ref = refOf(object);
  return (stage.keep ?? []).some(
    kept => sameKind(kept, ref) && (kept.name ?? ref.name) === ref.name,
  );
}

export const keptCrds = (stage: Stage): Selector[] =>
  (stage.keep ?? []).filter(kept => sameKind(kept, KINDS.crd));

/** A merge patch. Kustomize ignores its version and name, given a target. */
export function mergePatch(target: Selector, fields: JsonObject): Patch {
  const { group, kind, name } = target;
  const apiVersion = group ? `${group}/v1` : 'v1';
  return {
    target: withoutEmpty({ group: group || undefined, kind, name }),
    patch: merge({ apiVersion, kind, metadata: { name: 'any' } }, fields),
  };
}

export const annotationPatches = (
  targets: Selector[],
  annotations: Strings,
): Patch[] =>
  targets.map(target => mergePatch(target, { metadata: { annotations } }));

/** Kustomize's `labels`, which leaves selectors and pod templates alone. */
export const labelsField = ({ labels }: Stage): JsonObject[] =>
  isEmpty(labels) ? [] : [{ pairs: labels }];

/** Kustomize's `namespace` would also move the objects that name theirs, such as Roles in `kube-system`. */
export function transformersField({
  defaultNamespace,
}: ManifestsContent): string[] {
  const transformer = {
    apiVersion: 'builtin',
    kind: 'NamespaceTransformer',
    metadata: { name: 'default-namespace', namespace: defaultNamespace },
    unsetOnly: true,
  };
  return defaultNamespace ? [writeYaml([transformer])] : [];
}

/**
 * The folder of a stage of manifests. Patches go in its kustomization file,
 * where no parent unit can replace them.
 */
export function manifestsFolder(
  stage: Stage,
  content: ManifestsContent,
  engine: {
    annotationsOf(object: KubernetesObject): Strings;
    remotePatches: Patch[];
  },
): StageFolder {
  const { files, remotes = [], patches = [] } = content;
  const remote = remotes.length > 0;
  return {
    files: files.map(file => ({
      ...file,
      objects: file.objects.map(object =>
        withMetadata(object, {
          labels: stage.labels,
          annotations: engine.annotationsOf(object),
        }),
      ),
    })),
    kustomization: withoutEmpty({
      metadata: remote ? withoutEmpty({ annotations: stage.annotations }) : {},
      resources: remotes,
      labels: remote ? labelsField(stage) : [],
      transformers: transformersField(content),
      patches: inlinePatches([
        ...patches,
        ...(remote ? engine.remotePatches : []),
      ]),
    }),
  };
}

/** Whether the unit, and no object in its folder, stands for the operator. */
export function isRemote({ content }: Stage): boolean {
  return (
    content.type === 'git' ||
    (content.type === 'manifests' && !isEmpty(content.remotes))
  );
}

export function manifest(
  kind: { group: string; version: string; kind: string },
  metadata: KubernetesObject['metadata'],
  fields: object = {},
): KubernetesObject {
  return {
    apiVersion: apiVersionOf(kind),
    kind: kind.kind,
    metadata: withoutEmpty(metadata),
    ...fields,
  };
}

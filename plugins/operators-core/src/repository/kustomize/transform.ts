import { refOf } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { isKind } from '../../base/objects';
import { Fields, isMapping } from '../../yaml/pointer';
import { mappingsIn, textOf } from '../fields';
import { isBuiltInGroup, isClusterScoped } from '../scope';
import { applyPatches } from './applyPatches';
import { applyReplacements } from './applyReplacements';
import { Resource, withMetadata, withPairs } from './Build';
import { Kustomization } from './Kustomization';
import { targetedBy } from './targetedBy';

const NEVER_RENAMED = ['CustomResourceDefinition', 'APIService', 'Namespace'];

function inNamespace(resource: Resource, namespace: string): Resource {
  const ref = refOf(resource.object);
  if (isKind(resource.object, KINDS.namespace)) {
    return withMetadata(resource, { name: namespace });
  }
  return ref.namespace === namespace ||
    (isBuiltInGroup(ref.group) && isClusterScoped(ref))
    ? resource
    : withMetadata(resource, { namespace });
}

function withAffixes(
  resource: Resource,
  { namePrefix, nameSuffix }: Fields,
): Resource {
  const { kind, metadata } = resource.object;
  const [prefix = '', suffix = ''] = [namePrefix, nameSuffix].map(textOf);
  const name = prefix + metadata.name + suffix;
  return name === metadata.name || NEVER_RENAMED.includes(kind)
    ? resource
    : withMetadata(resource, { name });
}

function mergePairs(...maps: unknown[]): Fields {
  return Object.assign({}, ...maps.filter(isMapping));
}

/** The model does not substitute `vars`, but kustomize needs their objects. */
function noteUnmetVars({ fields, build, unmet }: Kustomization): void {
  mappingsIn(fields.vars).forEach(({ objref }, position) => {
    if (!build.resources.some(targetedBy(objref ?? {}))) {
      unmet.push(`vars[${position}]`);
    }
  });
}

/** Runs a kustomization's transformers, in kustomize's order. */
export function transform(kustomization: Kustomization): void {
  const { build, overlay } = kustomization;
  const fields = { ...kustomization.fields, ...overlay?.fields };
  const namespace = textOf(fields.namespace);
  const labels = mergePairs(
    ...mappingsIn(fields.labels).map(entry => entry.pairs),
    fields.commonLabels,
  );
  const annotations = mergePairs(fields.commonAnnotations);

  applyPatches(kustomization, 'patchesStrategicMerge');
  applyPatches(kustomization, 'patches');
  build.resources = build.resources.map(resource => {
    const placed = namespace ? inNamespace(resource, namespace) : resource;
    return withPairs(withAffixes(placed, fields), { labels, annotations });
  });
  applyPatches(kustomization, 'patchesJson6902');
  applyReplacements(kustomization);
  noteUnmetVars(kustomization);
}

import {
  ANNOTATIONS,
  Finding,
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { sameKind } from '../../base/objects';
import { splitPlace } from '../../recipes/presets/places';
import { Recipes } from '../../recipes/Recipes';
import { Preset, WorkloadObjects } from '../../recipes/types';
import { isWithin, overlap, toPointer } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { Comparison } from './Comparison';
import { isBookkeeping } from './particulars';
import { PartPromoter } from './PartPromoter';
import { isAmong, mapTree, Path, Value } from './paths';
import { SourcePart, SourceWorkload } from './PromotionSource';

/** What a new copy of a workload keeps of this plugin's annotations. */
const INHERITED: string[] = [
  ANNOTATIONS.owner,
  ANNOTATIONS.system,
  ANNOTATIONS.component,
  ANNOTATIONS.preset,
];

const inOrder = ({ primary, members }: WorkloadObjects) => [
  primary,
  ...members,
];

/** The source's objects without what is never copied. */
export function portableOf(
  recipes: Recipes,
  { parts, placementLabels }: SourceWorkload,
  namespace: string | undefined,
): WorkloadObjects {
  const [primary, ...members] = parts.map(({ ref, object }) => {
    const { promotion, claims } = recipes.kind(ref)?.kind ?? {};
    const isAnnotation = (path: Path) =>
      compact(['/metadata', claims?.annotations]).some(place =>
        isWithin(toPointer(path.slice(0, -1)), place),
      );
    const isLeft = (value: Value, path: Path) =>
      isAmong(path, ['/status', ...(promotion?.stays ?? [])]) ||
      (isAnnotation(path) &&
        typeof value === 'string' &&
        !INHERITED.includes(path.at(-1)!) &&
        (isBookkeeping(path, value) || placementLabels.includes(path[2])));
    const isHome = (value: Value, path: Path) =>
      isAmong(path, ['/metadata/namespace']) &&
      value === parts[0].ref.namespace;
    return mapTree(object as Value, (value, path) => {
      if (isHome(value, path)) {
        return namespace;
      }
      return isLeft(value, path) ? undefined : value;
    }) as KubernetesObject;
  });
  return { primary, members };
}

const ofKind = (a: KubernetesObject, b: KubernetesObject) =>
  sameKind(refOf(a), refOf(b));

function manifestFor(preset: Preset | undefined, object: KubernetesObject) {
  return preset?.manifests.find(manifest =>
    ofKind({ ...manifest.object, metadata: object.metadata }, object),
  );
}

/** Whether a preset writes at a path of an object. */
function fieldPlacesOf(preset: Preset | undefined, object: KubernetesObject) {
  const manifest = manifestFor(preset, object);
  if (!preset || !manifest) {
    return () => false;
  }
  const { forEach, id } = manifest;
  const home = forEach ? id : preset.manifests[0].id;
  const places = Object.values(
    forEach ? preset.fields[forEach].items! : preset.fields,
  )
    .flatMap(({ sets, foundAt = [] }) => [...sets, ...foundAt])
    .map(splitPlace)
    .filter(place => (place.manifest ?? home) === id);
  return (path: Path) =>
    places.some(place => overlap(place.path, toPointer(path))) ||
    manifest.parts.some(({ at }) => isWithin(at, toPointer(path)));
}

export interface PartsInput {
  comparison: Comparison;
  from: string;
  preset?: Preset;
  source: SourceWorkload;
  /** None where the target lacks the workload. */
  targetParts: SourcePart[];
  /** Both clusters' objects, with the preset's values written. */
  objects: { source: WorkloadObjects; target?: WorkloadObjects };
  findings: Finding[];
}

/** The objects that the target is to have, the primary resource first. */
export function promoteParts(
  draft: ClusterDraft,
  input: PartsInput,
): KubernetesObject[] {
  const { comparison, preset, source, targetParts, objects } = input;
  const theirs = inOrder(objects.source);
  const ours = objects.target ? inOrder(objects.target) : [];
  const twinIn = (all: KubernetesObject[], object: KubernetesObject) => {
    const alike = all.filter(other => ofKind(other, object));
    return (
      alike.find(({ metadata }) => metadata.name === object.metadata.name) ??
      (manifestFor(preset, object)?.anyName &&
      [theirs, ours].every(
        side => side.filter(other => ofKind(other, object)).length === 1,
      )
        ? alike[0]
        : undefined)
    );
  };
  const inGit = (parts: SourcePart[], object?: KubernetesObject) =>
    parts.find(
      part =>
        object &&
        ofKind(part.object, object) &&
        part.ref.name === object.metadata.name,
    );
  const idOf = ({ kind, metadata }: KubernetesObject) =>
    `${kind}/${metadata.name}`;

  const promote = (object: KubernetesObject, twin?: KubernetesObject) => {
    const target = inGit(targetParts, twin);
    return new PartPromoter({
      ...input,
      to: draft.cluster.settings,
      prefix: object === theirs[0] ? '' : `${idOf(object)}:`,
      places: draft.recipes.kind(refOf(object))?.kind.promotion,
      source: inGit(source.parts, object),
      target,
      ownNames: source.parts.flatMap(({ ref }) =>
        compact([ref.name, ref.namespace]),
      ),
      secretNames: source.secrets.map(({ name }) => name),
      isField: fieldPlacesOf(preset, object),
    }).promote(object, target && twin);
  };

  const kept = ours.map(object => {
    const twin = twinIn(theirs, object);
    if (!twin && !manifestFor(preset, object)) {
      const id = idOf(object);
      comparison.showTargetOnly({ id, label: id });
    }
    return twin ? promote(twin, object) : object;
  });
  const added = theirs
    .filter(object => !twinIn(ours, object))
    .filter(object => {
      const id = idOf(object);
      return (
        object === theirs[0] ||
        (!objects.target && manifestFor(preset, object)) ||
        comparison.settle({ id, label: id, source: true })
      );
    })
    .map(object => promote(object));
  return [...kept, ...added];
}

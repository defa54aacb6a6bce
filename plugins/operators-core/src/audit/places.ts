import {
  Finding,
  parseObjectRef,
  Place,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, sortBy, uniqBy, without } from 'lodash';
import { bySeverity } from '../base/findings';
import { ClusterDiff } from '../checks/ClusterDiff';
import { patchPlaceOf } from '../checks/places';
import { pathBelow } from '../repository/paths';
import { Cluster, DeployedObject, Repository } from '../repository/types';
import { lineOf } from '../yaml/editYaml';

function firstDifference(before = '', after = ''): number {
  const [old, now] = [before, after].map(text => text.split(/\r?\n/));
  const index = now.findIndex((line, at) => line !== old[at]);
  return index < 0 ? now.length : index + 1;
}

const filesOf = ({
  declaredAt,
  via,
}: Pick<DeployedObject, 'declaredAt' | 'via'>) => [
  declaredAt.path,
  ...via.toReversed(),
];

type Removed = Pick<DeployedObject, 'declaredAt' | 'via' | 'unit'> &
  Partial<DeployedObject>;

/** An object's file, and those that lead to it from the entry point. The nearest comes first. */
function filesLeadingTo(cluster: Cluster, object: Removed): string[] {
  const paths = filesOf(object);
  for (let { unit } = object; unit.parent; unit = unit.parent) {
    const manifest = unit.generator ?? cluster.find(unit.ref);
    paths.push(...(manifest ? filesOf(manifest) : []));
  }
  return paths;
}

export const isEdited = ({ input }: ClusterDiff, path: string): boolean =>
  input.before.snapshot.read(path) !== input.after.snapshot.read(path);

/** The edit or the deletion that took an object away: of its own file, or else of one that led to it. */
export function placeOfRemoved(diff: ClusterDiff, removed: Removed): Place {
  const [before, after] = [diff.input.before, diff.input.after].map(
    ({ snapshot }) => snapshot,
  );
  const { declaredAt, ref } = removed;
  const object = ref && { object: stringifyObjectRef(ref) };
  const changed = filesLeadingTo(diff.before, removed).filter(path =>
    isEdited(diff, path),
  );
  const edited = changed.find(path => diff.after.reached.has(path));
  if (edited) {
    const line = firstDifference(before.read(edited), after.read(edited));
    return { path: edited, line, ...object };
  }
  const [path = declaredAt.path] = changed;
  const document = path === declaredAt.path ? declaredAt.document : 0;
  return {
    path,
    line: lineOf(before.read(path) ?? '', document, ''),
    ...object,
  };
}

const namesIn = ({ message }: Finding): string[] =>
  message.split('`').filter((_, index) => index % 2);

/** The first line that holds one of the names which a message quotes. */
function lineQuoted(text: string, finding: Finding): number {
  const names = without(namesIn(finding), finding.place.path ?? '');
  const lines = text.split('\n').map(line => line.replace(/(^|\s)#.*/, ''));
  const found = names
    .toReversed()
    .map(name => lines.findIndex(line => line.includes(name)))
    .find(index => index >= 0);
  return (found ?? 0) + 1;
}

function placeIn(repository: Repository, finding: Finding): Place {
  const { snapshot } = repository;
  const { place } = finding;
  const cluster = repository.cluster(place.cluster ?? '');
  const ref = place.object ? parseObjectRef(place.object) : undefined;
  const deployed = ref && cluster?.find(ref);
  const patched =
    deployed &&
    place.pointer &&
    patchPlaceOf(snapshot, deployed, place.pointer);
  if (patched) {
    return { ...place, ...patched };
  }
  if (place.path && place.line) {
    return place;
  }
  // The path of a generated or patched unit is written in some other file than the unit.
  const missing =
    finding.code === 'path-missing' && ref && namesIn(finding).at(-1);
  const naming =
    missing &&
    compact([place.path, ...(cluster?.reached ?? [])]).find(path =>
      snapshot.read(path)?.includes(missing),
    );
  if (naming) {
    const line = lineQuoted(snapshot.read(naming)!, finding);
    return { ...place, path: naming, line };
  }
  // A finding about a folder, or about the whole cluster, stands at the first file of that.
  const folder =
    place.path ?? cluster?.entryPoint ?? repository.lookalikes[0]?.path ?? '';
  const path = snapshot.has(folder)
    ? folder
    : ([...(cluster?.reached ?? []), ...snapshot.paths()].find(each =>
        pathBelow(folder, each),
      ) ??
      (folder || '.'));
  const text = snapshot.read(path) ?? '';
  const line =
    deployed?.declaredAt.path === path
      ? lineOf(text, deployed.declaredAt.document, place.pointer ?? '')
      : lineQuoted(text, finding);
  return { ...place, path, line };
}

/** Each finding once, with a file and a line, errors first. */
export function placedAndSorted(
  repository: Repository,
  findings: Finding[],
): Finding[] {
  const placed = findings.map(finding => {
    // A field belongs to a form, and here there is none.
    const { field: _, ...place } = placeIn(repository, finding);
    return { ...finding, place };
  });
  return sortBy(
    uniqBy(placed, ({ message, place }) => JSON.stringify([message, place])),
    bySeverity,
    'place.path',
    'place.line',
  );
}

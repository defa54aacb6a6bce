import {
  Finding,
  ObjectRef,
  Place,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { get, keyBy } from 'lodash';
import { error, warning } from '../base/findings';
import { sameRef } from '../base/objects';
import { parseQuantity } from '../base/quantity';
import { leavesOf, textOf } from '../repository/fields';
import { toPointer } from '../yaml/pointer';
import { asksForStorage, SIZE_FIELD } from './checkStorage';
import { ClusterDiff } from './ClusterDiff';
import { placeOfField, placeOfNewText } from './places';
import { releasesOf } from './releasesOf';

/** The API server itself refuses a smaller volume in these. */
const REFUSED = ['/PersistentVolumeClaim', 'apps/StatefulSet'];

interface Shrinkage {
  keys: string[];
  from: string;
  to: string;
}

const bytesOf = (size = '') => parseQuantity(size) ?? NaN;

function shrinkagesIn(old: object, now: object): Shrinkage[] {
  // In a list that gained or lost an item, the same place may hold another volume.
  const isSameVolume = (keys: string[]) =>
    keys.every((_, depth) => {
      const [was, is] = [old, now].map(each => get(each, keys.slice(0, depth)));
      return !Array.isArray(is) || was?.length === is.length;
    });
  // An ephemeral volume is made anew with each pod.
  const isLastingSize = (keys: string[]) =>
    SIZE_FIELD.test(keys.join('.')) && !keys.includes('ephemeral');
  return [...leavesOf(now)]
    .filter(({ keys }) => isLastingSize(keys))
    .flatMap(({ keys, value }) => {
      const [from, to] = [get(old, keys), value].map(textOf);
      return bytesOf(to) < bytesOf(from) && isSameVolume(keys)
        ? { keys, from: from!, to: to! }
        : [];
    });
}

function findingOf(
  { group, kind, name }: ObjectRef,
  { from, to }: Shrinkage,
  place: Place,
): Finding {
  return (REFUSED.includes(`${group}/${kind}`) ? error : warning)(
    'change-unsafe',
    `${kind} \`${name}\`: A volume cannot shrink from ${from} to ${to}.`,
    'Keep its size, or move the data to a new volume.',
    place,
  );
}

/**
 * No volume shrinks in a chart's values, or in a kind that no recipe has rules
 * for. Where only a field's name says that it is a volume, that is a warning.
 */
export function checkShrinking(diff: ClusterDiff): Finding[] {
  const releases = releasesOf(diff, 'after').filter(({ values }) =>
    asksForStorage(values),
  );
  const earlier = keyBy(
    releases.length > 0 ? releasesOf(diff, 'before') : [],
    'id',
  );
  const inValues = releases.flatMap(({ id, ref, values, paths }) =>
    shrinkagesIn(earlier[id]?.values ?? {}, values).map(shrinkage =>
      findingOf(ref, shrinkage, {
        ...placeOfNewText(diff, shrinkage.to, paths),
        object: stringifyObjectRef(ref),
      }),
    ),
  );
  const inObjects = diff.changed.flatMap(deployed => {
    const { ref, object } = deployed;
    const old = diff.before.find(ref)?.object;
    const isJudged =
      diff.input.recipes.kind(ref) ||
      releases.some(release => sameRef(release.ref, ref));
    // A quota's `requests.storage` is a limit, and no volume.
    if (!old || isJudged || ref.kind.endsWith('Quota')) {
      return [];
    }
    return shrinkagesIn(old, object).map(shrinkage =>
      findingOf(
        ref,
        shrinkage,
        placeOfField(diff, deployed, toPointer(shrinkage.keys)),
      ),
    );
  });
  return [...inValues, ...inObjects];
}

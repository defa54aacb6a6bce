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

/** The API server itself refuses a smaller volume, or another class, in these. */
const REFUSED = ['/PersistentVolumeClaim', 'apps/StatefulSet'];

interface VolumeChange {
  keys: string[];
  from: string;
  to: string;
}

const bytesOf = (size = '') => parseQuantity(size) ?? NaN;

const shrinks = ({ keys, from, to }: VolumeChange) =>
  SIZE_FIELD.test(keys.join('.')) && bytesOf(to) < bytesOf(from);

const changesClass = ({ keys, from, to }: VolumeChange) =>
  keys.at(-1) === 'storageClassName' && !`${from}${to}`.includes('${');

const isRefusing = ({ group, kind }: ObjectRef) =>
  REFUSED.includes(`${group}/${kind}`);

function unsafeChanges(
  ref: ObjectRef,
  old: object,
  now: object,
): VolumeChange[] {
  // In a list that gained or lost an item, the same place may hold another volume.
  const isSameVolume = (keys: string[]) =>
    keys.every((_, depth) => {
      const [was, is] = [old, now].map(each => get(each, keys.slice(0, depth)));
      return !Array.isArray(is) || was?.length === is.length;
    });
  return [...leavesOf(now)]
    .flatMap(({ keys, value }) => {
      const [from, to] = [get(old, keys), value].map(textOf);
      // An ephemeral volume is made anew with each pod.
      return from && to && from !== to && !keys.includes('ephemeral')
        ? { keys, from, to }
        : [];
    })
    .filter(each => shrinks(each) || (isRefusing(ref) && changesClass(each)))
    .filter(({ keys }) => isSameVolume(keys));
}

function findingOf(
  ref: ObjectRef,
  change: VolumeChange,
  place: Place,
): Finding {
  const [verb, kept] = shrinks(change)
    ? ['shrink', 'size']
    : ['change its class', 'class'];
  return (isRefusing(ref) ? error : warning)(
    'change-unsafe',
    `${ref.kind} \`${ref.name}\`: A volume cannot ${verb} from ${change.from} to ${change.to}.`,
    `Keep its ${kept}, or move the data to a new volume.`,
    place,
  );
}

/**
 * No volume shrinks in a chart's values, or in a kind that no recipe has rules
 * for. Where only a field's name says that it is a volume, that is a warning.
 * A claim also keeps its class.
 */
export function checkVolumes(diff: ClusterDiff): Finding[] {
  const releases = releasesOf(diff, 'after').filter(({ values }) =>
    asksForStorage(values),
  );
  const earlier = keyBy(
    releases.length > 0 ? releasesOf(diff, 'before') : [],
    'id',
  );
  const inValues = releases.flatMap(({ id, ref, values, paths }) =>
    unsafeChanges(ref, earlier[id]?.values ?? {}, values).map(change =>
      findingOf(ref, change, {
        ...placeOfNewText(diff, change.to, paths),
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
    return unsafeChanges(ref, old, object).map(change =>
      findingOf(
        ref,
        change,
        placeOfField(diff, deployed, toPointer(change.keys)),
      ),
    );
  });
  return [...inValues, ...inObjects];
}

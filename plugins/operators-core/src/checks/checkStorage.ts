import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '../base/findings';
import { parseQuantity } from '../base/quantity';
import { quotedList } from '../base/quotedList';
import { ClusterSettings } from '../base/settings';
import { leavesOf, textOf } from '../repository/fields';
import { getAt, toPointer } from '../yaml/pointer';
import { ClusterDiff, placeOf } from './ClusterDiff';

/** Tested on a value's dotted path. Operators name these fields by convention. */
export const CLASS_FIELD =
  /(storageClass(Name)?|storage(\.volumes\.\d+)?\.class)$/i;
export const SIZE_FIELD =
  /(requests\.storage|(storage|volume|volumes\.\d+|persistence(\.[\w-]+)?|pvc)\.size|(storage|volume)Size)$/i;

/** Whether a `spec`, or a chart's values, give the size of a volume. */
export const asksForStorage = (settings: unknown): boolean =>
  [...leavesOf(settings)].some(({ keys }) => SIZE_FIELD.test(keys.join('.')));

function objection(
  field: string,
  value: string,
  limits: NonNullable<ClusterSettings['limits']>,
) {
  const { storageClasses, maxStorage } = limits;
  if (
    storageClasses &&
    CLASS_FIELD.test(field) &&
    !storageClasses.includes(value)
  ) {
    return {
      message: `The storage class \`${value}\` is not allowed on this cluster.`,
      remedy: `Use one of ${quotedList(storageClasses)}.`,
    };
  }
  if (
    maxStorage &&
    SIZE_FIELD.test(field) &&
    (parseQuantity(value) ?? 0) > (parseQuantity(maxStorage) ?? Infinity)
  ) {
    return {
      message: `A volume of \`${value}\` is larger than this cluster allows.`,
      remedy: `Ask for at most \`${maxStorage}\`.`,
    };
  }
  return undefined;
}

/** New storage classes and volume sizes are within the cluster's limits. */
export function checkStorage(diff: ClusterDiff): Finding[] {
  const { limits } = diff.after.settings;
  if (!limits) {
    return [];
  }
  return diff.changed.flatMap(deployed =>
    [...leavesOf(deployed.object)].flatMap(({ keys, value }) => {
      const text = textOf(value);
      const found =
        text && !text.includes('${') && objection(keys.join('.'), text, limits);
      const pointer = toPointer(keys);
      return found &&
        getAt(diff.before.find(deployed.ref)?.object, pointer) !== value
        ? error(
            'storage-not-allowed',
            found.message,
            found.remedy,
            placeOf(diff, deployed, pointer),
          )
        : [];
    }),
  );
}

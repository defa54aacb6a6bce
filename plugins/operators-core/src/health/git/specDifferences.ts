import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { get, isEmpty, isObject, isPlainObject, sum } from 'lodash';
import { parseQuantity } from '../../base/quantity';
import { listOf } from '../../status/conditions';

export type FieldPath = string[];

/** A Flux variable that Git does not define, a plugin's placeholder or a SOPS value. */
const FILLED_IN_LATER = /\$\{|<path:|^ENC\[/;
const DURATION = /^(\d+(\.\d+)?(ms|h|m|s))+$/;
const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };

function secondsIn(text: string): number | undefined {
  return DURATION.test(text)
    ? sum(
        [...text.matchAll(/([\d.]+)([a-z]+)/g)].map(
          ([, count, unit]) => Number(count) * SECONDS[unit],
        ),
      )
    : undefined;
}

/** A webhook that goes through Go's types writes `1000m` as `1`, and `1h` as `1h0m0s`. */
function sameScalar(wanted: string, live: string): boolean {
  return (
    wanted === live ||
    [parseQuantity, secondsIn].some(
      parse => parse(wanted) !== undefined && parse(wanted) === parse(live),
    )
  );
}

function differences(wanted: any, live: any, path: FieldPath): FieldPath[] {
  // Go leaves out a zero value, and the API server fills a null with the default.
  const isZero = isObject(wanted) ? isEmpty(wanted) : !wanted;
  if (wanted === null || wanted === '' || (isZero && live === undefined)) {
    return [];
  }
  if (isPlainObject(wanted)) {
    return Object.entries(wanted).flatMap(([key, value]) =>
      // The model does not apply kustomize's `images`, which sets a container's image.
      FILLED_IN_LATER.test(key) ||
      (key === 'image' && /containers$/i.test(path.at(-1)!))
        ? []
        : differences(value, live?.[key], [...path, key]),
    );
  }
  if (Array.isArray(wanted)) {
    // A webhook may add items and change their order.
    const items = Array.isArray(live) ? live : [];
    const isThere = (item: unknown, index: number) =>
      [items[index], ...items].some(
        other => differences(item, other, path).length === 0,
      );
    return wanted.every(isThere) ? [] : [path];
  }
  const text = String(wanted);
  return FILLED_IN_LATER.test(text) || sameScalar(text, String(live))
    ? []
    : [path];
}

const found = new WeakMap<
  KubernetesObject,
  { wanted: KubernetesObject; paths: FieldPath[] }
>();

/**
 * The fields of a spec that Git sets and the live object does not have so. What
 * only the live object has may be a default, so it is no difference. A list
 * counts as one field.
 */
export function specDifferences(
  wanted: KubernetesObject,
  live: KubernetesObject,
): FieldPath[] {
  if (found.get(live)?.wanted !== wanted) {
    const paths = differences(wanted.spec ?? {}, live.spec, ['spec']);
    found.set(live, { wanted, paths });
  }
  return found.get(live)!.paths;
}

/** The field managers that have written a field of a live object. */
export function managersOf(live: KubernetesObject, path: FieldPath): string[] {
  const keys = path.map(key => `f:${key}`);
  return listOf(live.metadata.managedFields)
    .filter(({ fieldsV1 }) => get(fieldsV1, keys))
    .map(({ manager }) => String(manager));
}

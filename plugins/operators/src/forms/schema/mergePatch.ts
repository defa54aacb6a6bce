import { JsonValue } from '@backstage/types';
import { isEqual, union } from 'lodash';
import { isMapping } from './Schema';

type Value = JsonValue | undefined;

/** The RFC 7386 patch that turns one value into another, where `null` removes. */
export function patchBetween(from: Value, to: Value): Value {
  if (!isMapping(from) || !isMapping(to)) {
    return to ?? null;
  }
  const changed = union(Object.keys(from), Object.keys(to)).filter(
    key => !isEqual(from[key], to[key]),
  );
  return Object.fromEntries(
    changed.map(key => [key, patchBetween(from[key], to[key])]),
  );
}

/** The value that such a patch gives. */
export function patched(from: Value, patch: Value): Value {
  if (!isMapping(from) || !isMapping(patch)) {
    return patch;
  }
  const kept = union(Object.keys(from), Object.keys(patch)).filter(
    key => patch[key] !== null,
  );
  return Object.fromEntries(
    kept.map(key => [
      key,
      key in patch ? patched(from[key], patch[key]) : from[key],
    ]),
  );
}

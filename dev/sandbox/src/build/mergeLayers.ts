import { mergeWith } from 'lodash';

/** Merges as Helm merges values: maps are joined, and a later list replaces an earlier one. */
export function mergeLayers(...layers: unknown[]): any {
  return mergeWith({}, ...layers, (_: unknown, next: unknown) =>
    Array.isArray(next) ? next : undefined,
  );
}

import { compact } from 'lodash';
import { Cluster, Unit } from './types';

/** The units that have applied before a unit does: its parents and dependencies, and theirs. */
export function waitsFor(
  cluster: Cluster,
  unit: Unit,
  parentOf = (each: Unit) => each.parent,
): Set<Unit> {
  const earlier = (each: Unit) =>
    compact([parentOf(each), ...each.dependsOn.map(ref => cluster.unit(ref))]);
  const found = new Set(earlier(unit));
  found.forEach(each => earlier(each).forEach(other => found.add(other)));
  return found;
}

/** Whether a unit applies only after another is in place. */
export function comesAfter(cluster: Cluster, unit: Unit, other: Unit): boolean {
  const awaited = waitsFor(cluster, unit);
  // A dependency with `wait` is ready only once the units that it applies are.
  const isAwaited = (each: Unit): boolean =>
    awaited.has(each) ||
    Boolean(each.parent?.object?.spec?.wait && isAwaited(each.parent));
  return isAwaited(other);
}

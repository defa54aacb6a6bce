import {
  compact,
  countBy,
  mapValues,
  maxBy,
  orderBy,
  pickBy,
  uniq,
} from 'lodash';
import { mappingsIn } from '../repository/fields';
import { Cluster, Unit } from '../repository/types';
import { GROUPING } from './folderNames';
import { jobOf, UnitJob } from './jobs';
import { nearness } from './paths';
import { objectsOf } from './units';

/** A unit that is about to be written. */
export interface NewUnit {
  job: UnitJob;
  /** Where it deploys. */
  namespace?: string;
  name?: string;
}

export function nearestFirst<T>(
  items: T[],
  pathOf: (item: T) => string,
  path: string,
): T[] {
  return orderBy(items, item => nearness(pathOf(item), path), 'desc');
}

export function mostCommon(values: string[]): string | undefined {
  const counts = countBy(values);
  return maxBy(values, value => counts[value]);
}

/** The labels that all neighbours have, with one value or each its own name. */
export function habitualLabels(
  neighbours: { name: string; labels?: Record<string, string> }[],
  name: string,
): Record<string, string> {
  if (neighbours.length < 2) {
    return {};
  }
  const habits = mapValues(neighbours[0].labels, (value, key) => {
    if (neighbours.every(other => other.labels?.[key] === other.name)) {
      return name;
    }
    return neighbours.every(other => other.labels?.[key] === value)
      ? value
      : '';
  });
  return pickBy(habits);
}

function namespacesOf(cluster: Cluster, unit: Unit): string[] {
  const { destination, targetNamespace } = unit.object?.spec ?? {};
  const named = compact(objectsOf(cluster, unit).map(o => o.ref.namespace));
  return uniq(
    named.length > 0
      ? named
      : compact([destination?.namespace, targetNamespace]),
  );
}

/** The project or the service account whose rights a unit has. */
const rightsOf = ({ object }: Unit): string | undefined =>
  object?.spec?.project ?? object?.spec?.serviceAccountName;

/** Whether a unit's rights are one tenant's: named after it, or bound in namespaces only. */
function isTenant(cluster: Cluster, unit: Unit): boolean {
  const rights = rightsOf(unit);
  if (typeof rights !== 'string' || GROUPING.test(rights)) {
    return false;
  }
  const isAccount = rights === unit.object!.spec.serviceAccountName;
  const bindings = cluster.objects.filter(
    ({ ref, object }) =>
      isAccount &&
      ref.kind.endsWith('RoleBinding') &&
      mappingsIn(object.subjects).some(({ name }) => name === rights),
  );
  if (bindings.length > 0) {
    return bindings.every(({ ref }) => ref.kind === 'RoleBinding');
  }
  return [unit.ref.name, ...namespacesOf(cluster, unit)].some(
    name => name === rights || name.startsWith(`${rights}-`),
  );
}

/** Where no unit does a job, the jobs whose rights suffice for it, in order. */
const STAND_INS: Record<UnitJob, UnitJob[]> = {
  units: ['platform', 'workload'],
  platform: ['units', 'workload'],
  workload: ['platform', 'units'],
};

/**
 * A new unit's neighbours: of the given units, those that do the same job. A
 * tenant's unit is a neighbour only to a workload in that tenant's namespace.
 */
export function neighboursAmong(
  cluster: Cluster,
  units: Unit[],
  { job, namespace }: NewUnit,
): Unit[] {
  const known = units.filter(
    unit => unit.object && (unit.declaredAt || unit.generator || unit.liveOnly),
  );
  const doing = (wanted: UnitJob) =>
    known.filter(unit => jobOf(cluster, unit) === wanted);
  const inSameNamespace = doing('workload').filter(
    unit =>
      job === 'workload' && namespacesOf(cluster, unit).includes(namespace!),
  );
  if (inSameNamespace.length > 0) {
    return inSameNamespace;
  }
  for (const each of [job, ...STAND_INS[job]]) {
    const found = doing(each).filter(
      unit => unit === cluster.units[0] || !isTenant(cluster, unit),
    );
    if (found.length > 0) {
      return found;
    }
  }
  return [];
}

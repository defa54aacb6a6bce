import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../base/kinds';
import { sameKind, sameRef } from '../base/objects';
import { sourcesOf } from '../repository/argocd/applications';
import { parentOf } from '../repository/paths';
import {
  Cluster,
  DeployedObject,
  DocumentPlace,
  Unit,
} from '../repository/types';
import { waitsFor } from '../repository/waitsFor';

export type LocalUnit = Unit & { directory: string; declaredAt: DocumentPlace };

/** The units below the entry point that apply a folder of this repository. */
export function localUnits(cluster: Cluster): LocalUnit[] {
  return cluster.units.filter(
    (unit): unit is LocalUnit =>
      Boolean(unit.parent && unit.declaredAt) && unit.directory !== undefined,
  );
}

/** The unit and the units that apply it. */
export function lineage(unit: Unit | undefined): Unit[] {
  return unit ? [unit, ...lineage(unit.parent)] : [];
}

/** Whether a unit is the other, or is applied only after it. */
export function isOrWaitsFor(
  cluster: Cluster,
  unit: Unit,
  other: ObjectRef,
): boolean {
  return [unit, ...waitsFor(cluster, unit)].some(({ ref }) =>
    sameRef(ref, other),
  );
}

const objectsByCluster = new WeakMap<Cluster, Map<Unit, DeployedObject[]>>();

/** The objects that a unit applies itself. */
export function objectsOf(cluster: Cluster, unit: Unit): DeployedObject[] {
  if (!objectsByCluster.has(cluster)) {
    const byUnit = new Map(
      cluster.units.map(each => [each, [] as DeployedObject[]]),
    );
    cluster.objects.forEach(object => byUnit.get(object.unit)?.push(object));
    objectsByCluster.set(cluster, byUnit);
  }
  return objectsByCluster.get(cluster)!.get(unit) ?? [];
}

/** Whether a unit is an Application of a chart from a Helm repository. */
export const installsChart = ({ object }: Unit): boolean =>
  sourcesOf(object ?? {}).some(source => source.chart);

/**
 * Whether an Application applies its own manifest. What it applies then counts
 * as the entry point's, which was applied first.
 */
export function appliesItself(cluster: Cluster, unit: Unit): boolean {
  const own = sameKind(unit.ref, KINDS.application)
    ? cluster.find(unit.ref)
    : undefined;
  return (
    own !== undefined &&
    !own.unit.object &&
    [own.declaredAt.path, ...own.via].map(parentOf).includes(unit.directory!)
  );
}

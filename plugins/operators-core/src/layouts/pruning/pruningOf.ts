import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, difference, uniq } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind, sameRef } from '../../base/objects';
import { sourceReadBy } from '../../repository/flux/FluxSources';
import { footholdOf } from '../../repository/foothold';
import { clustersIncluding } from '../../repository/sharing';
import { Cluster, DeployedObject, Unit } from '../../repository/types';
import { Draft } from '../Draft';
import { lineage } from '../units';

/** All that a cluster stops getting. */
export interface Pruning {
  units: Set<Unit>;
  objects: Set<DeployedObject>;
}

function sourceUsedBy(
  cluster: Cluster,
  user: DeployedObject,
): DeployedObject | undefined {
  const source = sourceReadBy(user);
  return source && cluster.find(source);
}

function unusedSources(
  { cluster, before }: Draft,
  removed: Set<DeployedObject>,
): DeployedObject[] {
  const clustersOf = (object: DeployedObject) =>
    clustersIncluding(before, object.declaredAt.path);
  return [...removed].flatMap(user => {
    const source = sourceUsedBy(cluster, user);
    const needed =
      !source ||
      cluster.sources.some(({ ref }) => sameRef(ref, source.ref)) ||
      cluster.objects.some(
        other => !removed.has(other) && sourceUsedBy(cluster, other) === source,
      ) ||
      difference(clustersOf(source), clustersOf(user)).length > 0;
    return needed ? [] : [source];
  });
}

function isEmptied(cluster: Cluster, unit: Unit, removed: Set<DeployedObject>) {
  return (
    cluster.objects.every(other => other.unit !== unit || removed.has(other)) &&
    !cluster.kustomizations.some(
      index =>
        index.unit === unit &&
        (index.remotes.length > 0 || index.content.helmCharts),
    )
  );
}

/** The named objects and units, and the units and sources that only they used. */
export function pruningOf(draft: Draft, refs: ObjectRef[]): Pruning {
  const { cluster } = draft;
  const named = compact(refs.map(ref => cluster.find(ref)));
  const emptied = new Set([...named, ...unusedSources(draft, new Set(named))]);
  const appliers = named
    .filter(({ object }) => !isKind(object, KINDS.kustomization))
    .filter(({ object }) => !isKind(object, KINDS.application))
    .map(({ unit }) => unit);
  const roots = [
    ...compact(refs.map(ref => cluster.unit(ref))),
    ...uniq(appliers).filter(unit => isEmptied(cluster, unit, emptied)),
  ].filter(unit => unit.parent);
  const units = new Set(
    cluster.units.filter(unit => lineage(unit).some(u => roots.includes(u))),
  );
  const objects = new Set([
    ...named.filter(({ ref }) => !sameRef(ref, cluster.units[0].ref)),
    ...cluster.objects.filter(({ unit }) => units.has(unit)),
    ...compact(roots.map(({ ref }) => cluster.find(ref))),
  ]);
  unusedSources(draft, objects).forEach(source => objects.add(source));
  // A foothold that was applied by hand stays, so that it never has to be applied again.
  const foothold = footholdOf(cluster);
  const isVacated =
    foothold?.parent &&
    !units.has(foothold) &&
    roots.some(unit => unit.parent === foothold) &&
    isEmptied(cluster, foothold, objects);
  return isVacated
    ? pruningOf(draft, [...refs, foothold.ref])
    : { units, objects };
}

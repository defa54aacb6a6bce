import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../base/kinds';
import { sameKind, sameRef } from '../base/objects';
import { sourceReadBy } from '../repository/flux/FluxSources';
import { Unit } from '../repository/types';
import { listOf } from './conditions';
import { progressing, unknown } from './judgement';
import { Observed, Observer } from './Observer';
import { inventoryOfUnit, refTo } from './ownership';

/** A Kustomization, HelmRelease or Application, its source, and what holds it up. */
export interface UnitTrace {
  unit: Observed;
  /** Causes come before their effects, so `unit` is the last. */
  units: Observed[];
  sources: Observed[];
}

/** A unit's name, with whatever else Git says of it. That spares reads, and explains a unit that is absent. */
export type KnownUnit = Pick<Unit, 'ref'> & Partial<Unit>;

export interface UnitContext {
  observer: Observer;
  /** The head of the repository that declares the subject. */
  commit?: string;
}

const NOT_APPLIED = progressing('It is in Git, and has not been applied yet.', {
  cause: 'not-applied',
  symptom: true,
});

function hasApplied(unit: Observed, ref: ObjectRef, commit?: string): boolean {
  const { lastAppliedRevision = '' } = unit.object?.status ?? {};
  const applied = sameKind(unit.ref, KINDS.application)
    ? unit.object?.status?.sync?.status === 'Synced'
    : true;
  return (
    (commit !== undefined && lastAppliedRevision.endsWith(commit)) ||
    (applied && inventoryOfUnit(unit.object).some(entry => sameRef(entry, ref)))
  );
}

/** An absent object is missing once its unit has applied it, and awaited until then. */
export function awaited(
  observed: Observed,
  unit: Observed | undefined,
  commit?: string,
): Observed {
  // Only its unit can tell which of the two it is, and a slow answer must alarm nobody.
  if (
    observed.verdict === 'missing' &&
    unit?.failure?.status === 'unreachable'
  ) {
    return observed.seenBy.unanswered(observed.ref, unit.failure);
  }
  return observed.verdict !== 'missing' ||
    !unit ||
    unit.verdict === 'unknown' ||
    hasApplied(unit, observed.ref, commit)
    ? observed
    : { ...observed, ...NOT_APPLIED };
}

function traceSource(unit: Observed, declared: KnownUnit): Observed[] {
  const ref = unit.object
    ? sourceReadBy({ ref: unit.ref, object: unit.object })
    : declared.sourceRef;
  if (!ref) {
    return [];
  }
  const source = unit.seenBy.observe(ref);
  if (source.verdict !== 'missing') {
    return [source];
  }
  const early = !unit.object || unit.cause === 'dependency-not-ready';
  return [
    { ...source, ...(early ? NOT_APPLIED : { cause: 'source-not-fetched' }) },
  ];
}

function traceAbsent(
  context: UnitContext,
  absent: Observed,
  { parent }: KnownUnit,
  path: ObjectRef[],
): { unit: Observed; blockers: UnitTrace[] } {
  if (context.observer.served(absent.ref).status === 'absent') {
    const reason = `The cluster does not serve ${absent.ref.kind}: the engine is not installed, or runs on another cluster.`;
    const unread = unknown(reason, { cause: 'not-read' });
    return { unit: { ...absent, ...unread }, blockers: [] };
  }
  if (!parent) {
    return { unit: absent, blockers: [] };
  }
  const above = traceUnit(context, parent, path);
  const { object, symptom, cause } = above.unit;
  // A parent that fails a health check still applies its other children.
  const blocks = object
    ? !symptom || cause === 'dependency-not-ready'
    : above.units.length > 1;
  return {
    unit: awaited(absent, above.unit, context.commit),
    blockers: blocks ? [above] : [],
  };
}

function traceDependencies(
  context: UnitContext,
  { ref, object, cause }: Observed,
  path: ObjectRef[],
): UnitTrace[] {
  return listOf(cause === 'dependency-not-ready' && object?.spec?.dependsOn)
    .map(({ namespace, name }) => refTo(ref, namespace ?? ref.namespace, name))
    .filter(next => !path.some(visited => sameRef(visited, next)))
    .map(next => traceUnit(context, { ref: next }, path));
}

export function traceUnit(
  context: UnitContext,
  declared: KnownUnit,
  visited: ObjectRef[] = [],
): UnitTrace {
  const path = [...visited, declared.ref];
  const observed = context.observer.observe(declared.ref);
  const { unit, blockers } =
    observed.verdict === 'missing'
      ? traceAbsent(context, observed, declared, path)
      : {
          unit: observed,
          blockers: traceDependencies(context, observed, path),
        };
  const troubled = (part: 'units' | 'sources') =>
    blockers
      .flatMap(blocker => blocker[part])
      .filter(({ verdict }) => verdict !== 'healthy');
  return {
    unit,
    units: [...troubled('units'), unit],
    sources: [...troubled('sources'), ...traceSource(unit, declared)],
  };
}

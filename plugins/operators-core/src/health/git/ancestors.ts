import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { sameRef } from '../../base/objects';
import { ENGINES } from '../../engines/engines';
import { Observed, Observer } from '../../status/Observer';
import { inventoryOfUnit, ownerOf } from '../../status/ownership';
import { KnownUnit } from '../../status/traceUnit';

/** The unit that applies a unit: by Git or, for one that no other in Git leads to, by its marks. */
function parentOf(observer: Observer, unit: KnownUnit): KnownUnit | undefined {
  // A root Application that neither Git nor the cluster shows has a made-up name, which cannot be looked up.
  if (
    unit.parent &&
    (unit.parent.object || ENGINES[unit.parent.engine].appliesEntryPoint)
  ) {
    return unit.parent;
  }
  const { object } = observer.observe(unit.ref);
  const ref = object && ownerOf(observer, object);
  return ref && { ref };
}

/** A unit, and then each unit above it up to the entry point. */
export function lineageOf(observer: Observer, unit: KnownUnit): KnownUnit[] {
  const lineage: KnownUnit[] = [];
  const isNew = ({ ref }: KnownUnit) =>
    !lineage.some(known => sameRef(known.ref, ref));
  let next: KnownUnit | undefined = unit;
  while (next && isNew(next)) {
    lineage.push(next);
    next = parentOf(observer, next);
  }
  return lineage;
}

/** Whether a parent's message names something else that it applies, and not this child. */
function blamesAnother(parent: Observed, child: ObjectRef): boolean {
  const words = new Set(parent.reason.split(/[^\w-]+/));
  return (
    !words.has(child.name) &&
    inventoryOfUnit(parent.object).some(
      ({ name, namespace, kind }) =>
        name !== namespace &&
        name !== parent.ref.name &&
        words.has(kind) &&
        words.has(name),
    )
  );
}

/**
 * What a parent means for a child that is as Git has it. A parent that waits,
 * syncs or reports another child's health means nothing. One that stumbles over
 * another child is only mentioned, since this one still follows Git by itself.
 */
export function bearingOn(
  parent: Observed,
  child: ObjectRef,
): Observed | undefined {
  const { verdict, symptom, cause, failure } = parent;
  if (failure || (verdict === 'suspended' && !symptom)) {
    return parent;
  }
  if (verdict !== 'degraded' || symptom || cause === 'out-of-sync') {
    return undefined;
  }
  return blamesAnother(parent, child)
    ? { ...parent, verdict: 'healthy' }
    : parent;
}

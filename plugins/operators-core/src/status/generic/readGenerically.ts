import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { isPlainObject, minBy } from 'lodash';
import { conditionsOf, hasStatus, isOutdated, outdated } from '../conditions';
import { Judgement, suspended, unknown } from '../judgement';
import { columnSignals } from './columnSignals';
import {
  CONDITIONS,
  conditionSignals,
  conditionsIn,
  hasSummary,
} from './conditionSignals';
import { countSignals } from './countSignals';
import {
  errorSignals,
  fieldSignals,
  proseSignals,
  unreadStates,
} from './fieldSignals';
import { LEVELS, Signal } from './signal';

const PART_DEPTH = 4;
/** Parts of a status that describe the past, or copy a spec. */
const NOT_THE_PRESENT = /^(last|prev)|history|spec$|template$/i;

/** What a status says of its parts, such as listeners, parents or components. */
function partsOf(status: object, depth: number): Record<string, unknown>[] {
  return depth === 0
    ? []
    : Object.entries(status)
        .filter(([key]) => !NOT_THE_PRESENT.test(key) && !CONDITIONS.test(key))
        .flatMap(([, value]) => value)
        .filter(isPlainObject)
        .flatMap(part => [part, ...partsOf(part, depth - 1)]);
}

function partSignals(object: KubernetesObject): Signal[] {
  return partsOf(object.status, PART_DEPTH).flatMap(part => [
    // Entries for a parent or a listener that has left the spec stay behind.
    ...conditionSignals(
      conditionsIn(part).filter(
        ({ observedGeneration }) => !isOutdated(object, observedGeneration),
      ),
    ),
    // A part often keeps the text of an error that it has got over.
    ...errorSignals(part).map(({ reason }): Signal => ({
      level: 'doubt',
      reason,
    })),
    ...fieldSignals(part),
    ...countSignals(part),
  ]);
}

function strongestSignal(
  object: KubernetesObject,
  crd?: KubernetesObject,
): Signal | undefined {
  const { spec, status } = object;
  const conditions = conditionsIn(status);
  const columns = columnSignals(object, crd);
  const own = [
    ...conditionSignals(conditions),
    ...errorSignals(status),
    ...fieldSignals(status),
    ...countSignals(status, spec ?? {}),
    ...columns,
  ];
  const ofParts = partSignals(object);
  const summed = hasSummary(conditions) || columns.length > 0;
  const isDecided = own.some(({ level }) => level !== 'doubt');
  const signals = [
    ...own,
    // A part can spoil the object's own word, and speaks for it only where it has none.
    ...ofParts.filter(
      ({ level }) =>
        own.length === 0 ||
        LEVELS[level] === 'degraded' ||
        (['incomplete', 'doubt'].includes(level) &&
          own.every(one => one.level === 'well')),
    ),
    ...proseSignals(status, isDecided ? 'doubt' : 'failed'),
    ...(summed ? [] : unreadStates(status)),
  ];
  const order = Object.keys(LEVELS);
  return minBy(signals, ({ level }) => order.indexOf(level));
}

function outdatedAnywhere(object: KubernetesObject): Judgement | undefined {
  const observed = conditionsOf(object.status)
    .map(condition => Number(condition.observedGeneration))
    .filter(generation => generation > 0);
  return (
    outdated(object) ??
    (observed.length > 0 ? outdated(object, Math.max(...observed)) : undefined)
  );
}

/** Judges any kind by the conventions that controllers share, and by its CRD where that is at hand. */
export function readGenerically(
  object: KubernetesObject,
  crd?: KubernetesObject,
): Judgement {
  const flag = ['suspend', 'suspended', 'paused', 'pause'].find(
    key => object.spec?.[key] === true,
  );
  if (flag) {
    return suspended(`Its spec.${flag} is true.`, { cause: 'suspended' });
  }
  if (!hasStatus(object)) {
    return unknown('It has no status, and there is no rule for its kind.');
  }
  const signal = strongestSignal(
    isPlainObject(object.status)
      ? object
      : { ...object, status: { status: object.status } },
    crd,
  );
  const judgement: Judgement = signal
    ? {
        verdict: LEVELS[signal.level],
        reason: signal.reason,
        since: signal.since,
      }
    : unknown('Its status says nothing that shows whether it works.');
  // Many controllers record the generation only when they succeed.
  return signal?.level === 'failed'
    ? judgement
    : (outdatedAnywhere(object) ?? judgement);
}

import { compact, uniq, uniqBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { sameKind, sameRef, versionOfObject } from '../../base/objects';
import { isInGit } from '../../inventory/operators';
import { DeployedObject } from '../../repository/types';
import { isOutdated, listOf } from '../../status/conditions';
import { healthy } from '../../status/judgement';
import { Observed } from '../../status/Observer';
import { isUnit } from '../../status/ownership';
import { KnownUnit, traceUnit } from '../../status/traceUnit';
import { Links, TraceContext, TraceSubject } from '../chain/types';
import { bearingOn, lineageOf } from './ancestors';
import { Lag, lagOf, versionLag } from './lags';

/** What Git declares for a subject, apart from its units. */
function declaredFor(subject: TraceSubject): DeployedObject[] {
  if (subject.type === 'workload') {
    const { workload } = subject;
    return workload ? [workload.primary, ...workload.members] : [];
  }
  return isInGit(subject.operator) ? (subject.operator.manifests ?? []) : [];
}

/** The units that apply a subject itself. Where Git does not tell, its chain does. */
function unitsFor(subject: TraceSubject, links: Links): KnownUnit[] {
  const declared = declaredFor(subject).map(({ unit }) => unit);
  if (subject.type === 'workload') {
    const live = links.delivery?.at(-1);
    return subject.workload || !live ? uniq(declared) : [{ ref: live.ref }];
  }
  const { operator } = subject;
  const overrides = isInGit(operator) ? operator.overridesUnit : undefined;
  return uniq(compact([operator.unit, overrides, ...declared]));
}

function unitLags(context: TraceContext, unit: KnownUnit): Lag[] {
  const { ref, object, parent, generator, liveOnly } = unit;
  if (generator) {
    // The set's controller writes such an Application, so its parent answers only for the set.
    return lagOf(context, generator);
  }
  return object && parent && !liveOnly
    ? lagOf(
        context,
        { ref, object, unit: parent },
        context.control.observe(ref),
      )
    : [];
}

function objectLags(
  context: TraceContext,
  subject: TraceSubject,
  links: Links,
) {
  const traced = Object.values(links).flat();
  return declaredFor(subject).flatMap(wanted => {
    // Nova may change its copy, so the control plane's is the one to compare.
    const live = traced.some(({ ref }) => sameRef(ref, wanted.ref))
      ? context.control.observe(wanted.ref, versionOfObject(wanted.object))
      : undefined;
    return lagOf(context, wanted, live);
  });
}

/** The Applications that are OutOfSync, unless what differs is known to be no part of the subject. */
function syncLags(subject: TraceSubject, units: Observed[]): Lag[] {
  const isShared = subject.type === 'workload' && subject.workload;
  return units
    .filter(({ cause }) => cause === 'out-of-sync')
    .filter(({ object }) => {
      const differing = listOf(object?.status?.resources).filter(
        ({ status }) => status === 'OutOfSync',
      );
      // What a chart has dropped stays OutOfSync until it is pruned, and harms nothing.
      return (
        differing.length === 0 ||
        (!isShared && differing.some(({ requiresPruning }) => !requiresPruning))
      );
    })
    .map(({ ref, reason }) => ({ unit: { ref }, reason }));
}

function operatorLags(
  { git }: TraceContext,
  subject: TraceSubject,
  links: Links,
): Lag[] {
  const deployment = links.operator?.[0]?.object;
  return git?.isCurrent &&
    deployment &&
    subject.type === 'operator' &&
    isInGit(subject.operator)
    ? versionLag(subject.operator, deployment)
    : [];
}

/** Judges a unit that has yet to bring a change: `progressing` for a while, and then `degraded`. */
function holdingUp(
  { git, control }: TraceContext,
  unit: Observed,
  lags: Lag[],
): Observed {
  const since = git?.behindSince ?? new Date(control.now).toISOString();
  const isOverdue = git && control.hasLasted(since, git.arrivalMinutes);
  const reason = uniq(lags.map(lag => lag.reason)).join(' ');
  const verdict = isOverdue ? 'degraded' : 'progressing';
  if (unit.cause === 'out-of-sync') {
    return { ...unit, verdict, reason, since };
  }
  if (unit.verdict === 'degraded' && !unit.symptom) {
    return unit;
  }
  if (unit.cause === 'suspended' || unit.cause === 'dependency-not-ready') {
    return {
      ...unit,
      reason: `${unit.reason.replace(/\.?$/, '.')} ${reason}`,
      ...(isOverdue && { verdict, since }),
    };
  }
  return isOverdue || lags.some(({ absent }) => !absent)
    ? { ...unit, verdict, reason, since, cause: 'behind-git', symptom: false }
    : unit;
}

/** Whether a unit is busy only because each commit sends it through its steps again, whatever the commit touches. */
function isRoutine(unit: Observed): boolean {
  const { object, verdict, symptom } = unit;
  if (!object || !isUnit(unit.ref) || verdict !== 'progressing' || !symptom) {
    return false;
  }
  const { lastAppliedRevision, observedGeneration, sync, history } =
    object.status ?? {};
  return sameKind(unit.ref, KINDS.application)
    ? sync?.status === 'Synced' || listOf(history).length > 0
    : Boolean(lastAppliedRevision) && !isOutdated(object, observedGeneration);
}

const asUpToDate = (unit: Observed): Observed => ({
  ...unit,
  ...healthy('It has no change left to apply here.'),
  cause: undefined,
  since: undefined,
});

function mapUnits(links: Links, map: (unit: Observed) => Observed): Links {
  return {
    ...links,
    install: links.install?.map(map),
    delivery: links.delivery?.map(map),
  };
}

/** Where all else is well, a unit that is busy with other things is no news. */
function withoutRoutine(links: Links): Links {
  const isWell = Object.values(links)
    .flatMap(objects => objects ?? [])
    .every(one => one.verdict === 'healthy' || isRoutine(one));
  return isWell
    ? mapUnits(links, unit => (isRoutine(unit) ? asUpToDate(unit) : unit))
    : links;
}

const lagsAt = (lags: Lag[], { ref }: KnownUnit) =>
  lags.filter(({ unit }) => sameRef(unit.ref, ref));

/** The units above a subject's `own` that hold it up or bear on it, and their sources that fail. */
function troubleAbove(
  { control: observer, commit }: TraceContext,
  lineages: KnownUnit[][],
  own: Observed[],
  lags: Lag[],
): { units: Observed[]; sources: Observed[] } {
  const above = lineages.flatMap(lineage =>
    lineage
      .map((declared, index) => ({ declared, child: lineage[index - 1] }))
      .reverse()
      .filter(({ declared }) => !own.some(u => sameRef(u.ref, declared.ref)))
      .map(({ declared, child = declared }) => {
        const trace = traceUnit({ observer, commit }, declared);
        const isHolder = lagsAt(lags, declared).length > 0;
        return {
          units: isHolder
            ? trace.units
            : compact([bearingOn(trace.unit, child.ref)]),
          sources: trace.unit.object ? trace.sources : [],
        };
      }),
  );
  return {
    units: uniqBy(
      above.flatMap(trace => trace.units),
      ({ ref }) => JSON.stringify(ref),
    ),
    sources: above
      .flatMap(trace => trace.sources)
      .filter(({ verdict }) => ['degraded', 'suspended'].includes(verdict)),
  };
}

/**
 * Adds what Git says to a chain: the units above the subject's own that fail or
 * are suspended, and the unit that holds up a change. A workload's chain leaves
 * changes to its operator to the operator's chain.
 */
export function againstGit(
  context: TraceContext,
  subject: TraceSubject,
  links: Links,
): { links: Links; isBehind: boolean } {
  const role = subject.type === 'workload' ? 'delivery' : 'install';
  const own = links[role] ?? [];
  const units = unitsFor(subject, links);
  const lineages = units.map(unit => lineageOf(context.control, unit));
  const inGit = [
    ...uniq(lineages.flat()).flatMap(unit => unitLags(context, unit)),
    ...objectLags(context, subject, links),
  ];
  const found = inGit.length
    ? inGit
    : syncLags(
        subject,
        own.filter(one => units.some(({ ref }) => sameRef(ref, one.ref))),
      );
  const lags = found.length ? found : operatorLags(context, subject, links);
  const above = troubleAbove(context, lineages, own, lags);

  const compared = mapUnits(
    {
      ...links,
      source: [...above.sources, ...(links.source ?? [])],
      [role]: [...above.units, ...own],
    },
    unit => {
      const held = lagsAt(lags, unit);
      if (unit.object && held.length > 0) {
        return holdingUp(context, unit, held);
      }
      return unit.cause === 'out-of-sync' ? asUpToDate(unit) : unit;
    },
  );
  return { links: withoutRoutine(compared), isBehind: lags.length > 0 };
}

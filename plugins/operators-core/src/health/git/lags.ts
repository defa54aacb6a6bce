import {
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { KINDS } from '../../base/kinds';
import { sameKind, sameRef } from '../../base/objects';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { versionIn } from '../../methods/versions';
import { findCondition, listOf } from '../../status/conditions';
import { Observed } from '../../status/Observer';
import { awaited, KnownUnit } from '../../status/traceUnit';
import { GitState, TraceContext } from '../chain/types';
import { isIgnored, isLeftAlone } from './ignoredFields';
import { managersOf, specDifferences } from './specDifferences';

/** Something in Git that has not reached the cluster. */
export interface Lag {
  /** The unit that should bring it. */
  unit: KnownUnit;
  /** It names fields and never their values, since a viewer may not read a spec. */
  reason: string;
  /** The object is not on the cluster at all, and the chain says so itself. */
  absent?: boolean;
}

/** An object as Git has it, and the unit that applies it. */
interface ObjectInGit {
  ref: ObjectRef;
  object: KubernetesObject;
  unit: KnownUnit;
}

const FIELDS_NAMED = 3;

const labelOf = ({ kind, name }: ObjectRef) => `${kind} ${name}`;

/** What an Application's last comparison says of one of its objects. */
function syncStatusOf({ object }: Observed, ref: ObjectRef) {
  const { resources, sync } = object?.status ?? {};
  const entry = listOf(resources).find(
    ({ group = '', kind, namespace, name }) =>
      name === ref.name && sameRef({ group, kind, namespace, name }, ref),
  );
  // With no entry, an Application that is OutOfSync may be so for any object.
  return entry?.status ?? (sync?.status === 'Synced' ? 'Synced' : undefined);
}

/** The commits from which a unit says that it has applied an object. */
function appliedCommits(unit: Observed, ref: ObjectRef): string[] {
  const { status = {} } = unit.object!;
  let revisions: unknown[];
  if (sameKind(unit.ref, KINDS.application)) {
    const { revision, revisions: several } = status.sync ?? {};
    const isSynced = syncStatusOf(unit, ref) === 'Synced';
    revisions = isSynced ? [revision, ...listOf(several)] : [];
  } else {
    // Flux moves `lastAppliedRevision` only once the health checks have passed.
    const isChecking =
      findCondition(unit.object!, 'Healthy')?.status === 'Unknown' ||
      unit.cause === 'health-check-failed';
    revisions = [
      (isChecking && status.lastAttemptedRevision) ||
        status.lastAppliedRevision,
      status.lastAppliedOriginRevision,
    ];
  }
  return compact(
    revisions.map(
      revision => /\b[0-9a-f]{40}([0-9a-f]{24})?$/.exec(`${revision}`)?.[0],
    ),
  );
}

/** Whether Git has changed an object since its unit applied it. Absent where that is not known. */
function hasChanged(git: GitState, unit: Observed, wanted: ObjectInGit) {
  return git.changedSince(
    wanted.ref,
    wanted.object,
    appliedCommits(unit, wanted.ref),
  );
}

function differingFields(
  unit: Observed,
  wanted: ObjectInGit,
  live: KubernetesObject,
  changed: boolean | undefined,
): string[] {
  return (
    specDifferences(wanted.object, live)
      .filter(path => !isIgnored(unit.object!, live, path))
      // Where the engine has applied just this, the rest is a webhook's or a controller's work.
      .filter(
        path =>
          changed !== false ||
          (!sameKind(unit.ref, KINDS.application) &&
            managersOf(live, path).some(name => name.startsWith('kubectl'))),
      )
      .map(path => path.join('.'))
  );
}

/**
 * Compares one object with Git. The engine's word comes first: Argo CD's own
 * comparison, then the applied commit, and only then the spec. Without `live`,
 * the object is judged by its unit alone.
 */
export function lagOf(
  { control, git, commit }: TraceContext,
  wanted: ObjectInGit,
  live?: Observed,
): Lag[] {
  const unit = control.observe(wanted.unit.ref);
  const label = labelOf(wanted.ref);
  const lag = (reason: string): Lag[] => [{ unit: wanted.unit, reason }];
  if (!git || !unit.object) {
    return [];
  }
  const changed = hasChanged(git, unit, wanted);
  if (live?.verdict === 'missing') {
    const reason = `${label} is in Git, and not on the cluster.`;
    // What was applied and then deleted is missing, and not late.
    const isLate = awaited(live, unit, commit).cause === 'not-applied';
    return isLate && git.isCurrent
      ? [{ unit: wanted.unit, reason, absent: true }]
      : [];
  }
  if (syncStatusOf(unit, wanted.ref) === 'OutOfSync') {
    return lag(`OutOfSync: ${label}.`);
  }
  if (compact([wanted.object, live?.object]).some(isLeftAlone)) {
    return [];
  }
  const fields =
    live?.object && git.isCurrent
      ? differingFields(unit, wanted, live.object, changed)
      : [];
  if (fields.length > 0) {
    const more = fields.length > FIELDS_NAMED ? ' and more' : '';
    const named = fields.slice(0, FIELDS_NAMED).join(', ');
    return lag(`${label} differs from Git in ${named}${more}.`);
  }
  return changed
    ? lag(`Git has changed ${label} since the commit that was last applied.`)
    : [];
}

/** Compares the version that an operator's Deployment runs with Git's pin. */
export function versionLag(
  { recipe, version, method, imageOverridden, ...operator }: InstalledOperator,
  { metadata, spec }: KubernetesObject,
): Lag[] {
  // Neither can be compared: with no recipe the pin is a chart's version, and OLM moves on from its pin.
  const movesOn = METHODS[method].runningVersion !== undefined;
  if (!recipe || !version || imageOverridden || movesOn) {
    return [];
  }
  const tagged = listOf(spec?.template?.spec?.containers)
    .map(({ image }) => versionIn(String(image).split('/').pop()))
    // A rebuilt image or a sidecar has numbers of its own.
    .filter(tag => recipe.versions.some(known => known.version === tag));
  const running = compact(
    tagged.length > 0
      ? tagged
      : [versionIn(metadata.labels?.['app.kubernetes.io/version'])],
  );
  return running.length === 0 || running.includes(versionIn(version) ?? version)
    ? []
    : [
        {
          unit: operator.unit,
          reason: `Version ${running[0]} runs, and Git asks for ${version}.`,
        },
      ];
}

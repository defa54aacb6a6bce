import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { KINDS } from '../base/kinds';
import { sameKind, sameRef } from '../base/objects';
import { ClusterDiff } from '../checks/ClusterDiff';
import { liveObject } from '../checks/liveObject';
import { keepingLine } from '../plan/remove/protection';
import {
  goesWithItsUnit,
  isDeleted,
  isReleasedByHelm,
} from '../plan/remove/pruning';
import { DeployedObject } from '../repository/types';
import { isOutOfSight } from './unrenderedCharts';

const isUnresolved = ({ ref }: DeployedObject) =>
  stringifyObjectRef(ref).includes('${');

/** A name with a variable that Git does not define may stand for any other. */
const mayStay = ({ added }: ClusterDiff, old: DeployedObject) =>
  added.some(
    other =>
      sameKind(other.ref, old.ref) &&
      sameRef(other.unit.ref, old.unit.ref) &&
      [old, other].some(isUnresolved),
  );

/** Whether an object is gone after a change, or has gone to another unit. */
export function leavesItsUnit(
  { after }: ClusterDiff,
  { ref, unit }: DeployedObject,
): boolean {
  const now = after.find(ref);
  return !now || !sameRef(now.unit.ref, unit.ref);
}

/** Whether the change takes an object from the unit that applied it, and the engine then deletes it. */
export function isLost(diff: ClusterDiff, old: DeployedObject): boolean {
  const { input, before, after } = diff;
  const now = after.find(old.ref);
  if (now) {
    const stays = after.objects.some(
      ({ ref, unit }) =>
        sameRef(ref, old.ref) && sameRef(unit.ref, old.unit.ref),
    );
    // A unit prunes only what is still marked as its own, so it may safely wait for the new one.
    // It can see the commit before its own new spec, so it must have waited already.
    const waits = [old.unit, after.unit(old.unit.ref)].every(unit =>
      unit?.dependsOn.some(ref => sameRef(ref, now.unit.ref)),
    );
    if (stays || waits) {
      return false;
    }
  } else if (mayStay(diff, old) || isOutOfSight(diff, old.unit)) {
    return false;
  }
  const live = liveObject({ name: after.name, facts: input.facts }, old.object);
  return live.proven
    ? live.value !== undefined && isDeleted(before, after, old, live.value)
    : isDeleted(before, after, old);
}

/** The nearest unit or ApplicationSet above an object that leaves its own unit, and would take the object along. */
export function leavingOwnerOf(
  diff: ClusterDiff,
  deployed: DeployedObject,
): DeployedObject | undefined {
  const { unit } = deployed;
  const owner = unit.generator ?? diff.before.find(unit.ref);
  if (!owner || owner.unit !== unit.parent || !goesWithItsUnit(deployed)) {
    return undefined;
  }
  return leavesItsUnit(diff, owner) ? owner : leavingOwnerOf(diff, owner);
}

/** What befalls a lost object, as the predicate of a sentence. */
export function fateOf({ after }: ClusterDiff, old: DeployedObject): string {
  const moved = after.find(old.ref);
  return moved
    ? `would move from \`${old.unit.ref.name}\` to \`${moved.unit.ref.name}\`. Unless the new one takes over first, the old one deletes it`
    : 'would be deleted';
}

/** The annotation that keeps an object from deletion, as a line of YAML. */
export const keepingLineOf = (deployed: DeployedObject): string =>
  isReleasedByHelm(deployed)
    ? 'helm.sh/resource-policy: keep'
    : keepingLine(deployed.unit.engine);

/** Flux leaves the release of a suspended HelmRelease in place. */
export const isSuspendedRelease = ({ ref, object }: DeployedObject): boolean =>
  sameKind(ref, KINDS.helmRelease) && object.spec?.suspend === true;

/** The fields of a HelmRelease that tell its release from another, with their defaults. */
function releaseKeysOf({ ref, object }: DeployedObject) {
  const { releaseName, targetNamespace, storageNamespace } = object.spec ?? {};
  return {
    targetNamespace: targetNamespace ?? ref.namespace,
    storageNamespace: storageNamespace ?? ref.namespace,
    releaseName: releaseName ?? compact([targetNamespace, ref.name]).join('-'),
  };
}

/** The field of a HelmRelease whose change makes Flux uninstall the release, and install a new one. */
export function reinstallingField(
  { after }: ClusterDiff,
  old: DeployedObject,
): string | undefined {
  const now = sameKind(old.ref, KINDS.helmRelease) && after.find(old.ref);
  if (!now) {
    return undefined;
  }
  const [was, is] = [old, now].map(releaseKeysOf);
  // A variable that Git does not define may hold the value that was there before.
  const differs = (key: keyof typeof was) =>
    was[key] !== is[key] && !`${was[key]}${is[key]}`.includes('${');
  const fields = [
    'releaseName',
    'targetNamespace',
    'storageNamespace',
  ] as const;
  return fields.some(differs)
    ? fields.find(key => old.object.spec?.[key] !== now.object.spec?.[key])
    : undefined;
}

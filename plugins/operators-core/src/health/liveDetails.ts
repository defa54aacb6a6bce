import {
  ChainDetails,
  ObjectDetails,
  OperatorContainer,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { sortBy, uniq, uniqBy } from 'lodash';
import { KINDS } from '../base/kinds';
import { sameKind } from '../base/objects';
import { conditionsOf, listOf } from '../status/conditions';
import { failureOf } from '../status/Live';
import { Observed } from '../status/Observer';
import { lastBackupFrom, relatedTo } from './chain/evidence';
import { Trace } from './chain/types';
import { warningsNear, warningsOf } from './chain/warnings';
import { connectionsOf } from './connections';
import { shorten } from './describeTrace';

const EVENTS_PER_OBJECT = 10;

function objectDetails(observed: Observed): ObjectDetails {
  return {
    ref: observed.ref,
    conditions: conditionsOf(observed.object?.status).map(
      ({ type, status, reason, message, since }) => ({
        type,
        status,
        reason,
        message: message && shorten(message),
        since,
      }),
    ),
    events: warningsOf(observed).slice(0, EVENTS_PER_OBJECT),
  };
}

function containersOf({ ref, object }: Observed): OperatorContainer[] {
  return listOf(sameKind(ref, KINDS.pod) && object?.spec?.containers).map(
    ({ name }) => ({
      podName: ref.name,
      podNamespace: ref.namespace!,
      containerName: name,
    }),
  );
}

/**
 * The details that come from the cluster. `container` is the operator's own,
 * and `context` names the cluster in commands.
 */
export function liveDetails(
  { links }: Trace,
  container?: string,
  context?: string,
): Omit<ChainDetails, 'files' | 'pullRequests'> {
  const existing = uniqBy(
    Object.values(links).flatMap(objects => objects.filter(one => one.object)),
    ({ ref }) => stringifyObjectRef(ref),
  );
  const failures = existing
    .map(warningsNear)
    .flatMap(events => failureOf(events)?.message ?? []);
  const resources = links.resources ?? [];
  const unrelated = resources
    .flatMap(resource => Object.entries(relatedTo(resource)))
    .flatMap(([name, list]) => {
      const failure = failureOf(list);
      return failure ? `Its ${name} could not be read: ${failure.message}` : [];
    });
  return {
    objects: existing.map(objectDetails),
    operatorContainers: sortBy(
      (links.operator ?? []).flatMap(containersOf),
      ({ containerName }) => containerName !== container,
    ),
    connections: resources.flatMap(one => connectionsOf(one, context)),
    lastBackupAt: resources.map(lastBackupFrom).find(Boolean),
    problems: uniq([
      ...failures.map(why => `Events could not be read: ${why}`),
      ...unrelated,
    ]),
  };
}

import {
  KubernetesObject,
  WarningEvent,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { orderBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { Lookup, valuesOf } from '../../status/Live';
import { Observed } from '../../status/Observer';

/** A fault that lasts repeats its event more often than this. */
const RECENT_MINUTES = 15;

export function warningsNear({
  ref,
  seenBy,
}: Pick<Observed, 'ref' | 'seenBy'>): Lookup<KubernetesObject[]> {
  return seenBy.live.objects(KINDS.event, {
    // Events about cluster-scoped objects are kept in `default`.
    namespace: ref.namespace ?? 'default',
    fieldSelector: 'type=Warning',
  });
}

/** An object's warning events, newest first. */
export function warningsOf(observed: Observed): WarningEvent[] {
  const { ref, object } = observed;
  if (!object) {
    return [];
  }
  const events = valuesOf(warningsNear(observed))
    .filter(
      ({ involvedObject: about }) =>
        about?.kind === ref.kind &&
        about.name === ref.name &&
        // A StatefulSet's new pod has the name of its old one.
        (!about.uid || about.uid === object.metadata.uid),
    )
    .map(event => ({
      reason: event.reason ?? '',
      message: event.message ?? '',
      count: event.series?.count ?? event.count ?? 1,
      lastSeen:
        event.series?.lastObservedTime ??
        event.lastTimestamp ??
        event.eventTime ??
        event.metadata.creationTimestamp,
    }));
  return orderBy(events, event => Date.parse(event.lastSeen), 'desc');
}

export function recentWarningsOf(observed: Observed): WarningEvent[] {
  return warningsOf(observed).filter(
    ({ lastSeen }) => !observed.seenBy.hasLasted(lastSeen, RECENT_MINUTES),
  );
}

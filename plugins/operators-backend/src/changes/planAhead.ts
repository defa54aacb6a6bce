import {
  Plan,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { MAX_AGE_MS } from '@operator-onboarding/backstage-plugin-operators-io';
import { noop } from 'lodash';
import { PreparedChange } from './prepareChange';

/**
 * Starts to plan on the last known commit, so that the clusters answer while
 * the head is read. Returns a function that gives the plan for that head.
 */
export function planAhead(
  change: PreparedChange,
): (head: Snapshot) => Promise<Plan> {
  const last = change.repository.snapshot;
  const overtaken = new AbortController();
  const early = change.plan(last, overtaken.signal);
  early.catch(noop);
  const lapsesAt = Date.now() + MAX_AGE_MS.publish;
  return async head => {
    if (
      !overtaken.signal.aborted &&
      Date.now() < lapsesAt &&
      (head === last || head.changedSince(last).length === 0)
    ) {
      return { ...(await early), commit: head.commit };
    }
    // The reads of the early plan go on and serve this one, but it plans no further round.
    overtaken.abort();
    return change.plan(head);
  };
}

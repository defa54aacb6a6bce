import { KINDS } from '../../base/kinds';
import { listOf } from '../../status/conditions';
import { Observed, Observer } from '../../status/Observer';

/** Evicted pods linger beside their replacements, and a Job's pod is meant to end. */
function speaksForItsOwner({ object, verdict }: Observed): boolean {
  const owners = listOf(object?.metadata.ownerReferences).map(
    ({ kind }) => kind,
  );
  const ended = ['Failed', 'Succeeded'].includes(object?.status?.phase);
  if (owners.includes('Job')) {
    return !ended && verdict === 'degraded';
  }
  return !(ended && owners.includes('ReplicaSet'));
}

export function tracePods(
  observer: Observer,
  namespace: string | undefined,
  labels: Record<string, string>,
): Observed[] {
  return observer
    .observeAll(KINDS.pod, { namespace, labels })
    .filter(speaksForItsOwner);
}

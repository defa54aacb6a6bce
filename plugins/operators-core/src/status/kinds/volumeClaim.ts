import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { parseQuantity } from '../../base/quantity';
import { findCondition, lastWritten, wordsOf } from '../conditions';
import { degraded, healthy, Judgement, progressing } from '../judgement';

/** A claim stays Bound while a change to it waits or fails. */
function unfinishedChange(claim: KubernetesObject): Judgement | undefined {
  const { capacity, allocatedResourceStatuses, modifyVolumeStatus } =
    claim.status;
  const wanted = claim.spec?.resources?.requests?.storage;
  const sizes = `It asks for ${wanted}, and has ${capacity?.storage}.`;
  const cause = 'volume-not-resized';
  const error =
    findCondition(claim, 'ControllerResizeError', 'True') ??
    findCondition(claim, 'NodeResizeError', 'True');
  const state = allocatedResourceStatuses?.storage ?? '';
  if (error || /Infeasible|Failed/.test(state)) {
    const reason = `${sizes} ${error ? wordsOf(error) : `${state}.`}`;
    return degraded(reason, { cause, since: error?.since });
  }
  const unmodified = findCondition(claim, 'ModifyVolumeError', 'True');
  if (unmodified || modifyVolumeStatus?.status === 'Infeasible') {
    return degraded(
      unmodified?.message ?? 'Its volume attributes class cannot be applied.',
      { cause: 'change-not-applied', since: unmodified?.since },
    );
  }
  const [asked, got] = [wanted, capacity?.storage].map(
    size => parseQuantity(size ?? '') ?? NaN,
  );
  const pending = findCondition(claim, 'FileSystemResizePending', 'True');
  return asked > got
    ? progressing(pending ? `${sizes} ${wordsOf(pending)}` : sizes, {
        cause,
        since: lastWritten(claim, 'spec'),
      })
    : undefined;
}

export function judgeVolumeClaim(claim: KubernetesObject): Judgement {
  const { phase = 'Pending', capacity } = claim.status ?? {};
  if (phase === 'Bound') {
    return (
      unfinishedChange(claim) ??
      healthy(`It is bound${capacity ? ` to ${capacity.storage}` : ''}.`)
    );
  }
  return (phase === 'Lost' ? degraded : progressing)(`It is ${phase}.`, {
    cause: 'volume-not-bound',
    since: claim.metadata?.creationTimestamp,
  });
}

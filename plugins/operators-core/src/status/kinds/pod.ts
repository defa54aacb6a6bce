import {
  Cause,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { findCondition, listOf, textOf, wordsOf } from '../conditions';
import { degraded, healthy, Judgement, progressing } from '../judgement';

const IMAGE_REASON = /^(ErrImage|ImagePull|InvalidImageName|ImageInspect)/;
const FAILING_REASON = /^Err|Error$|BackOff$/;
const WAITS_FOR_VOLUME = /unbound .*PersistentVolumeClaims/;

function waitingCause(reason: string, message: string): Cause | undefined {
  if (IMAGE_REASON.test(reason)) {
    return 'image-pull';
  }
  return /secret .* not found/i.test(message)
    ? 'secret-not-mounted'
    : undefined;
}

function containerFault(container: any, restarts: boolean) {
  const { name, ready, state, lastState, restartCount = 0 } = container;
  const { reason = '', message = '' } = state?.waiting ?? {};
  const ended = state?.terminated ?? lastState?.terminated;
  const waits = `${reason}${message && `: ${message}`}`;
  if (ready || state?.terminated?.exitCode === 0) {
    return undefined;
  }
  if (
    reason !== 'CrashLoopBackOff' &&
    (IMAGE_REASON.test(reason) || FAILING_REASON.test(reason))
  ) {
    return degraded(waits, { cause: waitingCause(reason, message) });
  }
  if (!restarts || !(ended || reason === 'CrashLoopBackOff')) {
    return undefined;
  }
  const end =
    ended &&
    `Container ${name} ended with ${ended.reason ?? 'an error'} (exit code ${ended.exitCode}) and has restarted ${restartCount} times.`;
  return degraded(
    [end, textOf(ended?.message), waits].filter(Boolean).join(' '),
    {
      cause: ended?.reason === 'OOMKilled' ? 'out-of-memory' : 'crash-loop',
    },
  );
}

function schedulingFault(pod: KubernetesObject): Judgement | undefined {
  const refused = findCondition(pod, 'PodScheduled', 'False');
  if (refused?.reason !== 'Unschedulable') {
    return undefined;
  }
  const { since } = refused;
  const reason = wordsOf(refused);
  // Every new pod waits a moment for its volume, and the claim tells why.
  return WAITS_FOR_VOLUME.test(reason)
    ? progressing(reason, { since, symptom: true })
    : degraded(reason, { cause: 'unschedulable', since });
}

export function judgePod(pod: KubernetesObject): Judgement {
  const { phase = 'Pending', message, ...status } = pod.status ?? {};
  const ready = findCondition(pod, 'Ready');
  const since = ready?.since ?? pod.metadata?.creationTimestamp;
  const restarts = (pod.spec?.restartPolicy ?? 'Always') === 'Always';
  if (phase === 'Succeeded') {
    return healthy('It has completed.', { since });
  }
  if (phase === 'Failed') {
    return degraded(textOf(message) ?? 'Its phase is Failed.', { since });
  }
  const fault = [
    ...listOf(status.initContainerStatuses),
    ...listOf(status.containerStatuses),
  ]
    .map(container => containerFault(container, restarts))
    .find(Boolean);
  if (fault) {
    return { ...fault, since };
  }
  if (phase !== 'Running') {
    return schedulingFault(pod) ?? progressing(`It is ${phase}.`, { since });
  }
  if (!restarts) {
    return progressing('It is running to completion.', { since });
  }
  return ready?.status === 'True'
    ? healthy('It is running and ready.', { since })
    : progressing(ready ? wordsOf(ready) : 'It is not ready.', { since });
}

import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  conditionsOf,
  hasStatus,
  listOf,
  noStatusYet,
  textOf,
  wordsOf,
} from '../conditions';
import {
  degraded,
  healthy,
  Judgement,
  progressing,
  suspended,
  unknown,
} from '../judgement';

function errorCondition(application: KubernetesObject): Judgement | undefined {
  // An Application's conditions have no status: to be listed is to be true.
  const error = conditionsOf(application.status).find(({ type }) =>
    type.endsWith('Error'),
  );
  const unfetched = error?.type === 'ComparisonError';
  return (
    error &&
    degraded(wordsOf(error), {
      cause: unfetched ? 'source-not-fetched' : 'sync-failed',
      since: error.since,
    })
  );
}

/**
 * Whether a failed sync no longer matters, because Git has moved on and the
 * Application is Synced. A failed hook still does: hooks are not compared.
 */
function wasReverted({ sync, operationState }: any): boolean {
  const { syncResult, operation } = operationState;
  const revisionOf = (part: any) => String(part?.revision ?? part?.revisions);
  const hookFailed = listOf(syncResult?.resources).some(
    ({ hookType, hookPhase }) =>
      hookType && ['Failed', 'Error'].includes(hookPhase),
  );
  const tried = syncResult ?? operation?.sync;
  return !hookFailed && !!tried && revisionOf(tried) !== revisionOf(sync);
}

function syncState({ spec, status }: KubernetesObject): Judgement | undefined {
  const { phase, message, startedAt, finishedAt } = status.operationState ?? {};
  if (phase === 'Running' || phase === 'Terminating') {
    const reason = textOf(message) ?? 'A sync is running.';
    // With unlimited retries, a sync that keeps failing never leaves `Running`.
    return status.operationState.retryCount >= 5
      ? degraded(reason, { cause: 'sync-failed', since: startedAt })
      : progressing(reason, { since: startedAt, symptom: true });
  }
  const failed = phase === 'Failed' || phase === 'Error';
  if (status.sync?.status === 'Synced' && (!failed || wasReverted(status))) {
    return undefined;
  }
  if (failed) {
    const reason = textOf(message) ?? 'The last sync failed.';
    return degraded(reason, { cause: 'sync-failed', since: finishedAt });
  }
  if (status.sync?.status !== 'OutOfSync') {
    return unknown('Argo CD has not compared it with Git.');
  }
  const differing = listOf(status.resources)
    .filter(resource => resource.status === 'OutOfSync')
    .map(({ kind, name }) => `${kind} ${name}`);
  const { automated } = spec?.syncPolicy ?? {};
  const syncsItself = automated && automated.enabled !== false;
  return (syncsItself ? progressing : degraded)(
    `OutOfSync${differing.length ? `: ${differing.join(', ')}` : ''}.`,
    { cause: 'out-of-sync', since: finishedAt },
  );
}

function resourceHealth({ status }: KubernetesObject): Judgement {
  const { status: health, message, lastTransitionTime } = status.health ?? {};
  const reason = textOf(message) ?? `Synced and ${health ?? 'Unknown'}.`;
  const since = lastTransitionTime;
  const verdicts: Record<string, Judgement> = {
    Healthy: healthy(reason, { since }),
    Progressing: progressing(reason, { since, symptom: true }),
    Missing: progressing(reason, { since, symptom: true }),
    Suspended: suspended(reason, { since, symptom: true }),
    Degraded: degraded(reason, {
      cause: 'health-check-failed',
      since,
      symptom: true,
    }),
  };
  return verdicts[health] ?? unknown(reason);
}

export function judgeApplication(application: KubernetesObject): Judgement {
  const skip = 'argocd.argoproj.io/skip-reconcile';
  if (application.metadata?.annotations?.[skip] === 'true') {
    return suspended(`It is annotated with ${skip}.`, { cause: 'suspended' });
  }
  if (!hasStatus(application)) {
    return noStatusYet(application);
  }
  return (
    errorCondition(application) ??
    syncState(application) ??
    resourceHealth(application)
  );
}

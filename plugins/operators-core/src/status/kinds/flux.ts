import {
  Cause,
  groupOf,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { isKind } from '../../base/objects';
import {
  Condition,
  findCondition,
  hasStatus,
  noStatusYet,
  outdated,
  wordsOf,
} from '../conditions';
import {
  degraded,
  healthy,
  Judgement,
  progressing,
  suspended,
} from '../judgement';

const CAUSE_OF_REASON: Record<string, Cause> = {
  HealthCheckFailed: 'health-check-failed',
  ArtifactFailed: 'source-not-fetched',
  SourceNotReady: 'source-not-fetched',
};

/** How Helm says that it gave up waiting for what it had applied. */
const HELM_WAITED = /timed out|timeout|deadline exceeded|stalled resources/i;

function causeOf(object: KubernetesObject, { reason = '' }: Condition): Cause {
  if (groupOf(object.apiVersion) === KINDS.gitRepository.group) {
    return 'source-not-fetched';
  }
  const isRelease = isKind(object, KINDS.helmRelease);
  return (
    CAUSE_OF_REASON[reason] ?? (isRelease ? 'helm-failed' : 'apply-failed')
  );
}

function failure(object: KubernetesObject, ready: Condition): Judgement {
  const { since } = ready;
  if (ready.reason === 'DependencyNotReady') {
    const cause = 'dependency-not-ready';
    return progressing(wordsOf(ready), { cause, since, symptom: true });
  }
  const cause = causeOf(object, ready);
  // After a rollback, `Ready` reports the rollback and `Released` the failure.
  const reason = wordsOf(
    (cause === 'helm-failed' && findCondition(object, 'Released', 'False')) ||
      ready,
  );
  const symptom =
    cause === 'health-check-failed' ||
    (cause === 'helm-failed' && HELM_WAITED.test(reason));
  return degraded(reason, { cause, since, symptom });
}

/** A Flux source, Kustomization or HelmRelease. */
export function judgeFlux(object: KubernetesObject): Judgement {
  if (object.spec?.suspend) {
    return suspended('Its reconciliation is suspended.', {
      cause: 'suspended',
    });
  }
  if (isKind(object, KINDS.helmRepository) && object.spec?.type === 'oci') {
    return healthy('An OCI repository is only an address, with no status.');
  }
  if (!hasStatus(object)) {
    return noStatusYet(object);
  }
  const ready = findCondition(object, 'Ready');
  const failed =
    findCondition(object, 'Ready', 'False') ??
    findCondition(object, 'Stalled', 'True');
  if (failed) {
    return failure(object, failed);
  }
  if (!ready) {
    return noStatusYet(object);
  }
  const { since } = ready;
  return ready.status === 'True'
    ? (outdated(object) ?? healthy(wordsOf(ready), { since }))
    : progressing(wordsOf(ready), { since, symptom: true });
}

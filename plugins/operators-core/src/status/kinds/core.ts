import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty } from 'lodash';
import { findCondition, hasStatus, outdated, wordsOf } from '../conditions';
import {
  degraded,
  healthy,
  Judgement,
  progressing,
  suspended,
} from '../judgement';

function fault(
  object: KubernetesObject,
  type: string,
  status: 'True' | 'False',
): Judgement | undefined {
  const condition = findCondition(object, type, status);
  return condition && degraded(wordsOf(condition), { since: condition.since });
}

function rollout(wanted: number, ready = 0, stale = 0): Judgement {
  if (ready < wanted) {
    return progressing(`${ready} of ${wanted} replicas are ready.`, {
      symptom: true,
    });
  }
  return stale > 0
    ? progressing(`${stale} old replicas are left.`, { symptom: true })
    : healthy(`${ready} of ${wanted} replicas are ready.`);
}

export function judgeDeployment(deployment: KubernetesObject): Judgement {
  const { paused, replicas: wanted = 1 } = deployment.spec ?? {};
  const {
    replicas = 0,
    updatedReplicas = 0,
    availableReplicas,
  } = deployment.status ?? {};
  if (paused) {
    return suspended('Its rollout is paused.', { cause: 'suspended' });
  }
  const overdue = fault(deployment, 'Progressing', 'False');
  return (
    outdated(deployment) ??
    fault(deployment, 'ReplicaFailure', 'True') ??
    (overdue && { ...overdue, symptom: true }) ?? {
      ...rollout(wanted, availableReplicas, replicas - updatedReplicas),
      since: findCondition(deployment, 'Available')?.since,
    }
  );
}

export function judgeStatefulSet(set: KubernetesObject): Judgement {
  const { replicas = 1, updateStrategy } = set.spec ?? {};
  const { readyReplicas, updatedReplicas = 0, ...status } = set.status ?? {};
  const held = updateStrategy?.rollingUpdate?.partition ?? 0;
  const rolling =
    updateStrategy?.type !== 'OnDelete' &&
    status.currentRevision !== status.updateRevision;
  const stale = rolling ? replicas - held - updatedReplicas : 0;
  return outdated(set) ?? rollout(replicas, readyReplicas, stale);
}

export function judgeDaemonSet(set: KubernetesObject): Judgement {
  const { desiredNumberScheduled: wanted = 1, ...status } = set.status ?? {};
  const rolling = set.spec?.updateStrategy?.type !== 'OnDelete';
  const stale = rolling ? wanted - (status.updatedNumberScheduled ?? 0) : 0;
  return outdated(set) ?? rollout(wanted, status.numberAvailable, stale);
}

export function judgeJob(job: KubernetesObject): Judgement {
  if (findCondition(job, 'Complete', 'True')) {
    return healthy('It has completed.');
  }
  return (
    fault(job, 'Failed', 'True') ??
    (job.spec?.suspend
      ? suspended('It is suspended.', { cause: 'suspended' })
      : progressing('It has not completed yet.'))
  );
}

export function judgeCronJob({ spec, status }: KubernetesObject): Judgement {
  const { active, lastScheduleTime, lastSuccessfulTime = '' } = status ?? {};
  if (spec?.suspend) {
    return suspended('It is suspended.', { cause: 'suspended' });
  }
  return isEmpty(active) && lastSuccessfulTime < lastScheduleTime
    ? degraded('Its last run did not succeed.', { since: lastScheduleTime })
    : healthy('No run has failed since its last success.');
}

export function judgeLoadBalanced({ status }: KubernetesObject): Judgement {
  return isEmpty(status?.loadBalancer?.ingress)
    ? progressing('Its load balancer has no address yet.')
    : healthy('Its load balancer has an address.');
}

export function judgeService(service: KubernetesObject): Judgement {
  return service.spec?.type === 'LoadBalancer'
    ? judgeLoadBalanced(service)
    : healthy('It exists, and needs no load balancer.');
}

export function judgeCrd(crd: KubernetesObject): Judgement {
  const established = findCondition(crd, 'Established');
  if (findCondition(crd, 'Terminating', 'True')) {
    return progressing('It is being deleted.');
  }
  if (!hasStatus(crd) || !established || established.reason === 'Installing') {
    return progressing('It is not established yet.');
  }
  return (
    fault(crd, 'NamesAccepted', 'False') ??
    fault(crd, 'NonStructuralSchema', 'True') ??
    fault(crd, 'Established', 'False') ??
    healthy('It is established.')
  );
}

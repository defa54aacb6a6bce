import { Cause } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { Observed } from '../../status/Observer';
import { recentWarningsOf } from './warnings';

/** An admission plugin says "is forbidden" too, which no role would mend. */
const RBAC_DENIAL =
  /cannot \w+ resource|is forbidden(?!: (exceeded quota|failed quota|violates PodSecurity|unable to create new content))/;

const SECRET_NOT_MOUNTED = /MountVolume.* secret .* not found/s;

/** How long each kind of waiting is normal, in minutes. After that, it is a fault. */
const PATIENCE: Partial<Record<Cause, number>> = {
  'volume-not-bound': 2,
  'not-picked-up': 5,
  'too-few-members': 15,
  'status-outdated': 30,
  'volume-not-resized': 30,
};
const POD_PATIENCE = 10;

export function withRbacWarning(observed: Observed): Observed {
  const denial = recentWarningsOf(observed).find(({ message }) =>
    RBAC_DENIAL.test(message),
  );
  return denial && observed.cause !== 'rbac-forbidden'
    ? {
        ...observed,
        verdict: 'degraded',
        cause: 'rbac-forbidden',
        reason: denial.message,
        since:
          observed.verdict === 'healthy' ? denial.lastSeen : observed.since,
        symptom: false,
      }
    : observed;
}

/** Much that goes wrong is told only in events, such as why a claim is Pending. */
export function withWarnings(observed: Observed): Observed {
  if (observed.verdict !== 'degraded' && observed.verdict !== 'progressing') {
    return observed;
  }
  const warnings = recentWarningsOf(observed);
  const unmounted = warnings.find(({ message }) =>
    SECRET_NOT_MOUNTED.test(message),
  );
  if (unmounted && observed.object?.status?.phase === 'Pending') {
    const cause = 'secret-not-mounted';
    return {
      ...observed,
      verdict: 'degraded',
      cause,
      reason: unmounted.message,
    };
  }
  const [latest] = warnings;
  if (latest && observed.cause === 'volume-not-bound') {
    return { ...observed, verdict: 'degraded', reason: latest.message };
  }
  const unresized = warnings.find(({ reason }) => /ResizeFailed$/.test(reason));
  if (unresized && observed.cause === 'volume-not-resized') {
    return { ...observed, verdict: 'degraded', reason: unresized.message };
  }
  // One word, such as `CreateFailed`, does not say why.
  const terse = observed.verdict === 'degraded' && !/\s/.test(observed.reason);
  return withRbacWarning(
    latest && terse
      ? { ...observed, reason: `${observed.reason}: ${latest.message}` }
      : observed,
  );
}

/** Applies what one object's status cannot tell: what its words mean, and how long is too long. */
export function refine(observed: Observed): Observed {
  const { verdict, cause, reason, since, ref, seenBy, object } = observed;
  if (!object || (verdict !== 'degraded' && verdict !== 'progressing')) {
    return observed;
  }
  if (RBAC_DENIAL.test(reason)) {
    const denied = { verdict: 'degraded', cause: 'rbac-forbidden' } as const;
    return { ...observed, ...denied, symptom: false };
  }
  const patience = sameKind(ref, KINDS.pod)
    ? POD_PATIENCE
    : cause && PATIENCE[cause];
  return patience && seenBy.hasLasted(since, patience)
    ? { ...observed, verdict: 'degraded' }
    : observed;
}

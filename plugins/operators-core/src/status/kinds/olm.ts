import {
  Cause,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  findCondition,
  hasStatus,
  listOf,
  noStatusYet,
  outdated,
  textOf,
  wordsOf,
} from '../conditions';
import {
  degraded,
  healthy,
  Judgement,
  progressing,
  suspended,
} from '../judgement';

/** A Subscription's conditions that are bad when true, causes before effects. */
const SUBSCRIPTION_FAULTS: [type: string, cause?: Cause][] = [
  ['CatalogSourcesUnhealthy', 'catalog-unhealthy'],
  ['ResolutionFailed', 'resolution-failed'],
  ['BundleUnpackFailed'],
  ['InstallPlanFailed'],
];

export function judgeSubscription(subscription: KubernetesObject): Judgement {
  if (!hasStatus(subscription)) {
    return noStatusYet(subscription);
  }
  for (const [type, cause] of SUBSCRIPTION_FAULTS) {
    const fault = findCondition(subscription, type, 'True');
    if (fault) {
      return degraded(wordsOf(fault), { cause, since: fault.since });
    }
  }
  const { state, installedCSV, currentCSV } = subscription.status;
  if (state === 'AtLatestKnown') {
    return healthy(`${installedCSV ?? 'It'} is the latest in its channel.`);
  }
  const lost = findCondition(subscription, 'InstallPlanMissing', 'True');
  if (lost || state === 'UpgradeFailed') {
    return degraded(lost ? wordsOf(lost) : 'The upgrade failed.');
  }
  const pending = findCondition(subscription, 'InstallPlanPending', 'True');
  if (pending?.reason === 'RequiresApproval' && installedCSV) {
    return healthy(
      `${installedCSV} is installed, and ${currentCSV} waits for approval.`,
    );
  }
  return progressing(
    pending ? wordsOf(pending) : `Its state is ${state ?? 'not set yet'}.`,
    { since: pending?.since, symptom: true },
  );
}

export function judgeInstallPlan(plan: KubernetesObject): Judgement {
  const { phase, message } = plan.status ?? {};
  const names = listOf(plan.spec?.clusterServiceVersionNames).join(', ');
  const since = plan.metadata?.creationTimestamp;
  if (phase === 'Complete') {
    return healthy(`It installed ${names}.`);
  }
  if (phase === 'Failed') {
    const failed = findCondition(plan, 'Installed', 'False');
    return degraded(textOf(message) ?? (failed ? wordsOf(failed) : phase), {
      since: failed?.since,
    });
  }
  return phase === 'RequiresApproval' && !plan.spec?.approved
    ? suspended(`RequiresApproval: ${names}.`, {
        cause: 'approval-required',
        since,
      })
    : progressing(
        textOf(message) ?? `Its phase is ${phase ?? 'not set yet'}.`,
        {
          since,
        },
      );
}

const CAUSE_OF_CSV_REASON: Record<string, Cause> = {
  NoOperatorGroup: 'no-operator-group',
  TooManyOperatorGroups: 'too-many-operator-groups',
};

/** These only say that the operator's Deployment is not available. */
const DEPLOYMENT_REASONS = ['InstallCheckFailed', 'ComponentUnhealthy'];

export function judgeCsv(csv: KubernetesObject): Judgement {
  if (!hasStatus(csv)) {
    return noStatusYet(csv);
  }
  const { phase, reason, message, lastTransitionTime: since } = csv.status;
  const words = textOf(message) ?? `Its phase is ${phase}.`;
  if (phase === 'Succeeded') {
    return healthy(words, { since });
  }
  return phase === 'Failed'
    ? degraded(words, {
        cause: CAUSE_OF_CSV_REASON[reason] ?? 'csv-failed',
        since,
        symptom: DEPLOYMENT_REASONS.includes(reason),
      })
    : progressing(words, { since, symptom: phase === 'Installing' });
}

export function judgeCatalogSource(catalog: KubernetesObject): Judgement {
  const { connectionState, reason, message } = catalog.status ?? {};
  const { lastObservedState: state, lastConnect: since } =
    connectionState ?? {};
  const words =
    textOf(message) ?? `Its connection is ${state ?? 'not made yet'}.`;
  if (state === 'READY') {
    return healthy(words, { since });
  }
  return reason || state === 'TRANSIENT_FAILURE' || state === 'SHUTDOWN'
    ? degraded(words, { cause: 'catalog-unhealthy', since })
    : progressing(words, { since });
}

export function judgeOperatorGroup(group: KubernetesObject): Judgement {
  const rival = findCondition(group, 'MultipleOperatorGroup', 'True');
  if (rival) {
    const cause = 'too-many-operator-groups';
    return degraded(wordsOf(rival), { cause, since: rival.since });
  }
  const targets = listOf(group.status?.namespaces).join(', ');
  return hasStatus(group)
    ? healthy(`It targets ${targets || 'all namespaces'}.`)
    : noStatusYet(group);
}

export function judgeClusterExtension(extension: KubernetesObject): Judgement {
  const work = findCondition(extension, 'Progressing');
  const installed = findCondition(extension, 'Installed');
  if (work?.reason === 'Retrying' || work?.reason === 'Blocked') {
    const unresolved = /no bundles found|resolv|resolution/i.test(
      wordsOf(work),
    );
    return degraded(wordsOf(work), {
      cause: unresolved ? 'resolution-failed' : undefined,
      since: work.since,
    });
  }
  if (!installed) {
    return noStatusYet(extension);
  }
  const { since } = installed;
  if (installed.status === 'True') {
    return (
      outdated(extension, installed.observedGeneration) ??
      healthy(wordsOf(installed), { since })
    );
  }
  const judge = installed.reason === 'Failed' ? degraded : progressing;
  return judge(wordsOf(installed), { since });
}

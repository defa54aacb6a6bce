import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { parseEntityRef } from '@backstage/catalog-model';
import {
  NotificationSendOptions,
  NotificationService,
} from '@backstage/plugin-notifications-node';
import {
  ClusterHealth,
  HealthSummary,
  Verdict,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { HealthService } from '@operator-onboarding/backstage-plugin-operators-node';
import { uniqBy } from 'lodash';
import { createHash } from 'node:crypto';
import { worstFirst } from '../health/summaries';
import {
  NotifiedVerdict,
  NotifiedVerdicts,
  SubjectKey,
} from './NotifiedVerdicts';

/** Any other verdict is no news: an unreachable cluster neither breaks nor mends a workload. */
const NEWS: Partial<Record<Verdict, NotifiedVerdict>> = {
  degraded: 'degraded',
  missing: 'degraded',
  healthy: 'healthy',
};

export interface NotifyOptions {
  health: HealthService;
  notifications: NotificationService;
  notified: NotifiedVerdicts;
  credentials: BackstageCredentials;
  /** Aborted once the round has passed to another replica. */
  signal: AbortSignal;
}

const keyOf = ({ entityRef, cluster }: SubjectKey) => `${entityRef} ${cluster}`;

const subjectOf = ({ subject, cluster }: HealthSummary): SubjectKey => ({
  entityRef: subject.entityRef!,
  cluster,
});

/** The rows of a cluster's answer that may be news. */
function rowsOf({
  operators,
  workloads,
  gitReadAt,
}: ClusterHealth): HealthSummary[] {
  return [...operators, ...workloads].flatMap(row => {
    if (row.diagnosis.verdict !== 'healthy') {
      return row;
    }
    // While the Git host is down, what differs from Git looks healthy.
    if (gitReadAt) {
      return [];
    }
    // What broke on a Nova control plane has no row there once it is placed.
    return row.placedBy ? [row, { ...row, cluster: row.placedBy }] : row;
  });
}

function notificationOf(
  { subject, diagnosis }: HealthSummary,
  key: SubjectKey,
  sequence: number,
): NotificationSendOptions {
  const { entityRef, cluster } = key;
  const { kind, namespace, name } = parseEntityRef(entityRef);
  const recovered = diagnosis.verdict === 'healthy';
  const { headline, message, remedy } = diagnosis;
  return {
    // The notifications plugin takes a Resource to mean its owner.
    recipients: { type: 'entity', entityRef },
    payload: {
      title: `${subject.name} ${recovered ? 'has recovered' : `is ${diagnosis.verdict}`} on ${cluster}`,
      description: [headline, message, remedy].filter(Boolean).join('\n'),
      link: `/catalog/${namespace}/${kind}/${name}`,
      severity: recovered ? 'normal' : 'high',
      topic:
        subject.type === 'operator' ? 'Operator health' : 'Workload health',
      // If a reply is lost, the retry replaces what arrived and adds nothing.
      scope: createHash('sha256')
        .update(`${keyOf(key)} ${sequence}`)
        .digest('hex'),
    },
  };
}

/** Tells owners what has changed. One failure stops no other, and all are thrown at the end. */
export async function notifyOwners(options: NotifyOptions): Promise<void> {
  const { health, notifications, notified, credentials, signal } = options;
  const degraded = new Set((await notified.degraded()).map(keyOf));
  const { clusters } = await health.fleet({ credentials });
  const errors: unknown[] = [];
  const collect = (error: unknown) => void errors.push(error);
  const answers = await Promise.all(
    clusters.map(({ name }) =>
      health.cluster({ cluster: name }, { credentials }).catch(collect),
    ),
  );
  // A cluster may install an operator twice, and the worse install decides.
  const rows = uniqBy(
    worstFirst(answers.flatMap(answer => (answer ? rowsOf(answer) : []))),
    row => keyOf(subjectOf(row)),
  );
  for (const row of rows) {
    signal.throwIfAborted();
    const key = subjectOf(row);
    const news = NEWS[row.diagnosis.verdict];
    if (news && (news === 'degraded') !== degraded.has(keyOf(key))) {
      await notified
        .change(key, news, sequence =>
          notifications.send(notificationOf(row, key, sequence)),
        )
        .catch(collect);
    }
  }
  if (errors.length > 0) {
    throw new AggregateError(
      errors,
      [...new Set(errors.map(String))].join('; '),
    );
  }
}

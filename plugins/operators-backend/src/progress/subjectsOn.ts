import {
  ClusterTokens,
  operatorEntityRef,
  parseObjectRef,
  Presence,
  SubjectProgress,
  workloadEntityRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Observer,
  protectionOf,
  Subject,
  TraceSubject,
  workloadNamed,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { compact } from 'lodash';
import { FleetCluster } from '../fleet/Fleet';
import { ChainReader } from '../health/ChainReader';
import { destinationOf } from '../health/Destination';
import { summaryOf } from '../health/summaries';

/** The subject as the head of its repository has it. */
export function declaredOn({ inventory }: FleetCluster, subject: Subject) {
  return subject.type === 'operator'
    ? inventory.operators.find(
        ({ name, namespace }) =>
          name === subject.name &&
          (subject.namespace ?? namespace) === namespace,
      )
    : workloadNamed(inventory, subject.name);
}

function traceOf(
  cluster: FleetCluster,
  subject: Subject,
): TraceSubject | undefined {
  const found = declaredOn(cluster, subject);
  return (
    found &&
    ('ref' in found
      ? { type: 'workload', ref: found.ref, workload: found }
      : { type: 'operator', operator: found })
  );
}

/** What the cluster still has of a subject that left Git. An operator has no one object that would tell. */
function presenceOf(
  observer: Observer,
  { cluster }: FleetCluster,
  { type, name }: Subject,
): Presence {
  const ref = type === 'workload' && parseObjectRef(name);
  if (!ref) {
    return 'unread';
  }
  const { object, failure } = observer.observe(ref);
  if (!object) {
    return failure ? 'unread' : 'gone';
  }
  const isProtected = protectionOf(object, cluster.engine) !== 'none';
  return isProtected && !object.metadata.deletionTimestamp ? 'kept' : 'leaving';
}

/** Where some subjects stand on one cluster. Without `chains`, only Git is asked. */
export async function subjectsOn(
  cluster: FleetCluster,
  subjects: Subject[],
  {
    chains,
    ...access
  }: { chains?: ChainReader; clusterTokens?: ClusterTokens },
): Promise<SubjectProgress[]> {
  const traces = subjects.map(subject => traceOf(cluster, subject));
  const live = await chains?.read({
    destination: destinationOf(cluster),
    access,
    find: observer => ({
      subjects: compact(traces),
      presences: subjects.map((subject, index) =>
        traces[index] ? undefined : presenceOf(observer, cluster, subject),
      ),
    }),
  });
  return subjects.flatMap((subject, index): SubjectProgress[] => {
    const trace = traces[index];
    const ref = subject.type === 'workload' && parseObjectRef(subject.name);
    const row = { name: ref ? ref.name : subject.name, cluster: cluster.name };
    if (!trace) {
      return [{ ...row, presence: live?.found.presences[index] ?? 'unread' }];
    }
    const declared: SubjectProgress = {
      ...row,
      presence: 'declared',
      entityRef: ref ? workloadEntityRef(ref) : operatorEntityRef(row.name),
    };
    // Nova may run it on several clusters.
    const own = live?.chains.filter(one => one.subject === trace);
    return own?.length
      ? own.map(({ chain }) => ({
          ...declared,
          cluster: chain.cluster,
          health: summaryOf(chain),
        }))
      : [declared];
  });
}

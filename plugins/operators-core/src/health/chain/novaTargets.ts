import { isUndefined, omitBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { versionOfObject } from '../../base/objects';
import { NovaWorkloadCluster } from '../../base/settings';
import { isInGit } from '../../inventory/operators';
import { METHODS } from '../../methods/methods';
import { certainClusters } from '../../plan/nova/placement';
import { progressing } from '../../status/judgement';
import { Observer } from '../../status/Observer';
import { refTo } from '../../status/ownership';
import { Trace, TraceSubject } from './types';

const TARGET_LABEL = 'nova.elotl.co/target-cluster';

/** The object that Nova labels with its choice, on the control plane. */
function scheduledObject(control: Observer, subject: TraceSubject) {
  if (subject.type === 'workload') {
    const version =
      subject.workload && versionOfObject(subject.workload.primary.object);
    return control.observe(subject.ref, version).object;
  }
  if (!isInGit(subject.operator)) {
    return undefined;
  }
  const { installer, namespace, deployments, method } = subject.operator;
  const ref =
    METHODS[method].scheduledAs === 'installer'
      ? installer
      : deployments[0] && refTo(KINDS.deployment, namespace, deployments[0]);
  return ref ? control.observe(ref).object : undefined;
}

/** The workload clusters where a Nova control plane has put a subject. */
export function novaTargets(
  control: Observer,
  subject: TraceSubject,
  clusters: NovaWorkloadCluster[],
): NovaWorkloadCluster[] {
  const scheduled = scheduledObject(control, subject);
  const placed =
    subject.type === 'workload' ? subject.workload : subject.operator;
  const policy = placed && 'policy' in placed ? placed.policy : undefined;
  const certain = policy ? certainClusters(policy, clusters) : [];
  const name = scheduled?.metadata.labels?.[TARGET_LABEL];
  // What the label holds for a duplicated object is not documented.
  if (scheduled && (certain.length > 1 || !name)) {
    return policy?.spec?.spreadConstraints ? certain : [];
  }
  return name
    ? [clusters.find(cluster => cluster.name === name) ?? { name }]
    : [];
}

/** A control plane runs nothing, so what it holds and has not placed is only waiting. */
export function unplaced(trace: Trace, subject: TraceSubject): Trace {
  const { source, install, delivery } = trace.links;
  const primary = trace.primary.object
    ? {
        ...trace.primary,
        ...progressing('Nova has not placed it on a workload cluster.', {
          cause: 'not-placed',
          since: trace.primary.object.metadata.creationTimestamp,
          symptom: false,
        }),
      }
    : trace.primary;
  const role = subject.type === 'workload' ? 'resources' : 'operator';
  const links = { source, install, delivery, [role]: [primary] };
  return { ...trace, primary, links: omitBy(links, isUndefined) };
}

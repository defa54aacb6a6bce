import {
  Chain,
  ChainSubject,
  operatorEntityRef,
  stringifyObjectRef,
  workloadEntityRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  describeTrace,
  GitState,
  isInGit,
  novaTargets,
  Observer,
  Trace,
  TraceSubject,
  traceSubject,
  unplaced,
  versionOfDeployment,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { Destination } from './Destination';
import { Clusters } from './reads/traceClusters';

export interface TracedChain {
  subject: TraceSubject;
  trace: Trace;
  chain: Chain;
}

/** An operator's name, or a workload's `Kind.group/namespace/name`. */
export const idOf = (subject: TraceSubject): string =>
  subject.type === 'operator'
    ? subject.operator.name
    : stringifyObjectRef(subject.ref);

/** As `idOf`, but it tells apart two installs of one operator on a cluster. */
export const instanceOf = (subject: TraceSubject): string =>
  subject.type === 'operator'
    ? `${subject.operator.namespace}/${idOf(subject)}`
    : idOf(subject);

function describeSubject(
  subject: TraceSubject,
  { rules }: Observer,
): ChainSubject {
  if (subject.type === 'operator') {
    const { name } = subject.operator;
    return {
      type: 'operator',
      name,
      entityRef: operatorEntityRef(name),
      ...(!isInGit(subject.operator) && { outsideGit: true }),
    };
  }
  const { ref, workload } = subject;
  return {
    type: 'workload',
    name: ref.name,
    ref,
    operator:
      (workload?.operatorAssumed ? undefined : workload?.operator?.name) ??
      workload?.outsideOperator?.name ??
      rules.recipes.kind(ref)?.recipe.name,
    entityRef: workload && workloadEntityRef(ref),
    ...(rules.recipes.kind(ref)?.kind.connect && { connectable: true }),
  };
}

function versionsOf(
  subject: TraceSubject,
  { links }: Trace,
): Pick<Chain, 'runningVersion' | 'gitVersion'> {
  if (subject.type !== 'operator') {
    return {};
  }
  const { operator } = subject;
  const deployment = links.operator?.[0].object;
  return {
    runningVersion: deployment && versionOfDeployment(deployment),
    gitVersion: isInGit(operator) ? operator.version : undefined,
  };
}

/** A subject's chain on a cluster or, under Nova, on each cluster that it was placed on. */
export function chainsOf(
  clusters: Clusters,
  destination: Destination,
  subject: TraceSubject,
  git: GitState,
): TracedChain[] {
  const control = clusters.observerOf(destination.kubernetesCluster);
  const { inventory, repository, cluster } = destination.git ?? {};
  const context = {
    control,
    inventory,
    git,
    commit: repository?.snapshot.commit,
  };
  const described = describeSubject(subject, control);
  const chainOn = (
    {
      name,
      kubernetesCluster = name,
    }: { name: string; kubernetesCluster?: string },
    trace: Trace,
    placedBy?: string,
  ): TracedChain => ({
    subject,
    trace,
    chain: {
      subject: described,
      cluster: name,
      kubernetesCluster,
      placedBy,
      observedAt: clusters.observedAt(kubernetesCluster),
      stale: false,
      ...versionsOf(subject, trace),
      ...describeTrace(described.name, trace),
    },
  });

  const nova = cluster?.settings.nova;
  const targets = nova
    ? novaTargets(control, subject, nova.workloadClusters)
    : [];
  if (targets.length === 0) {
    const trace = traceSubject({ ...context, target: control }, subject);
    return [chainOn(destination, nova ? unplaced(trace, subject) : trace)];
  }
  return targets.map(placed => {
    const target = clusters.observerOf(placed.kubernetesCluster ?? placed.name);
    return chainOn(
      placed,
      traceSubject({ ...context, target }, subject),
      destination.name,
    );
  });
}

import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { selectorOf } from '../../base/labelSelector';
import { sameKind, versionOfObject } from '../../base/objects';
import { Workload } from '../../inventory/types';
import { operatorFor } from '../../inventory/watch';
import { DeployedObject } from '../../repository/types';
import { missing, unknown } from '../../status/judgement';
import { mayBeCustom } from '../../status/Live';
import { Observed, Observer } from '../../status/Observer';
import { ownerOf, refTo } from '../../status/ownership';
import { awaited, traceUnit } from '../../status/traceUnit';
import { withEvidence } from './evidence';
import { locateOperator } from './locateOperator';
import { withWarnings } from './refine';
import { traceCrd } from './traceCrd';
import { traceOperator } from './traceOperator';
import { tracePods } from './tracePods';
import { Links, Trace, TraceContext } from './types';

function traceRunning(primary: Observed): Links {
  const { ref, object, seenBy: observer, verdict } = primary;
  const { namespace } = ref;
  const { pods: podLabels, volumes: labels } = object
    ? observer.rules.selectorsOf(object)
    : {};
  const pods = podLabels ? tracePods(observer, namespace, podLabels) : [];
  if (podLabels && pods.length === 0 && verdict !== 'suspended') {
    const none = missing(`No pod has the labels ${selectorOf(podLabels)}.`, {
      cause: 'no-pods',
    });
    pods.push(observer.note(refTo(KINDS.pod, namespace, ''), none));
  }
  const volumes = labels
    ? observer.observeAll(KINDS.volumeClaim, { namespace, labels })
    : [];
  return { pods: pods.map(withWarnings), volumes: volumes.map(withWarnings) };
}

/** The custom resources of a workload. Secrets, RBAC and the like tell nothing. */
function resourcesOf(
  { rules }: Observer,
  workload: Workload,
): DeployedObject[] {
  const members = workload.members.filter(
    ({ ref }) =>
      rules.recipes.kind(ref) ||
      ref.group === workload.ref.group ||
      sameKind(ref, KINDS.externalSecret),
  );
  return [workload.primary, ...members];
}

function traceDeclared(context: TraceContext, workload: Workload): Links {
  const { control: observer, target, commit } = context;
  const parts = resourcesOf(target, workload).map(deployed => {
    const trace = traceUnit({ observer, commit }, deployed.unit);
    const version = versionOfObject(deployed.object);
    const live = withEvidence(target.observe(deployed.ref, version));
    return {
      ...trace,
      resource: withWarnings(awaited(live, trace.unit, commit)),
      crd: traceCrd(target, deployed.ref, version),
    };
  });
  return {
    source: parts.flatMap(part => part.sources),
    crds: parts.map(part => part.crd),
    delivery: parts.flatMap(part => part.units),
    resources: parts.map(part => part.resource),
  };
}

/** The links of a resource that Git does not declare. */
function traceUndeclared(
  { target: observer }: TraceContext,
  ref: ObjectRef,
): Links {
  const resource = withWarnings(withEvidence(observer.observe(ref)));
  const owner = resource.object && ownerOf(observer, resource.object);
  const trace = owner && traceUnit({ observer }, { ref: owner });
  return {
    source: trace?.sources,
    crds: mayBeCustom(ref) ? [traceCrd(observer, ref)] : [],
    delivery: trace?.units,
    resources: [resource],
  };
}

function traceItsOperator(
  context: TraceContext,
  primary: Observed,
  workload?: Workload,
): Links {
  const { target, inventory } = context;
  const { ref } = primary;
  const recipe = target.rules.recipes.kind(ref)?.recipe;
  const operator =
    // The health of an operator that is only assumed is no evidence for the workload's.
    (workload?.operatorAssumed ? undefined : workload?.operator) ??
    operatorFor(inventory?.operators ?? [], recipe?.name, ref.namespace) ??
    (workload || primary.object ? locateOperator(target, ref) : undefined) ??
    workload?.outsideOperator;
  if (operator) {
    return traceOperator(context, operator);
  }
  if (!recipe || !primary.object) {
    return {};
  }
  const lost = unknown(
    `Neither Git nor the cluster shows where ${recipe.title} runs.`,
    { cause: 'not-found' },
  );
  const deployment = refTo(KINDS.deployment, undefined, recipe.deployments[0]);
  return { operator: [target.note(deployment, lost)] };
}

export function traceWorkload(
  context: TraceContext,
  ref: ObjectRef,
  workload?: Workload,
): Trace {
  const own = workload
    ? traceDeclared(context, workload)
    : traceUndeclared(context, ref);
  const primary = own.resources![0];
  const operator = traceItsOperator(context, primary, workload);
  return {
    primary,
    links: {
      ...operator,
      ...own,
      ...traceRunning(primary),
      source: [...(own.source ?? []), ...(operator.source ?? [])],
    },
  };
}

import {
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { degraded } from '../../status/judgement';
import { valuesOf } from '../../status/Live';
import { Observed } from '../../status/Observer';
import { refTo } from '../../status/ownership';
import { awaited } from '../../status/traceUnit';
import { Installer } from '../Installer';

const OLM_LABEL = /^operators\.coreos\.com\/(?<name>.+)\.(?<namespace>[^.]+)$/;

/** OLM copies a ClusterServiceVersion into each namespace that its operator serves. */
function isCopy({ metadata, status }: KubernetesObject): boolean {
  const home = metadata.annotations?.['olm.operatorNamespace'];
  return (
    metadata.labels?.['olm.copiedFrom'] !== undefined ||
    status?.reason === 'Copied' ||
    (home !== undefined && home !== metadata.namespace)
  );
}

function traceGroups({ ref: { namespace }, seenBy, object }: Observed) {
  const groups = seenBy.observeAll(KINDS.operatorGroup, { namespace });
  if (groups.length === 1 || !object) {
    return groups;
  }
  const names = groups.map(({ ref }) => ref.name).join(', ');
  const fault = groups.length
    ? degraded(`Namespace ${namespace} has the OperatorGroups ${names}.`, {
        cause: 'too-many-operator-groups',
      })
    : degraded(`Namespace ${namespace} has no OperatorGroup.`, {
        cause: 'no-operator-group',
        since: object.metadata.creationTimestamp,
      });
  return [seenBy.note(refTo(KINDS.operatorGroup, namespace, ''), fault)];
}

function tracePlan({ ref, seenBy, object }: Observed): Observed[] {
  const { installPlanRef, installedCSV } = object?.status ?? {};
  if (!installPlanRef?.name) {
    return [];
  }
  const plan = seenBy.observe(
    refTo(KINDS.installPlan, ref.namespace, installPlanRef.name),
  );
  // OLM collects old plans, and the Subscription says when it misses one.
  if (plan.verdict === 'missing') {
    return [];
  }
  // To hold an upgrade back is what manual approval is for.
  const held = plan.cause === 'approval-required' && installedCSV;
  return [held ? { ...plan, verdict: 'healthy' } : plan];
}

function traceCsv({ ref, seenBy, object }: Observed): Observed[] {
  const name = object?.status?.installedCSV;
  if (!name) {
    return [];
  }
  const csv = seenBy.observe(refTo(KINDS.csv, ref.namespace, name));
  return [
    csv.object && isCopy(csv.object)
      ? seenBy.unanswered(csv.ref, { status: 'absent' })
      : csv,
  ];
}

function traceCatalog({ seenBy, object }: Observed): Observed[] {
  if (!object?.spec?.source) {
    return [];
  }
  const { source, sourceNamespace } = object.spec;
  const catalog = seenBy.observe(
    refTo(KINDS.catalogSource, sourceNamespace, source),
  );
  return [
    catalog.verdict === 'missing'
      ? { ...catalog, cause: 'catalog-unhealthy' }
      : catalog,
  ];
}

export const subscriptionInstaller: Installer = {
  kind: KINDS.subscription,

  // A Subscription says `AtLatestKnown` whatever became of its ClusterServiceVersion.
  trace({ target, commit }, known, unit) {
    const installer = awaited(target.observe(known.installer), unit, commit);
    return {
      installer,
      sources: traceCatalog(installer),
      install: [
        ...traceGroups(installer),
        installer,
        ...tracePlan(installer),
        ...traceCsv(installer),
      ],
    };
  },

  hasInstalled({ object }, { metadata }) {
    const csv = object?.status?.installedCSV;
    return csv !== undefined && metadata.labels?.['olm.owner'] === csv;
  },

  behind(observer, { metadata }) {
    const labels = metadata.labels ?? {};
    const marked = Object.keys(labels)
      .map(key => OLM_LABEL.exec(key)?.groups)
      .find(Boolean);
    const namespace = labels['olm.owner.namespace'] ?? marked?.namespace;
    const found =
      namespace &&
      valuesOf(observer.select(KINDS.subscription, { namespace })).find(
        ({ spec, status }) =>
          (marked && spec?.name === marked.name) ||
          (status?.installedCSV && status.installedCSV === labels['olm.owner']),
      );
    return found ? refOf(found) : undefined;
  },
};

import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { isOpenShift } from '../../repository/openShift';
import { ClusterView, Method } from '../types';
import { versionIn } from '../versions';
import { olmInstall } from './install';
import { objectsIn, targetsOf } from './operatorGroup';
import { subscriptions } from './recognise';
import { subscriptionInstaller } from './trace';
import { olmUninstall } from './uninstall';
import { CHANGEABLE, upgradeSubscription } from './upgrade';

/** Whether OLM is there with nothing in Git to wait for, as on OpenShift. */
function olmIsGiven({ cluster, facts }: ClusterView): boolean {
  const crd = facts.crd(cluster.name, KINDS.subscription);
  return (
    isOpenShift({ cluster, facts }) ||
    (crd.proven
      ? crd.value !== undefined
      : cluster.objects.some(({ ref }) => sameKind(ref, KINDS.subscription)))
  );
}

export const olm: Method = {
  name: 'olm',
  ...olmInstall,
  prerequisites: (view, isManaged) =>
    isManaged('olm') || !olmIsGiven(view) ? ['olm'] : [],
  scheduledAs: 'installer',
  watchSetBy: 'installer',
  recognisers: [subscriptions],
  runningVersion({ cluster, facts }, { namespace, installer, version }) {
    // A Subscription moves on from the version that it started at.
    const live = facts.object(cluster.name, KINDS.subscription, {
      namespace,
      name: installer!.name,
    });
    return (
      (live.proven ? versionIn(live.value?.status?.installedCSV) : undefined) ??
      version
    );
  },
  targets(view, { namespace }) {
    const [group] = objectsIn(view, KINDS.operatorGroup, namespace).objects;
    return group && targetsOf(group);
  },
  settingsOf(cluster, { installer }) {
    const spec = cluster.find(installer!)?.object.spec;
    return {
      olm: {
        package: spec?.name,
        channel: spec?.channel,
        catalog: spec?.source,
        catalogNamespace: spec?.sourceNamespace,
        startingCSV: spec?.startingCSV,
        approval: spec?.installPlanApproval,
        config: spec?.config,
      },
    };
  },
  form: () => ({
    install: ['namespace', 'olm.package', 'olm.targetNamespaces'],
    settings: [...CHANGEABLE.map(key => `olm.${key}`), 'resources'],
    required: ['olm'],
    usesCatalog: true,
  }),
  installer: subscriptionInstaller,
  upgrade: upgradeSubscription,
  uninstall: olmUninstall,
};

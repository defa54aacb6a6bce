import {
  ANNOTATIONS,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniq } from 'lodash';
import { KINDS } from '../../base/kinds';
import { liveObject } from '../../checks/liveObject';
import { inventoryOf } from '../../inventory/inventoryOf';
import { annotationOf } from '../../methods/recognition';
import { ARGO_NAMESPACE, FLUX_SYSTEM } from '../../repository/namespaces';
import { Cluster } from '../../repository/types';
import { ClusterDraft } from '../ClusterDraft';
import { APP_KINDS, claimsApp, KUBERNETES_ID } from '../findApp';
import { Target } from '../Target';
import { Claimants } from '../types';

const SYSTEM_NAMESPACE = /^(kube-|openshift(-|$))/;

/** Where one of these exists, somebody is using the namespace. */
const SIGNS_OF_USE = [
  KINDS.deployment,
  KINDS.pod,
  KINDS.service,
  KINDS.volumeClaim,
];

/** Whose namespace this is, if it is the cluster's, the engine's or an operator's. */
export function platformUserOf(
  { cluster, inventory, installed, recipes }: Target,
  namespace: string,
): string | undefined {
  if (SYSTEM_NAMESPACE.test(namespace)) {
    return 'the cluster itself';
  }
  const engines = [
    FLUX_SYSTEM,
    ARGO_NAMESPACE,
    cluster.units[0]?.ref.namespace,
  ];
  if (engines.includes(namespace)) {
    return 'the GitOps engine';
  }
  // An operator that is installed later would read what had been put in its namespace.
  const reserving = recipes.all.filter(
    recipe =>
      namespace !== 'default' &&
      [recipe, ...Object.values(recipe.methods)].some(
        each => each.namespace === namespace,
      ),
  );
  const [operator] = [
    ...[
      ...inventory.operators,
      ...inventory.outsideOperators,
      ...installed.values(),
    ].filter(each => each.namespace === namespace),
    ...reserving,
  ];
  return operator && `the operator \`${operator.name}\``;
}

const ownerOf = (object: KubernetesObject) =>
  annotationOf(object, ANNOTATIONS.owner);

/** What Git puts in a namespace, with the charts and sources whose objects it does not show. */
function occupantsInGit(
  cluster: Cluster,
  namespace: string,
): KubernetesObject[] {
  return cluster.objects
    .filter(({ ref, object: { spec } }) => {
      const isOpaque = cluster.unit(ref)?.directory === undefined;
      const destination = spec?.targetNamespace ?? spec?.destination?.namespace;
      return ((isOpaque && destination) || ref.namespace) === namespace;
    })
    .map(({ object }) => object);
}

function claimantsAmong(occupants: KubernetesObject[]): Claimants {
  const owners = uniq(compact(occupants.map(ownerOf)));
  const apps = occupants
    .filter(({ kind }) => [...APP_KINDS, KINDS.application.kind].includes(kind))
    .map(
      // A name such as `api` is weak evidence, so it counts only where no owner is stated.
      ({ metadata }) =>
        metadata.labels?.[KUBERNETES_ID] ??
        (owners.length === 0 ? metadata.name : undefined),
    );
  return { owners, apps: uniq(compact(apps)) };
}

export type NamespaceUse =
  | { state: 'unused' }
  /** With `stated`, the Namespace itself names its owner. */
  | { state: 'used'; by: Claimants; stated?: boolean }
  | { state: 'unproven'; reason: string };

/** Who used a namespace before the plan. `added` are the plan's new objects there. */
export function useOf(
  draft: ClusterDraft,
  namespace: string,
  added: KubernetesObject[],
): NamespaceUse {
  const { name, facts, recipes, plan } = draft;
  const { repository, apps = {} } = plan.input;
  const cluster = draft.original;
  const declared = cluster.find({ ...KINDS.namespace, name: namespace });
  const live = facts.object(name, KINDS.namespace, { name: namespace });
  const [stated] = compact(
    compact([declared?.object, live.proven && live.value]).map(ownerOf),
  );
  if (stated) {
    return { state: 'used', by: { owners: [stated], apps: [] }, stated: true };
  }

  const inGit = occupantsInGit(cluster, namespace);
  if (inGit.length > 0) {
    // The service must still check that no other Component claims this app.
    const app = inGit
      .filter(({ kind }) => APP_KINDS.includes(kind))
      .map(({ metadata }) => ({
        name: metadata.name,
        namespace,
        labels: metadata.labels,
      }))
      .find(each => Object.values(apps).some(hint => claimsApp(hint, each)));
    const by = { ...claimantsAmong(inGit), app };
    // A workload with no owner is the default owner's, who may go on using its namespace.
    const unowned = inventoryOf(repository, name, recipes).workloads.some(
      ({ ref, owner }) => ref.namespace === namespace && !owner,
    );
    return { state: 'used', by: { ...by, unowned } };
  }
  if (!live.proven) {
    return { state: 'unproven', reason: live.reason };
  }
  if (!live.value) {
    return { state: 'unused' };
  }

  const lists = SIGNS_OF_USE.map(kind =>
    facts.list(name, kind, namespace, { metadataOnly: true }),
  );
  // A workload whose data was kept has left Git, but still names its owner.
  const kept = added
    .filter(ownerOf)
    .map(object => liveObject(draft, object))
    .map(fact => fact.proven && fact.value);
  const running = compact([
    ...lists.flatMap((list, index) =>
      (list.proven ? list.value : []).map(object => ({
        ...object,
        kind: SIGNS_OF_USE[index].kind,
      })),
    ),
    ...kept,
  ]);
  return running.length === 0 && lists.every(list => list.proven)
    ? { state: 'unused' }
    : { state: 'used', by: claimantsAmong(running) };
}

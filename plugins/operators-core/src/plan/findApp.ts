import { compact, uniq } from 'lodash';
import { error, Refusal } from '../base/findings';
import { parseSelector, selects } from '../base/labelSelector';
import { quotedList } from '../base/quotedList';
import { parentOf } from '../repository/paths';
import { clustersIncluding } from '../repository/sharing';
import { Cluster, DeployedObject } from '../repository/types';
import { ClusterDraft } from './ClusterDraft';
import { AppHint, AppIdentity } from './types';
import { filesHidingApp } from './unreadableFiles';

export const APP_KINDS = [
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'CronJob',
  'Rollout',
  'HelmRelease',
];
export const KUBERNETES_ID = 'backstage.io/kubernetes-id';

/** What one cluster runs of a Component. */
export interface App {
  component: string;
  hint: AppHint;
  /** Its Deployments and the like, a namesake first. None where this repository has none. */
  objects: DeployedObject[];
  namespace?: string;
}

const hasLabels = (hint: AppHint, labels: AppIdentity['labels']): boolean =>
  hint.labelSelector
    ? selects(parseSelector(hint.labelSelector), labels)
    : labels?.[KUBERNETES_ID] === (hint.kubernetesId ?? hint.name);

const hasName = (hint: AppHint, name: string): boolean =>
  [hint.name, hint.kubernetesId].includes(name);

/** Whether a Component says that an object is its own. A name counts only where no label says otherwise. */
export function claimsApp(hint: AppHint, app: AppIdentity): boolean {
  return (
    (hint.namespace ?? app.namespace) === app.namespace &&
    (hasLabels(hint, app.labels) ||
      hasName(hint, app.labels?.[KUBERNETES_ID] ?? app.name))
  );
}

const namespaceOf = ({ object, ref }: DeployedObject): string | undefined =>
  object.spec?.targetNamespace ?? ref.namespace;

const labelsOf = ({ name, kubernetesId = name, labelSelector }: AppHint) =>
  `\`${labelSelector ?? `${KUBERNETES_ID}: ${kubernetesId}`}\``;

export const describeAbsence = (cluster: string, { hint }: App): string =>
  `This repository gives \`${cluster}\` no Deployment or HelmRelease that is called \`${hint.name}\` or labelled ${labelsOf(hint)}.`;

export function appNotFound(cluster: string, app: App): Refusal {
  return new Refusal(
    error(
      'app-not-found',
      describeAbsence(cluster, app),
      "Label the app's manifest so. If it is in another repository, set `namespace` to the one where it runs.",
      { field: 'component' },
    ),
  );
}

/** A Component's manifests, by its labels or else by its name. Of several namespaces, `preferred` wins. */
export function findApp(
  cluster: Cluster,
  hint: AppHint,
  preferred?: string,
): Pick<App, 'objects' | 'namespace'> {
  const candidates = cluster.objects.filter(({ ref }) =>
    APP_KINDS.includes(ref.kind),
  );
  const labelled = candidates.filter(({ object }) =>
    hasLabels(hint, object.metadata.labels),
  );
  const isNamesake = ({ ref }: DeployedObject) => hasName(hint, ref.name);
  const matches =
    labelled.length > 0
      ? uniq([...labelled.filter(isNamesake), ...labelled])
      : candidates.filter(isNamesake);
  const namespaces = uniq(matches.map(namespaceOf));
  if (namespaces.length < 2) {
    return { objects: matches, namespace: namespaces[0] };
  }
  const chosen = [preferred, hint.namespace].find(
    namespace => namespace && namespaces.includes(namespace),
  );
  if (!chosen) {
    throw new Refusal(
      error(
        'app-not-found',
        `\`${hint.name}\` has manifests in the namespaces ${quotedList(namespaces.map(String))}.`,
        `Put the workload in one of them, or annotate the Component with \`backstage.io/kubernetes-namespace\`.`,
        { field: 'component' },
      ),
    );
  }
  return {
    objects: matches.filter(match => namespaceOf(match) === chosen),
    namespace: chosen,
  };
}

/** Finds a Component's app, and makes it a subject: to change it or join its folder takes its owner's permission. */
export function claimApp(
  draft: ClusterDraft,
  component: string | undefined,
  preferred: string | undefined,
): App | undefined {
  const hint = component && draft.plan.input.apps?.[component];
  if (!hint) {
    return undefined;
  }
  const { objects, namespace } = findApp(draft.cluster, hint, preferred);
  if (objects.length === 0) {
    const names = compact([hint.name, hint.kubernetesId]);
    const broken = filesHidingApp(
      draft.repository.snapshot,
      draft.cluster,
      names,
    );
    if (broken.length > 0) {
      throw new Refusal(...broken);
    }
    return { component, hint, objects, namespace: hint.namespace };
  }
  draft.touches({
    type: 'workload',
    namespace,
    name: component,
    owner: hint.owner,
  });
  return { component, hint, objects, namespace };
}

/** The app's folder, unless that would move a workload out of its namespace. */
export function folderOf(
  { repository, cluster }: ClusterDraft,
  { objects: [first] }: App,
  namespace: string | undefined,
): string | undefined {
  if (!first) {
    return undefined;
  }
  const { via, declaredAt, unit } = first;
  const imposed = [
    unit.object?.spec?.targetNamespace,
    ...via.map(
      path =>
        cluster.kustomizations.find(file => file.path === path)?.content
          .namespace,
    ),
  ].find(Boolean);
  if (namespace && imposed && imposed !== namespace) {
    return undefined;
  }
  // A base that several clusters share would put the workload on them all.
  const own = via.findLast(
    path => clustersIncluding(repository, path).length === 1,
  );
  return parentOf(own ?? via.at(-1) ?? declaredAt.path);
}

import {
  GroupKind,
  KubernetesObject,
  ObjectRef,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, groupBy, mapValues, sortBy, union, uniqBy } from 'lodash';
import { posix } from 'node:path';
import { Fact, Facts } from '../base/facts';
import { KINDS } from '../base/kinds';
import { isKind } from '../base/objects';
import { olmLabel } from '../methods/olm/olmLabel';
import { versionIn } from '../methods/versions';
import { destinationOf, sourcesOf } from '../repository/argocd/applications';
import { mappingsIn, textOf } from '../repository/fields';
import { LiveInstall } from './types';

/** Helm keeps a release in a Secret, which we never read, so this kind exists only in references. */
export const HELM_RELEASE: GroupKind = { group: 'helm.sh', kind: 'Release' };

const LISTS = {
  crd: { metadataOnly: true },
  deployment: { metadataOnly: true },
  helmRelease: {},
  application: {},
  subscription: {},
  csv: { labelSelector: '!olm.copiedFrom' },
  clusterExtension: {},
};

type Lists = Record<keyof typeof LISTS, KubernetesObject[]>;

const refTo = (
  { group, kind }: GroupKind,
  namespace: string | undefined,
  name: string | undefined,
): ObjectRef | undefined =>
  name ? { group, kind, ...(namespace && { namespace }), name } : undefined;

/** Helm's convention for the label `helm.sh/chart` is `<chart>-<version>`. */
function chartIn({ metadata }: KubernetesObject) {
  return /^(?<packageName>.+?)-(?<version>v?\d+\.\d+\.\d+.*)$/.exec(
    metadata.labels?.['helm.sh/chart'] ?? '',
  )?.groups;
}

/** What an installer's own object says that it installs. */
function declaredBy(object: KubernetesObject): Partial<LiveInstall> {
  const { metadata, spec = {}, status = {} } = object;
  if (isKind(object, KINDS.helmRelease)) {
    const [last] = mappingsIn(status.history);
    const chart = textOf(last?.chartName ?? spec.chart?.spec?.chart);
    return {
      packageName: chart ? posix.basename(chart) : spec.chartRef?.name,
      version: last?.chartVersion,
      namespace: spec.targetNamespace ?? metadata.namespace,
    };
  }
  if (isKind(object, KINDS.application)) {
    const source = sourcesOf(object).find(({ chart }) => chart);
    return {
      packageName: source && posix.basename(String(source.chart)),
      version: versionIn(textOf(source?.targetRevision)),
      namespace: spec.destination?.namespace,
    };
  }
  if (isKind(object, KINDS.clusterExtension)) {
    return {
      packageName: spec.source?.catalog?.packageName,
      version: status.install?.bundle?.version,
      namespace: spec.namespace,
    };
  }
  const isCsv = isKind(object, KINDS.csv);
  return {
    packageName: isCsv ? metadata.name.split('.')[0] : spec.name,
    version: versionIn(isCsv ? metadata.name : status.installedCSV),
    namespace: metadata.namespace,
  };
}

function subscriptionOf(
  { subscription }: Lists,
  csv: { namespace?: string; name?: string },
): KubernetesObject | undefined {
  return subscription.find(
    ({ metadata, status }) =>
      metadata.namespace === csv.namespace &&
      compact([status?.installedCSV, status?.currentCSV]).includes(csv.name),
  );
}

/** Several namespaces can each run a copy of one OLM operator, and all of them own its CRDs. */
function olmOwnersOf(
  { metadata: { name, labels = {} } }: KubernetesObject,
  lists: Lists,
): ObjectRef[] {
  const csvs = compact([
    labels['olm.owner.kind'] === KINDS.csv.kind &&
      refTo(KINDS.csv, labels['olm.owner.namespace'], labels['olm.owner']),
    ...lists.csv
      .filter(({ spec }) =>
        mappingsIn(spec?.customresourcedefinitions?.owned).some(
          owned => owned.name === name,
        ),
      )
      .map(refOf),
  ]);
  if (csvs.length > 0) {
    return csvs.map(csv => {
      const subscription = subscriptionOf(lists, csv);
      return subscription ? refOf(subscription) : csv;
    });
  }
  // OLM also labels the CRDs that an operator merely requires, so a CSV's word comes first.
  return lists.subscription
    .filter(
      ({ metadata, spec }) =>
        olmLabel(spec?.name, metadata.namespace!) in labels,
    )
    .map(refOf);
}

/** Operators copy annotations to what they create, so a tracking id counts only on the object that it names. */
function trackedBy(
  { kind, metadata }: KubernetesObject,
  { application }: Lists,
): ObjectRef | undefined {
  const id = metadata.annotations?.['argocd.argoproj.io/tracking-id'] ?? '';
  const name =
    id.includes(`/${kind}:`) && id.endsWith(`/${metadata.name}`)
      ? id.split(':')[0].split('_').pop()
      : undefined;
  const known = application.find(each => each.metadata.name === name);
  return refTo(KINDS.application, known?.metadata.namespace, name);
}

/** Returns a function that names what installed a CRD or a Deployment. */
function ownership(lists: Lists): (object: KubernetesObject) => ObjectRef[] {
  // Argo CD puts no tracking mark on a CRD, so only the Application's status lists it.
  const synced = new Map(
    lists.application.flatMap(application =>
      mappingsIn(application.status?.resources).map(resource => [
        stringifyObjectRef(resource as ObjectRef),
        refOf(application),
      ]),
    ),
  );
  return object => {
    const { labels = {}, annotations = {} } = object.metadata;
    const byFlux = (kind: GroupKind) =>
      refTo(
        kind,
        labels[`${kind.group}/namespace`],
        labels[`${kind.group}/name`],
      );
    const byOlm = olmOwnersOf(object, lists);
    const owner =
      refTo(
        KINDS.clusterExtension,
        undefined,
        labels['olm.operatorframework.io/owner-name'],
      ) ??
      byFlux(KINDS.helmRelease) ??
      synced.get(stringifyObjectRef(refOf(object))) ??
      trackedBy(object, lists) ??
      refTo(
        HELM_RELEASE,
        annotations['meta.helm.sh/release-namespace'],
        annotations['meta.helm.sh/release-name'],
      ) ??
      byFlux(KINDS.kustomization);
    return byOlm.length > 0 ? byOlm : compact([owner]);
  };
}

/** Some projects ship their CRDs in a chart of their own, named after the operator's. */
function withSeparateCrds(installs: LiveInstall[]): LiveInstall[] {
  const byPackage = groupBy(
    installs,
    ({ packageName, ref }) => packageName ?? ref.name,
  );
  return installs.map(install => ({
    ...install,
    crds: union(
      install.crds,
      ...['crds', 'crd']
        .flatMap(suffix => byPackage[`${install.packageName}-${suffix}`] ?? [])
        .map(({ crds }) => crds),
    ),
  }));
}

function installsIn(lists: Lists): LiveInstall[] {
  const ownersOf = ownership(lists);
  const installers = [
    ...lists.helmRelease,
    ...lists.application,
    ...lists.subscription,
    ...lists.clusterExtension,
    ...lists.csv.filter(csv => !subscriptionOf(lists, csv.metadata)),
  ];
  const parts = [
    ...installers.map(object => ({ ref: refOf(object), object, own: true })),
    ...[...lists.deployment, ...lists.crd].flatMap(object => {
      const owners = uniqBy(ownersOf(object), stringifyObjectRef);
      const byHand = isKind(object, KINDS.deployment) ? [refOf(object)] : [];
      return (owners.length > 0 ? owners : byHand).map(ref => ({
        ref,
        object,
        own: false,
      }));
    }),
  ];
  const installs = Object.values(
    groupBy(parts, ({ ref }) => stringifyObjectRef(ref)),
  ).map((owned): LiveInstall => {
    const [{ ref, object: first, own }] = owned;
    const objects = owned.map(({ object }) => object);
    const [crds, deployments] = [KINDS.crd, KINDS.deployment].map(kind =>
      objects.filter(object => isKind(object, kind)),
    );
    const declared = own ? declaredBy(first) : {};
    // Subcharts label their objects too, so only one name among them all is the chart's.
    const charts = uniqBy(compact(objects.map(chartIn)), 'packageName');
    const labelled = charts.length === 1 ? charts[0] : undefined;
    return {
      ref,
      packageName: declared.packageName ?? labelled?.packageName,
      version: declared.version ?? labelled?.version,
      namespace: deployments[0]?.metadata.namespace ?? declared.namespace,
      crds: crds.map(({ metadata }) => metadata.name),
      deployments: deployments.map(({ metadata }) => metadata.name),
      running: deployments.length > 0 || declared.packageName !== undefined,
    };
  });
  return withSeparateCrds(
    sortBy(installs, ({ ref }) => stringifyObjectRef(ref)),
  );
}

function readInstalls(facts: Facts, cluster: string): Fact<LiveInstall[]> {
  const answers = mapValues(LISTS, (narrowing, key) =>
    facts.list(cluster, KINDS[key as keyof Lists], undefined, narrowing),
  );
  const lists = mapValues(answers, fact => (fact.proven ? fact.value : []));
  for (const [key, fact] of Object.entries(answers)) {
    const { plural, group } = KINDS[key as keyof Lists];
    // RBAC also refuses the list of a kind that the cluster does not have.
    const matters =
      key === 'crd' ||
      key === 'deployment' ||
      lists.crd.some(({ metadata }) => metadata.name === `${plural}.${group}`);
    if (!fact.proven && matters) {
      return fact;
    }
  }
  const application = lists.application.filter(
    each => !destinationOf(each, []),
  );
  return { proven: true, value: installsIn({ ...lists, application }) };
}

const read = new WeakMap<Facts, Map<string, Fact<LiveInstall[]>>>();

/** All that a cluster's installers have put there, by the marks on its CRDs and Deployments. */
export function liveInstallsOf(
  facts: Facts,
  cluster: string,
): Fact<LiveInstall[]> {
  const byCluster = read.get(facts) ?? new Map();
  read.set(facts, byCluster);
  if (!byCluster.has(cluster)) {
    byCluster.set(cluster, readInstalls(facts, cluster));
  }
  return byCluster.get(cluster);
}

import {
  Finding,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, isEmpty, isUndefined, omitBy } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { apiVersionOf } from '../../base/objects';
import { quotedList } from '../../base/quotedList';
import { RecipeKind } from '../../recipes/types';
import { describeInstall } from '../describeInstall';
import { warnOfSharedCrds } from '../sharedCrds';
import { Stage } from '../stage';
import { ClusterView, Install, Installation } from '../types';
import { versionIn, withoutV } from '../versions';
import {
  olmDefaultsOn,
  olmPackage,
  OlmPackage,
  packageOptions,
} from './olmPackage';
import { chooseOperatorGroup, objectsIn } from './operatorGroup';

/**
 * OLM keeps one of these for each package and namespace, listing its parts.
 * Unlike the ClusterServiceVersion, it keeps its name through an upgrade.
 */
const OLM_OPERATOR: RecipeKind = {
  group: KINDS.subscription.group,
  version: 'v1',
  kind: 'Operator',
  plural: 'operators',
  scope: 'Cluster',
  health: {
    current:
      "status.components.refs.exists(r, r.kind == 'ClusterServiceVersion' && has(r.conditions) && r.conditions.exists(c, c.type == 'Succeeded' && c.status == 'True'))",
  },
};

/** The ClusterServiceVersion that holds a version. */
export function csvOf(
  version: string,
  { name, channel, entries }: OlmPackage,
  pattern = `${name}.v{version}`,
): string {
  const entry = entries?.find(
    candidate => candidate.version === withoutV(version),
  );
  if (entries?.length && !entry) {
    throw new Refusal(
      error(
        'olm-package-unknown',
        `The channel \`${channel}\` of \`${name}\` has no version ${version}.`,
        `Its newest versions are ${entries
          .slice(0, 5)
          .map(known => known.version)
          .join(', ')}.`,
        { field: 'version' },
      ),
    );
  }
  return entry?.name ?? pattern.replace('{version}', withoutV(version));
}

export function explainApproval(
  install: ClusterView,
  namespace: string,
  subscription: KubernetesObject,
): Finding[] {
  const others = objectsIn(
    install,
    KINDS.subscription,
    namespace,
  ).objects.filter(other => other.metadata.name !== subscription.metadata.name);
  const names = (objects: KubernetesObject[]) =>
    quotedList(objects.map(({ metadata }) => metadata.name));
  const approve = `After the merge, find the plan with \`kubectl get installplans -n ${namespace}\`, and approve it with \`kubectl patch installplan NAME -n ${namespace} --type merge -p '{"spec":{"approved":true}}'\`.`;
  const manual = others.filter(
    other => other.spec?.installPlanApproval === 'Manual',
  );
  const place = { field: 'olm.approval' };
  if (subscription.spec.installPlanApproval === 'Manual') {
    const neighbours =
      others.length > 0 ? `, which now means ${names(others)}` : '';
    return [
      warning(
        'olm-manual-approval',
        `With manual approval, even the first install waits for a person. So does every other operator in \`${namespace}\`${neighbours}.`,
        approve,
        place,
      ),
    ];
  }
  if (manual.length > 0) {
    return [
      warning(
        'olm-manual-approval',
        `${names(manual)} in \`${namespace}\` has manual approval, so this operator will wait for a person too.`,
        `${approve} Or choose another namespace.`,
        place,
      ),
    ];
  }
  return [];
}

/** A Subscription is ready as soon as it exists, so wait for what it brings. */
function readiness(
  { recipe, options }: Install,
  packageName: string,
  namespace: string,
): Pick<Stage, 'readyWhen' | 'gates'> {
  const deployments =
    options.deployments ??
    recipe?.methods.olm?.deployments ??
    recipe?.deployments;
  if (deployments?.length) {
    const { group, version, kind } = KINDS.deployment;
    return {
      readyWhen: deployments.map(name => ({
        group,
        version,
        kind,
        namespace,
        name,
      })),
    };
  }
  const { group, version, kind } = OLM_OPERATOR;
  return {
    readyWhen: [{ group, version, kind, name: `${packageName}.${namespace}` }],
    gates: [OLM_OPERATOR],
  };
}

export const olmInstall: Installation = {
  takes: ['olm', 'resources'],
  offeredBy: recipe => recipe.methods.olm !== undefined,
  ...packageOptions,
  render(install) {
    const { name, recipe, options } = install;
    const known = olmPackage(install);
    const shared = olmDefaultsOn(install).namespace;
    // Manual approval would hold up every operator in the shared namespace.
    const canShare =
      (known.installModes?.includes('AllNamespaces') ?? true) &&
      isEmpty(options.olm?.targetNamespaces) &&
      options.olm?.approval !== 'Manual';
    const namespace =
      options.namespace ??
      recipe?.methods.olm?.namespace ??
      (canShare ? shared : (recipe?.namespace ?? name));
    const group = chooseOperatorGroup(install, namespace, known.installModes);
    const startingCSV =
      options.olm?.startingCSV ??
      (options.version &&
        csvOf(options.version, known, recipe?.methods.olm?.csv));
    const config = {
      ...options.olm?.config,
      ...(options.resources && { resources: options.resources }),
    };
    const subscription: KubernetesObject = {
      apiVersion: apiVersionOf(KINDS.subscription),
      kind: KINDS.subscription.kind,
      metadata: { name: known.name, namespace },
      spec: omitBy(
        {
          name: known.name,
          channel: known.channel,
          source: known.catalog,
          sourceNamespace: known.catalogNamespace,
          installPlanApproval: options.olm?.approval ?? 'Automatic',
          startingCSV,
          config: isEmpty(config) ? undefined : config,
        },
        isUndefined,
      ),
    };
    const version = versionIn(startingCSV) ?? known.entries?.[0]?.version;
    const files = compact([
      group.add && { name: 'operatorgroup.yaml', objects: [group.add] },
      { name: 'subscription.yaml', objects: [subscription] },
    ]);
    return {
      namespace,
      version,
      namespaceProvided: namespace === shared,
      targets: group.targets,
      findings: [
        ...group.findings,
        ...warnOfSharedCrds(install),
        ...explainApproval(install, namespace, subscription),
      ],
      stages: [
        {
          name,
          role: 'operator',
          service: name,
          description: `${describeInstall(install, version)} through OLM`,
          namespace,
          content: { type: 'manifests', files },
          after: [],
          ...readiness(install, known.name, namespace),
        },
      ],
    };
  },
};

import {
  groupOf,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { apiVersionOf } from '../../base/objects';
import { RecipeKind } from '../../recipes/types';
import { describeInstall } from '../describeInstall';
import { packageOptions } from '../olm/olmPackage';
import { warnOfSharedCrds } from '../sharedCrds';
import { Install, Installation } from '../types';
import { catalogVersion } from './catalogVersion';

/** A ClusterExtension has no `Ready` condition, so Flux would pass it at once. */
const GATE: RecipeKind = {
  ...KINDS.clusterExtension,
  scope: 'Cluster',
  health: {
    failed:
      "status.conditions.exists(c, c.type == 'Progressing' && c.reason == 'Blocked')",
    current:
      "status.conditions.exists(c, c.type == 'Installed' && c.status == 'True')",
  },
};

/** Up to operator-controller 1.10 an extension installs as a ServiceAccount of its own. */
function needsServiceAccount({ cluster, facts }: Install): boolean {
  const crd = facts.crd(cluster.name, KINDS.clusterExtension);
  if (!crd.proven) {
    return true;
  }
  if (!crd.value) {
    throw new Refusal(
      error(
        'prerequisite-missing',
        'The cluster does not run OLM v1: it serves no ClusterExtension.',
        'Install operator-controller and a ClusterCatalog, or use another method.',
        { field: 'method' },
      ),
    );
  }
  const served = crd.value.spec.versions.find(
    ({ name }: { name: string }) => name === GATE.version,
  );
  return (
    served?.schema?.openAPIV3Schema?.properties?.spec?.required?.includes(
      'serviceAccount',
    ) ?? false
  );
}

function installerAccount(name: string, namespace: string): KubernetesObject[] {
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } },
    {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRoleBinding',
      metadata: { name },
      roleRef: {
        apiGroup: 'rbac.authorization.k8s.io',
        kind: 'ClusterRole',
        name: 'cluster-admin',
      },
      subjects: [{ kind: 'ServiceAccount', name, namespace }],
    },
  ];
}

export const olmV1Install: Installation = {
  takes: ['olm'],
  offeredBy: recipe => recipe.methods.olm?.v1 === true,
  ...packageOptions,
  render(install) {
    const { name, recipe, options } = install;
    const {
      package: packageName,
      channel,
      catalog,
      ...rest
    } = options.olm ?? {};
    const [unsupported] = Object.keys(rest);
    if (unsupported) {
      throw new Refusal(
        error(
          'setting-unsupported',
          `OLM v1 has no \`${unsupported}\`.`,
          'Leave it out, or use the `olm` method.',
          { field: `olm.${unsupported}` },
        ),
      );
    }
    const defaults = recipe?.methods.olm;
    const namespace = options.namespace ?? recipe?.namespace ?? name;
    const source = {
      packageName: packageName ?? defaults?.package ?? name,
      ...(catalog && {
        selector: {
          matchLabels: { 'olm.operatorframework.io/metadata.name': catalog },
        },
      }),
    };
    const version = catalogVersion(options.version, source, recipe);
    const account = needsServiceAccount(install)
      ? `${name}-installer`
      : undefined;
    const extension: KubernetesObject = {
      apiVersion: apiVersionOf(GATE),
      kind: GATE.kind,
      metadata: { name },
      spec: {
        namespace,
        ...(account && { serviceAccount: { name: account } }),
        source: {
          sourceType: 'Catalog',
          catalog: {
            ...source,
            version,
            ...(channel && { channels: [channel] }),
          },
        },
      },
    };
    const access = account ? installerAccount(account, namespace) : [];
    return {
      namespace,
      version,
      namespaceProvided: false,
      findings: [
        ...warnOfSharedCrds(install),
        ...(account
          ? [
              warning(
                'olm-installer-rights',
                `OLM v1 installs as the ServiceAccount \`${account}\`, which gets \`cluster-admin\`, as only the bundle tells which rights it needs.`,
                "To narrow them, bind it to a ClusterRole made from the bundle's permissions.",
              ),
            ]
          : []),
      ],
      stages: [
        {
          name,
          role: 'operator',
          service: name,
          description: `${describeInstall(install, version)} through OLM v1`,
          namespace,
          content: {
            type: 'manifests',
            files: [
              ...(account ? [{ name: 'installer.yaml', objects: access }] : []),
              { name: 'clusterextension.yaml', objects: [extension] },
            ],
          },
          after: [],
          gates: [GATE],
          // Deleting a ClusterExtension deletes its CRDs, and every workload with them.
          keep: [
            { group: GATE.group, kind: GATE.kind },
            ...access.map(({ apiVersion, kind }) => ({
              group: groupOf(apiVersion),
              kind,
            })),
          ],
        },
      ],
    };
  },
};

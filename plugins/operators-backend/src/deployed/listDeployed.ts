import { NotAllowedError } from '@backstage/errors';
import {
  componentRef,
  InstalledOperator,
  isInGit,
  OutsideOperator,
  systemRef,
  Workload,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  CallOptions,
  Deployed,
  DeployedItem,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { compact, uniqBy } from 'lodash';
import { FleetCluster } from '../fleet/Fleet';
import { forEachPaced, pacer } from '../git/concurrency';
import { ownerOf } from '../permissions/ownerOf';
import { ServiceContext } from '../ServiceContext';
import { operatorSelector, workloadSelector } from './labelSelectors';

/** A witness apart from the cluster's units, since RBAC may allow the reading of only one of them. */
const installsOn = (kubernetesCluster: string) =>
  `${kubernetesCluster}/installs`;

/** Whether it may take the cluster's CRDs and Deployments to see that this is an operator or a workload. */
const needsInstalls = (item: InstalledOperator | OutsideOperator | Workload) =>
  !item.recipe || !('ref' in item || isInGit(item));

function deployedOn(
  { git, installs, settings }: ServiceContext,
  {
    name: cluster,
    kubernetesCluster,
    branch,
    repository,
    cluster: { entryPoint, witnesses },
    inventory,
  }: FleetCluster,
): Pick<Deployed, 'operators' | 'workloads'> {
  const [witness] = witnesses;
  const itemOf = (
    item: InstalledOperator | OutsideOperator | Workload,
    path: string,
  ): DeployedItem => ({
    repository: repository.settings.url,
    cluster,
    kubernetesCluster,
    witnesses: compact([
      witness.type === 'cluster' && witness.kubernetesCluster,
      installs.last(cluster) &&
        needsInstalls(item) &&
        installsOn(kubernetesCluster),
    ]),
    entryPointUrl: git.fileUrl(repository.settings, branch, entryPoint),
    fileUrl: git.fileUrl(repository.settings, branch, path),
    owner: ownerOf(item, settings.defaultOwner),
    system: systemRef.safeParse(item.system).data,
  });
  const installed = new Set(inventory.operators.map(({ name }) => name));
  return {
    operators: [...inventory.operators, ...inventory.outsideOperators].map(
      operator => ({
        ...(isInGit(operator)
          ? itemOf(operator, operator.declaredAt.path)
          : { ...itemOf(operator, entryPoint), outsideGit: true }),
        evidence: operator.evidence,
        name: operator.name,
        title: operator.recipe?.title ?? operator.name,
        description: operator.recipe?.description,
        namespace: operator.namespace,
        labelSelector: operatorSelector(operator),
        requires: (operator.recipe?.requires.operators ?? [])
          .map(({ name }) => name)
          .filter(name => installed.has(name)),
      }),
    ),
    workloads: inventory.workloads.map(workload => {
      const { ref, preset, primary } = workload;
      return {
        ...itemOf(workload, primary.declaredAt.path),
        ref,
        namespace: ref.namespace,
        labelSelector: workloadSelector(workload),
        preset: preset && {
          id: preset.id,
          title: preset.title,
          entityType: preset.entityType,
        },
        operator: (workload.operator ?? workload.outsideOperator)?.name,
        operatorAssumed: workload.operatorAssumed,
        component: componentRef.safeParse(workload.component).data,
      };
    }),
  };
}

export async function listDeployed(
  context: ServiceContext,
  { credentials }: CallOptions,
): Promise<Deployed> {
  if (!context.auth.isPrincipal(credentials, 'service')) {
    throw new NotAllowedError(
      'Only a backend service may list the whole fleet.',
    );
  }
  await context.live.refresh();
  const unreadClusters = [...context.live.unread];
  const { clusters, failures } = await context.fleet.clusters({ fresh: true });
  await Promise.all(clusters.map(cluster => cluster.refreshInventory()));
  for (const { name, kubernetesCluster } of clusters) {
    if (
      context.live.reading(kubernetesCluster) &&
      !context.installs.last(name)
    ) {
      unreadClusters.push(installsOn(kubernetesCluster));
    }
  }
  const pause = pacer();
  const deployed = [];
  for (const cluster of clusters) {
    deployed.push(deployedOn(context, cluster));
    await pause();
  }
  const urls = { obscured: [] as string[], brokenEntryPoints: [] as string[] };
  for (const { repository, branch } of uniqBy(clusters, 'repository')) {
    const own = clusters.filter(each => each.repository === repository);
    const paths = await repository.run('breakages', {
      names: own.map(({ name }) => name),
      hasFailedChart: repository.hasFailedChart,
    });
    for (const type of ['obscured', 'brokenEntryPoints'] as const) {
      await forEachPaced(paths[type], path =>
        urls[type].push(context.git.fileUrl(repository.settings, branch, path)),
      );
    }
  }
  return {
    operators: deployed.flatMap(({ operators }) => operators),
    workloads: deployed.flatMap(({ workloads }) => workloads),
    ...urls,
    unreadClusters,
    failures,
  };
}

import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotFoundError } from '@backstage/errors';
import {
  ClusterHealth,
  ClusterTokens,
  FleetOperator,
  FleetOverview,
  operatorEntityRef,
  Reading,
  workloadEntityRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { TraceSubject } from '@operator-onboarding/backstage-plugin-operators-core';
import { compact, difference, groupBy, min, sortBy, uniq } from 'lodash';
import { FleetCluster } from '../fleet/Fleet';
import { describeFaults } from '../fleet/LastBuilds';
import { stalenessOf } from '../fleet/staleness';
import { TracedChain } from './chainsOf';
import { HealthContext } from './HealthContext';
import { compareInstalls, OperatorOnCluster } from './operatorInstalls';
import { summaryOf, worstFirst } from './summaries';

function readableSubjects(
  { access }: HealthContext,
  clusters: FleetCluster[],
  credentials: BackstageCredentials,
): Promise<{ cluster: FleetCluster; subject: TraceSubject }[]> {
  const all = clusters.flatMap(cluster => {
    const { operators, outsideOperators, workloads } = cluster.inventory;
    return [
      ...[...operators, ...outsideOperators].map((operator): TraceSubject => ({
        type: 'operator',
        operator,
      })),
      ...workloads.map((workload): TraceSubject => ({
        type: 'workload',
        ref: workload.ref,
        workload,
      })),
    ].map(subject => ({ cluster, subject }));
  });
  return access.readable(
    all,
    ({ subject }) =>
      subject.type === 'operator'
        ? operatorEntityRef(subject.operator.name)
        : workloadEntityRef(subject.ref),
    credentials,
  );
}

function fleetOperator(
  { chartIndexes }: HealthContext,
  all: OperatorOnCluster[],
): FleetOperator {
  const { name, recipe } = all[0].operator;
  const installs = compareInstalls(all, chartIndexes);
  const versions = compact(installs.map(({ version }) => version));
  return {
    name,
    title: recipe?.title ?? name,
    entityRef: operatorEntityRef(name),
    skew: uniq(versions.map(version => version.replace(/^v/, ''))).length > 1,
    installs,
  };
}

export async function fleetOverview(
  context: HealthContext,
  credentials: BackstageCredentials,
): Promise<FleetOverview> {
  await context.access.requireClusters(credentials);
  const { clusters, failures } = await context.fleet.clusters({
    keepHidden: true,
  });
  const readable = await readableSubjects(context, clusters, credentials);
  const installs = readable.flatMap(({ cluster, subject }) =>
    subject.type === 'operator' ? { cluster, operator: subject.operator } : [],
  );
  const shown = uniq(readable.map(({ cluster }) => cluster));
  const stale = stalenessOf(shown);
  const unlisted = difference(clusters, shown).flatMap(cluster =>
    describeFaults(cluster).map(message => ({
      url: cluster.repository.settings.url,
      message,
    })),
  );
  return {
    clusters: shown.map(({ name, kubernetesCluster }) => ({
      name,
      kubernetesCluster,
    })),
    operators: sortBy(
      Object.values(groupBy(installs, 'operator.name')).map(all =>
        fleetOperator(context, all),
      ),
      ({ title }) => title.toLowerCase(),
    ),
    gitReadAt: stale.gitReadAt,
    problems: [
      ...stale.problems,
      ...shown.flatMap(describeFaults),
      ...(await context.access.problemsOf(
        [...failures, ...unlisted],
        credentials,
      )),
    ],
    refreshSeconds: context.settings.refreshSeconds,
  };
}

/** A cluster is in a failed state only where all of its rows are. */
function readingOf(
  { name, kubernetesCluster }: FleetCluster,
  traced: TracedChain[],
) {
  const chains = traced.map(({ chain }) => chain);
  const answered = chains.some(
    ({ state }) => state === 'read' || state === 'not-applied',
  );
  const failed = answered ? undefined : chains[0];
  const reading: Reading = {
    cluster: name,
    kubernetesCluster,
    state: failed?.state ?? 'read',
    authProvider: failed?.authProvider,
    observedAt: min(compact(chains.map(({ observedAt }) => observedAt))),
    stale: !answered && chains.some(({ stale }) => stale),
  };
  return { ...reading, message: failed?.diagnosis.message };
}

export async function clusterHealth(
  context: HealthContext,
  request: { cluster: string; clusterTokens?: ClusterTokens },
  credentials: BackstageCredentials,
): Promise<ClusterHealth> {
  await context.access.requireClusters(credentials);
  const { clusters } = await context.fleet.clusters({
    about: [request.cluster],
    keepHidden: true,
  });
  const named = clusters.filter(({ name }) => name === request.cluster);
  let readable = await readableSubjects(context, named, credentials);
  if (readable.length === 0) {
    throw new NotFoundError(
      `No cluster named '${request.cluster}' runs anything that you may read.`,
    );
  }
  const [cluster] = named;
  // Only a caller who may see something of a cluster gets to cause reads of it.
  const { inventory } = cluster;
  await cluster.refreshInventory({ background: true });
  if (cluster.inventory !== inventory) {
    readable = await readableSubjects(context, named, credentials);
  }
  const subjects = readable.map(({ subject }) => subject);
  const chains = await context.chains.readDeclared(cluster, subjects, request);
  const rowsOf = (type: TraceSubject['type']) =>
    worstFirst(
      chains
        .filter(({ subject }) => subject.type === type)
        .map(({ chain }) => summaryOf(chain)),
    );
  return {
    ...readingOf(cluster, chains),
    gitReadAt: stalenessOf([cluster]).gitReadAt,
    operators: rowsOf('operator'),
    workloads: rowsOf('workload'),
  };
}

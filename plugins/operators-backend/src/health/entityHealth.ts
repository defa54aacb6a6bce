import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import {
  Chain,
  EntityHealth,
  EntityHealthRequest,
  workloadEntityRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  diagnoseUnread,
  ReadFailure,
  TraceSubject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { uniqBy } from 'lodash';
import { describeFaults } from '../fleet/LastBuilds';
import { stalenessOf } from '../fleet/staleness';
import { conclude, withUnread } from './conclude';
import { Destination } from './Destination';
import { HealthContext } from './HealthContext';
import { installsOf, withClustersBehind } from './operatorInstalls';
import { Search, subjectsAt } from './subjectsAt';
import { fittingCard, summaryOf, worstFirst } from './summaries';
import { isHomeOf, tiesOf, whereToLook } from './whereToLook';

/** The row of a cluster that could not be searched. */
function unreadChain(
  entity: Entity,
  destination: Destination,
  failure: ReadFailure,
): Chain {
  const { name } = entity.metadata;
  return {
    subject: { type: 'workload', name },
    cluster: destination.name,
    kubernetesCluster: destination.kubernetesCluster,
    state: failure.status,
    authProvider: failure.authProvider,
    stale: false,
    diagnosis: diagnoseUnread(name, failure),
    links: [],
  };
}

async function workloadsOfOperator(
  { access }: HealthContext,
  destinations: Destination[],
  name: string | undefined,
  credentials: BackstageCredentials,
): Promise<{ destination: Destination; subject: TraceSubject }[]> {
  const all = destinations.flatMap(destination =>
    (name && destination.git ? destination.git.inventory.workloads : [])
      .filter(
        ({ operator, operatorAssumed, outsideOperator }) =>
          !operatorAssumed && (operator ?? outsideOperator)?.name === name,
      )
      .map(workload => ({
        destination,
        subject: { type: 'workload' as const, ref: workload.ref, workload },
      })),
  );
  return access.readable(
    all,
    ({ subject }) => workloadEntityRef(subject.ref),
    credentials,
  );
}

/** An entity's chains on one cluster, and a summary of each `listed` workload of its operator. */
async function readDestination(
  { chains: reader }: HealthContext,
  {
    entity,
    destination,
    search,
    listed,
  }: {
    entity: Entity;
    destination: Destination;
    search: Search;
    listed: TraceSubject[];
  },
  { details = false, clusterTokens }: EntityHealthRequest,
) {
  const isListed = new Set(listed);
  const { found, chains } = await reader.read({
    destination,
    access: { clusterTokens },
    detailed: subject => details && !isListed.has(subject),
    find(observer) {
      const { subjects, failure } = subjectsAt(destination, observer, search);
      return { subjects: [...subjects, ...listed], failure };
    },
  });
  const { failure } = found;
  const own = chains.filter(({ subject }) => !isListed.has(subject));
  return {
    destination,
    chains:
      failure && own.length === 0
        ? [unreadChain(entity, destination, failure)]
        : worstFirst(own.map(({ chain }) => chain)),
    workloads: chains
      .filter(one => !own.includes(one))
      .map(({ chain }) => summaryOf(chain)),
    problems:
      failure && own.length > 0
        ? [
            `Not all of ${destination.name} could be searched: ${failure.message}`,
          ]
        : [],
  };
}

/** Names a cluster's broken file, where that may explain an entity's rows there. */
function faultsBehind({
  destination: { git },
  chains,
}: {
  destination: Destination;
  chains: Chain[];
}): string[] {
  const isAffected = git?.hasHidden
    ? chains.length > 0
    : chains.some(({ diagnosis }) => diagnosis.verdict !== 'healthy');
  return git && isAffected ? describeFaults(git) : [];
}

export async function entityHealth(
  context: HealthContext,
  request: EntityHealthRequest,
  credentials: BackstageCredentials,
): Promise<EntityHealth> {
  const { access, settings, sightings } = context;
  const entity = await access.requireEntity(request.entityRef, credentials);
  const ties = await tiesOf(context, entity, credentials);
  const { destinations, wanted, unread, problems } = await whereToLook(
    context,
    ties,
    request.cluster,
  );
  const operated = await workloadsOfOperator(
    context,
    wanted,
    ties[0]?.operator,
    credentials,
  );
  const search = {
    ties,
    destinations,
    customResources: settings.customResources,
  };
  const results = await Promise.all(
    wanted.map(destination => {
      const listed = operated
        .filter(one => one.destination === destination)
        .map(one => one.subject);
      return readDestination(
        context,
        { entity, destination, search, listed },
        request,
      );
    }),
  );
  const { rows, unsearched } = sightings.sift(
    stringifyEntityRef(entity),
    results.map(({ destination, chains }) => ({
      cluster: destination.name,
      isHome: ties.some(one => isHomeOf(one, destination)),
      chains,
    })),
  );
  // What Nova placed is found through its control plane and on its own cluster.
  // Of two installs of an operator on one cluster, the worse comes first and stays.
  const chains = worstFirst(
    uniqBy(rows, ({ kubernetesCluster, subject }) =>
      JSON.stringify([kubernetesCluster, subject.name, subject.ref]),
    ),
  );
  const stale = stalenessOf(wanted.flatMap(({ git }) => git ?? []));
  const workloads = worstFirst(results.flatMap(result => result.workloads));
  const isNarrowed = request.details || request.cluster !== undefined;
  const conclusion = withUnread(
    conclude(chains, ties.length > 0),
    ties[0]?.operator,
    unread,
  );
  // Beside other subjects, "it" in the headline would not be the operator.
  const installs =
    ties[0]?.operator &&
    chains.every(({ subject }) => subject.type === 'operator')
      ? installsOf(ties[0].operator, wanted, context.chartIndexes)
      : undefined;
  const health = {
    entityRef: stringifyEntityRef(entity),
    ...conclusion,
    headline: withClustersBehind(conclusion.headline, installs),
    chains,
    installs,
    workloads,
    workloadCount: workloads.length,
    gitReadAt: stale.gitReadAt,
    problems: [
      ...stale.problems,
      ...problems,
      ...results.flatMap(faultsBehind),
      ...unsearched,
      ...[...ties, ...results].flatMap(one => one.problems),
    ],
    refreshSeconds: settings.refreshSeconds,
  };
  return isNarrowed ? health : fittingCard(health);
}

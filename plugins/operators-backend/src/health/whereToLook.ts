import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { Entity } from '@backstage/catalog-model';
import { stringifyError } from '@backstage/errors';
import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Inventory,
  workloadNamed,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { uniq } from 'lodash';
import { Destination, destinationOf, destinationsOf } from './Destination';
import { HealthContext } from './HealthContext';
import { isTied, readAnnotations, Ties } from './readAnnotations';

/** Whether a cluster is among those that an entity names, or it names none. */
export function covers(
  { clusters }: Ties,
  { name, kubernetesCluster }: Destination,
): boolean {
  return (
    !clusters || clusters.includes(name) || clusters.includes(kubernetesCluster)
  );
}

/** An entity's ties. One that is not itself a workload or an operator also has those of the workloads that it depends on. */
export async function tiesOf(
  { access }: HealthContext,
  entity: Entity,
  credentials: BackstageCredentials,
): Promise<Ties[]> {
  const own = readAnnotations(entity);
  const isOurs =
    entity.kind === 'Resource' && (own.operator || own.refs.length > 0);
  const used = isOurs ? [] : await access.dependencies(entity, credentials);
  const workloads = used
    .map(readAnnotations)
    .filter(({ operator }) => !operator);
  return [own, ...workloads].filter(isTied);
}

/** Whether an entity names this cluster, or something that Git declares on it. */
export function isHomeOf(ties: Ties, destination: Destination): boolean {
  if (ties.clusters) {
    return covers(ties, destination);
  }
  if (!destination.git) {
    return false;
  }
  const { inventory } = destination.git;
  const isDeclared = (ref: string) => workloadNamed(inventory, ref);
  return ties.operator
    ? inventory.operators.some(({ name }) => name === ties.operator)
    : ties.refs.map(stringifyObjectRef).some(isDeclared);
}

async function allDestinations(
  { fleet, kubernetes }: HealthContext,
  ties: Ties[],
) {
  const problems: string[] = [];
  const [{ clusters, failures }, known] = await Promise.all([
    fleet.clusters({
      about: ties.flatMap(one => one.clusters ?? [undefined]),
      isSought: cluster =>
        ties.some(one => isHomeOf(one, destinationOf(cluster))),
      keepHidden: true,
    }),
    kubernetes.clusters().catch(error => {
      problems.push(
        `The Kubernetes plugin did not list its clusters: ${stringifyError(error)}`,
      );
      return [];
    }),
  ]);
  const destinations = destinationsOf(clusters, known);
  const unknown = uniq(ties.flatMap(one => one.clusters ?? []))
    .filter(
      name =>
        !destinations.some(destination =>
          [destination.name, destination.kubernetesCluster].includes(name),
        ),
    )
    .map(name => ({ name, kubernetesCluster: name }));
  if (failures.length > 0) {
    problems.push(
      'A repository cannot be used, so what Git declares there is left out.',
    );
  }
  return {
    destinations: [...destinations, ...unknown],
    problems,
    lacksGit: failures.length > 0,
  };
}

/** Whether it takes the cluster's word to know an entity's operator. */
function lacksRecipe({ operator, refs }: Ties, inventory: Inventory): boolean {
  const workloads = refs.flatMap(
    ref => workloadNamed(inventory, stringifyObjectRef(ref)) ?? [],
  );
  return operator
    ? !inventory.operators.some(({ recipe }) => recipe?.name === operator)
    : workloads.some(({ recipe }) => !recipe);
}

/** The clusters to search for an entity, or the one named `only`, with their inventories brought up to date. */
export async function whereToLook(
  context: HealthContext,
  ties: Ties[],
  only?: string,
): Promise<{
  destinations: Destination[];
  wanted: Destination[];
  /** The clusters that an operator's entity names, and whose repository may be the one that cannot be read. */
  unread: string[];
  problems: string[];
}> {
  const { destinations, problems, lacksGit } = ties.length
    ? await allDestinations(context, ties)
    : { destinations: [], problems: [], lacksGit: false };
  const wanted: Destination[] = destinations.filter(
    destination =>
      ties.some(one => covers(one, destination)) &&
      (only ?? destination.name) === destination.name,
  );
  await Promise.all(
    wanted.map(
      ({ git }) =>
        git &&
        ties.some(one => lacksRecipe(one, git.inventory)) &&
        git.refreshInventory({ background: true }),
    ),
  );
  const [own] = ties;
  const unread =
    lacksGit && own.operator && own.clusters
      ? wanted
          .filter(each => !each.git && covers(own, each))
          .map(({ name }) => name)
      : [];
  return { destinations, wanted, unread, problems };
}

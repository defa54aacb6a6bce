import { SchedulerService } from '@backstage/backend-plugin-api';
import { isErrorWithName, toError } from '@backstage/errors';
import { difference, groupBy, memoize, uniq } from 'lodash';
import { LRUCache } from 'lru-cache';
import { FleetCluster } from '../fleet/Fleet';
import { ServiceContext } from '../ServiceContext';
import { dueSteps } from './dueSteps';
import { HealthyOperators } from './HealthyOperators';
import { branchOf, proposeStep, wasProposed } from './proposeStep';
import { Rollout } from './readRollouts';
import { Standing, standingOf } from './standingOf';

/** How long a step that came to nothing is left alone. */
const REST_MS = 60 * 60_000;

interface Round {
  context: ServiceContext;
  clock: HealthyOperators;
  /** The steps not to try, and the clusters not to warn of, until `REST_MS` has passed. */
  resting: LRUCache<string, true>;
}

/** For each operator, how it stands on the clusters that have it, in their order. */
async function survey(round: Round, rollout: Rollout): Promise<Standing[][]> {
  const { context, clock, resting } = round;
  const { clusters } = await context.fleet.clusters({
    about: rollout.clusters,
  });
  // Going on without a cluster would let the next one skip its wait.
  const usable = clusters.filter(
    each => !each.staleSince && each.faults.length === 0,
  );
  const [absent] = difference(
    rollout.clusters,
    usable.map(({ name }) => name),
  );
  if (absent) {
    if (!resting.has(absent)) {
      resting.set(absent, true);
      context.logger.warn(
        `No upgrade is proposed while the cluster \`${absent}\` is unknown, or its files cannot be read or built.`,
      );
    }
    return [];
  }
  const credentials = await context.auth.getOwnServiceCredentials();
  const healthOf = memoize(({ name }: FleetCluster) =>
    context.health
      .cluster({ cluster: name }, { credentials })
      .catch(() => undefined),
  );
  const names = usable
    .flatMap(({ inventory }) => inventory.operators.map(({ name }) => name))
    .filter(name => rollout.operators?.includes(name) ?? true);
  const standings = rollout.clusters
    .map(name => usable.find(each => each.name === name)!)
    .flatMap(cluster =>
      // Some charts count as operators only once their cluster has answered. The next cluster waits for those too.
      [...cluster.inventory.operators, ...cluster.inventory.otherInstalls]
        .filter(({ name }) => names.includes(name))
        .map(async operator =>
          standingOf(clock, cluster, operator, await healthOf(cluster)),
        ),
    );
  return Object.values(groupBy(await Promise.all(standings), 'operator.name'));
}

async function hasOpenPullRequest({ git }: ServiceContext, order: Standing[]) {
  const repositories = order.map(({ cluster }) => cluster.repository.settings);
  const pulls = await Promise.all(
    uniq(repositories).map(settings => git.openPullRequests(settings)),
  );
  return pulls
    .flat()
    .flatMap(({ subjects }) => subjects)
    .some(({ type, name, cluster }) =>
      order.some(
        each =>
          type === 'operator' &&
          name === each.operator.name &&
          cluster === each.cluster.name,
      ),
    );
}

/** Opens at most one pull request for an operator, and none beside one that is open. */
async function advance(round: Round, rollout: Rollout, order: Standing[]) {
  const { context, resting } = round;
  const { chartIndexes, logger } = context;
  const withCharts = await Promise.all(
    order.map(async each => ({
      ...each,
      charts: await chartIndexes.read(each.operator, each.cluster.repository),
    })),
  );
  for (const step of dueSteps(withCharts, rollout.healthyForMs)) {
    const { cluster, operator } = step.target;
    const { settings, snapshot } = cluster.repository;
    const forAnyCommit = `${branchOf(step)} ${settings.url}`;
    const forThisCommit = `${branchOf(step)} ${snapshot.commit}`;
    if (resting.has(forAnyCommit) || resting.has(forThisCommit)) {
      continue;
    }
    if (await hasOpenPullRequest(context, order)) {
      return;
    }
    const what = `${operator.name} ${step.release.version} on ${cluster.name}`;
    try {
      if (await wasProposed(context, step)) {
        // No commit changes that, and on Gitea the question lists every closed pull request.
        resting.set(forAnyCommit, true);
        continue;
      }
      const url = await proposeStep(context, rollout, step);
      if (url) {
        logger.info(`${what} is proposed in ${url}`);
        return;
      }
    } catch (cause) {
      if (!isErrorWithName(cause, 'InputError')) {
        throw cause;
      }
      logger.warn(`${what} is not proposed. ${cause.message}`);
    }
    resting.set(forThisCommit, true);
  }
}

/** Proposes upgrades along each rollout. The scheduler runs one round at a time, on one replica. */
export async function scheduleUpgrades(
  rollouts: Rollout[],
  services: Omit<Round, 'resting'> & { scheduler: SchedulerService },
): Promise<void> {
  const resting = new LRUCache<string, true>({ max: 1000, ttl: REST_MS });
  const round = { ...services, resting };
  const warn = (cause: unknown) =>
    round.context.logger.warn('An upgrade was not proposed', toError(cause));
  await services.scheduler.scheduleTask({
    id: 'propose-upgrades',
    frequency: { minutes: 1 },
    initialDelay: { minutes: 1 },
    timeout: { minutes: 5 },
    async fn(signal) {
      for (const rollout of rollouts) {
        for (const order of (await survey(round, rollout).catch(warn)) ?? []) {
          signal.throwIfAborted();
          await advance(round, rollout, order).catch(warn);
        }
      }
    },
  });
}

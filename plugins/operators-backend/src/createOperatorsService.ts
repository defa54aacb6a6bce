import { isErrorWithName } from '@backstage/errors';
import { FleetAudit } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  CallOptions,
  OperatorsService,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { fleetAudit } from './audit/fleetAudit';
import { BackstageServices } from './BackstageServices';
import { exportChange } from './changes/exportChange';
import { previewChange } from './changes/previewChange';
import { publishChange } from './changes/publishChange';
import { ChartIndexes } from './charts/ChartIndexes';
import { ChartRenderer } from './charts/ChartRenderer';
import { createChoices } from './choices/createChoices';
import {
  ADD_A_REPOSITORY,
  readOperatorsConfig,
} from './config/readOperatorsConfig';
import { RecipeLoader } from './config/RecipeLoader';
import { listDeployed } from './deployed/listDeployed';
import { Extensions } from './Extensions';
import { FactReader } from './facts/FactReader';
import { LiveInstalls } from './facts/LiveInstalls';
import { followPushes } from './fleet/followPushes';
import { LiveClusters } from './fleet/LiveClusters';
import { RepositoryFleet } from './fleet/RepositoryFleet';
import { GitRepositories } from './git/GitRepositories';
import {
  createHealthContext,
  createHealthService,
} from './health/createHealthService';
import { readHealthConfig } from './health/readHealthConfig';
import { KubernetesClient } from './kubernetes/KubernetesClient';
import { migratedClient } from './migratedClient';
import { ModelThreads } from './model/ModelThreads';
import {
  createProgressService,
  ProgressService,
} from './progress/createProgressService';
import { OpenRequests } from './refresh/OpenRequests';
import { scheduleRefreshes } from './refresh/scheduleRefreshes';
import { LastReviews } from './review/LastReviews';
import { scheduleReviews } from './review/scheduleReviews';
import { ServiceContext } from './ServiceContext';
import { setupStatus } from './status/setupStatus';
import { HealthyOperators } from './upgrades/HealthyOperators';
import { readRollouts } from './upgrades/readRollouts';
import { scheduleUpgrades } from './upgrades/scheduleUpgrades';

/** The service, with the methods that only the plugin's own pages call. */
export interface BackendService extends OperatorsService {
  audit(options: CallOptions): Promise<FleetAudit>;
  progress: ProgressService;
}

export async function createOperatorsService(
  services: BackstageServices,
  extensions = new Extensions(),
): Promise<BackendService> {
  const { config, database, events, logger, reader, scheduler } = services;
  const settings = readOperatorsConfig(config);
  const rollouts = readRollouts(config);
  const { repositories } = settings;
  if (repositories.length === 0) {
    logger.warn(`Operator Onboarding has no repository. ${ADD_A_REPOSITORY}`);
  }
  const recipes = new RecipeLoader(
    settings.recipes,
    reader,
    extensions.recipes,
  );
  await recipes.load().catch(cause => {
    // A host that is down for a minute must not keep the portal from starting.
    if (!isErrorWithName(cause, 'ServiceUnavailableError')) {
      throw cause;
    }
    logger.warn(`${cause.message}. It is read again on first use.`);
  });
  recipes.skipped.forEach(problem =>
    logger.error(`A recipe is left out. ${problem}`),
  );
  const git = GitRepositories.fromConfig(config, {
    reader,
    logger,
    hosts: extensions.gitHosts,
  });
  const kubernetes = KubernetesClient.create({
    ...services,
    timeoutMs: readHealthConfig(config).timeoutMs,
  });
  const facts = new FactReader({
    extensions,
    // eslint-disable-next-line @typescript-eslint/no-use-before-define -- the fleet reads facts too, and this is called only later
    fleet: { kubernetesClusterOf: name => fleet.kubernetesClusterOf(name) },
    kubernetes,
    recipes: () => recipes.load(),
    settings,
  });
  const live = new LiveClusters(kubernetes);
  const installs = new LiveInstalls(facts, logger);
  const threads = new ModelThreads();
  services.lifecycle.addShutdownHook(() => threads.stop());
  await threads.start();
  const fleet: RepositoryFleet = new RepositoryFleet({
    repositories,
    git,
    recipes,
    live,
    threads,
    charts: new ChartRenderer(git),
    installs,
  });
  const knex = database && (await migratedClient(database));
  const openRequests = knex && new OpenRequests(knex);
  const chartIndexes = new ChartIndexes(settings, logger);
  const health = createHealthContext({
    ...services,
    chartIndexes,
    fleet,
    kubernetes,
    git,
  });
  const context: ServiceContext = {
    ...services,
    chartIndexes,
    openRequests,
    extensions,
    recipeLoader: recipes,
    settings,
    git,
    fleet,
    facts,
    installs,
    kubernetes,
    live,
    health: createHealthService(health),
  };
  await followPushes(services, git, fleet);
  if (knex && openRequests && scheduler) {
    const triggers = { scheduler, events };
    await scheduleReviews(context, new LastReviews(knex), triggers);
    await scheduleRefreshes(context, openRequests, triggers);
    if (rollouts.length > 0) {
      const clock = new HealthyOperators(knex);
      await scheduleUpgrades(rollouts, { context, clock, scheduler });
    }
  }
  return {
    preview: (...args) => previewChange(context, ...args),
    publish: (...args) => publishChange(context, ...args),
    export: (...args) => exportChange(context, ...args),
    deployed: options => listDeployed(context, options),
    status: options => setupStatus(context, options),
    audit: options => fleetAudit(context, options),
    choices: createChoices(context),
    health: context.health,
    progress: createProgressService(context, health),
  };
}

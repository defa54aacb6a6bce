import {
  AuditorService,
  AuthService,
  LoggerService,
  PermissionsService,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { HealthService } from '@operator-onboarding/backstage-plugin-operators-node';
import { ChartIndexes } from './charts/ChartIndexes';
import { OperatorsConfig } from './config/readOperatorsConfig';
import { RecipeLoader } from './config/RecipeLoader';
import { Extensions } from './Extensions';
import { FactReader } from './facts/FactReader';
import { LiveInstalls } from './facts/LiveInstalls';
import { GitRepositories } from './git/GitRepositories';
import { KubernetesClient } from './kubernetes/KubernetesClient';
import { LiveClusters } from './fleet/LiveClusters';
import { RepositoryFleet } from './fleet/RepositoryFleet';
import { OpenRequests } from './refresh/OpenRequests';

/** What the parts of the service work with. */
export interface ServiceContext {
  auditor: AuditorService;
  auth: AuthService;
  catalog: CatalogService;
  chartIndexes: ChartIndexes;
  config: RootConfigService;
  extensions: Extensions;
  facts: FactReader;
  fleet: RepositoryFleet;
  git: GitRepositories;
  health: HealthService;
  installs: LiveInstalls;
  kubernetes: KubernetesClient;
  live: LiveClusters;
  logger: LoggerService;
  /** Absent in a module, which has no database of ours. */
  openRequests?: OpenRequests;
  permissions: PermissionsService;
  recipeLoader: RecipeLoader;
  settings: OperatorsConfig;
}

import { JsonObject } from '@backstage/types';
import {
  Finding,
  InstallOptions,
  KubernetesObject,
  MethodName,
  OperatorSettings,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Facts } from '../base/facts';
import { Recipe } from '../recipes/types';
import { Cluster, Repository, Unit } from '../repository/types';
import { Fields } from '../yaml/pointer';
import { InstalledOperator, Origin } from './InstalledOperator';
import { Installer } from './Installer';
import { Recogniser } from './recognition';
import { Footprint, Stage } from './stage';
import { Upgrader } from './Upgrade';

/** An operator to install on one cluster. */
export interface Install {
  name: string;
  recipe?: Recipe;
  options: InstallOptions;
  cluster: Cluster;
  /** Absent for an exported program. */
  repository?: Repository;
  facts: Facts;
  /** Whatever applies the stages can run a Flux HelmRelease. */
  helmReleases: boolean;
}

/** What a method makes of an install. */
export interface Packaging {
  namespace: string;
  version?: string;
  /** The namespace comes with the operator, or with OLM, so we must not add it. */
  namespaceProvided: boolean;
  /** The namespaces that OLM lets it serve. Absent means all. */
  targets?: string[];
  stages: Stage[];
  findings: Finding[];
}

/** How a method turns a request into stages. */
export interface Installation {
  /** The options that mean something to it. */
  takes: (keyof InstallOptions)[];
  offeredBy(recipe: Recipe): boolean;
  /** Whether the options say where the operator comes from, as a recipe would. */
  sourceIn(options: InstallOptions): boolean;
  /** The package that the options name, for an operator of this name. */
  originIn?(options: InstallOptions, name?: string): Origin | undefined;
  /** Throws a `Refusal` where the install cannot be packaged this way. */
  render(install: Install): Packaging;
}

/** A cluster as Git has it, and as it runs. */
export type ClusterView = Pick<Install, 'cluster' | 'facts'>;

/** What Git holds that may keep an operator's CRDs when the operator goes. */
export interface Safeguards {
  installer?: KubernetesObject;
  patches: Fields[];
  values?: JsonObject;
  /** The installer is protected from pruning. */
  installerProtected: boolean;
  /** A patch protects the CRDs from pruning. */
  crdsProtected: boolean;
}

/** What a method leaves behind, and takes along, when its operator leaves Git. */
export interface Uninstallation {
  /**
   * What deletes the CRDs: the `unit` that applies them, the `installer` that
   * owns them, or only a person, by `hand`.
   */
  crdsDeletedBy: 'unit' | 'installer' | 'hand';
  /** Whether the CRDs outlive the operator under Flux. */
  keepsCrds(safeguards: Safeguards): boolean;
  /** Whether something that we cannot see into holds the operator's Namespace. */
  bringsNamespace?(operator: InstalledOperator): boolean;
  /** Whether all that runs in its folder and namespace is the operator. */
  isCopiedBundle?(operator: InstalledOperator): boolean;
  /** A phrase for each thing that would break, were the `own` units to go. */
  dependants?(
    view: ClusterView,
    operator: InstalledOperator,
    own: Unit[],
  ): string[];
  /** What stays running once Git lets go. */
  leftBehind?(operator: InstalledOperator): Finding;
}

/** What a form may offer besides a version. An option is named whole, or by a part such as `olm.channel`. */
export interface MethodForm {
  /** The options that are fixed once the operator is installed. */
  install: string[];
  /** Those that an upgrade can change too. */
  settings: string[];
  /** The options that an install's form leads with, and needs. */
  required: string[];
  /** Where they are not the recipe's own. */
  versions?: { install: string[]; upgrade: string[] };
  usesCatalog?: boolean;
}

/** One way to get an operator onto a cluster. Other folders ask it, and never test its name. */
export interface Method extends Installation {
  name: MethodName;
  /** It works only with a recipe. It is also tried last, wherever the recipe lists it. */
  needsRecipe?: boolean;
  /** Whether it can honour these values of the options that it takes. */
  fits?(recipe: Recipe | undefined, options: InstallOptions): boolean;
  /** The version that it installs unasked, where that is not the recipe's newest. */
  defaultVersion?(recipe: Recipe): string | undefined;
  /** The operators that must be installed for the method itself to work. */
  prerequisites?(
    view: ClusterView,
    isManaged: (name: string) => boolean,
  ): string[];
  /** What to know when Nova schedules it. */
  novaWarning?(): Finding;
  /** The object that Nova labels with its choice of cluster. */
  scheduledAs: 'installer' | 'deployment';
  /** What decides which namespaces the operator watches. */
  watchSetBy: 'values' | 'installer' | 'hand';
  recognisers: Recogniser[];
  /** Whether the install brings its own Namespace. Absent where that is not known. */
  createsNamespace?(recipe: Recipe | undefined): boolean | undefined;
  /** The version that runs, where the installer moves on from Git's pin. */
  runningVersion?(
    view: ClusterView,
    operator: InstalledOperator,
  ): string | undefined;
  /** Whether the cluster shows that what Git pins was never installed. */
  neverInstalled?(view: ClusterView, operator: InstalledOperator): boolean;
  /** The installer as it should be, where one that we wrote cannot work, and what that change `does`. */
  correctInstaller?(
    view: ClusterView,
    operator: InstalledOperator,
  ): { after: KubernetesObject; does: string } | undefined;
  /** The namespaces that its installer lets it serve. Absent means all. */
  targets?(
    view: ClusterView,
    operator: InstalledOperator,
  ): string[] | undefined;
  /** What its chart or bundle makes outside its namespace, where a unit applies that itself. */
  footprintOf?(operator: InstalledOperator): Footprint;
  /** The stage for the first values of an install that has no place for them. */
  firstValues?(
    cluster: Cluster,
    operator: InstalledOperator,
    values: JsonObject,
  ): Stage;
  /** What Git sets besides the version, in the shape of an upgrade request. */
  settingsOf(cluster: Cluster, operator: InstalledOperator): OperatorSettings;
  form(recipe: Recipe | undefined): MethodForm;
  /** Absent where the unit applies the operator's Deployment itself. */
  installer?: Installer;
  upgrade: Upgrader;
  uninstall: Uninstallation;
}

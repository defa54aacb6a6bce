import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';

/**
 * Something that a repository deploys to one cluster. Its entity references
 * are valid and in full.
 *
 * @public
 */
export interface DeployedItem {
  /** The repository's URL. */
  repository: string;
  cluster: string;
  /** The cluster's name in the Kubernetes plugin. */
  kubernetesCluster: string;
  /**
   * What shows it besides Git: the name of a cluster of the Kubernetes plugin
   * for that cluster's units, and `<name>/installs` for its CRDs and Deployments.
   */
  witnesses?: string[];
  /** The web address of the folder or file that the cluster's engine starts from. */
  entryPointUrl: string;
  namespace?: string;
  /** The web address of the file that declares it. */
  fileUrl: string;
  /** Selects its pods or, failing that, the objects that its engine applies. */
  labelSelector?: string;
  owner?: string;
  system?: string;
}

/**
 * An operator on one cluster.
 *
 * @public
 */
export interface DeployedOperator extends DeployedItem {
  name: string;
  title: string;
  description?: string;
  /** For one with no recipe: a clause that says what shows it to be an operator. */
  evidence?: string;
  /** Only the cluster shows it, so its `fileUrl` is that of the entry point. */
  outsideGit?: boolean;
  /** The names of the operators on this cluster that it needs. */
  requires: string[];
}

/**
 * A workload on one cluster.
 *
 * @public
 */
export interface DeployedWorkload extends DeployedItem {
  ref: ObjectRef;
  preset?: { id: string; title: string; entityType: string };
  /** The name of its operator, where Git or the cluster shows that. */
  operator?: string;
  /** Only a likeness of names ties it to `operator`. */
  operatorAssumed?: boolean;
  component?: string;
}

/**
 * All that the repositories deploy.
 *
 * @public
 */
export interface Deployed {
  operators: DeployedOperator[];
  workloads: DeployedWorkload[];
  /** The URLs of the files that a broken build may hide from the lists. */
  obscured: string[];
  /** The URLs of the folders and files where a fault or the lack of a witness may hide a whole cluster. */
  brokenEntryPoints: string[];
  /** The `witnesses` that have not answered since the backend started. `*` stands for all. */
  unreadClusters?: string[];
  /** The repositories of which some or all is missing from the lists. */
  failures: { url: string; message: string }[];
}

/**
 * The topic of the event, with the payload `{ url }`, that follows a push to a
 * branch that clusters follow. What is {@link Deployed} may then have changed.
 *
 * @public
 */
export const OPERATORS_PUSH_TOPIC = 'operators.push';

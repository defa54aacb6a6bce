import {
  Cluster,
  Inventory,
  Recipes,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { RepositoryModel } from '../model/RepositoryModel';

/** A file at which an engine's build stops. */
export interface BuildFault {
  path?: string;
  line?: number;
  message: string;
}

/** A cluster, as the head of its repository describes it. */
export interface FleetCluster {
  name: string;
  /** Its name in the Kubernetes plugin. */
  kubernetesCluster: string;
  branch: string;
  repository: RepositoryModel;
  /** For more of the cluster, run a task on `repository`. */
  cluster: Pick<
    Cluster,
    'name' | 'engine' | 'settings' | 'entryPoint' | 'witnesses'
  >;
  /** From Git, and from what the cluster showed when it was last read. */
  inventory: Inventory;
  /** Reads the cluster for `inventory`. With `background`, only its first read is awaited. */
  refreshInventory(options?: { background?: boolean }): Promise<void>;
  /** Its files that do not build, and so may hide some of its inventory. */
  faults: BuildFault[];
  /** It follows a tag, a commit or an artifact, and not the branch that was read. */
  isPinned: boolean;
  /** Some of `inventory` is from an earlier commit, since `faults` hide it now. */
  hasHidden?: boolean;
  /** Set while its Git host is down: when the repository was last read. */
  staleSince?: Date;
}

export interface FleetQuery {
  /** Reads every head anew. A host that is down is then a failure. */
  fresh?: boolean;
  /** Gives only these clusters, by either of their names, and waits for no other repository. `undefined` stands for any cluster. */
  about?: (string | undefined)[];
  /** Keeps the clusters, operators and workloads that a broken file hides, as they last were. They still run. */
  keepHidden?: boolean;
  /** Recognises the clusters that an `undefined` in `about` stands for. Until one is found, every repository is awaited. */
  isSought?: (cluster: FleetCluster) => boolean;
}

/** A repository that could not be read, or whose clusters cannot be used. */
export interface FleetFailure {
  url: string;
  message: string;
}

/**
 * What the configured repositories deploy, at heads that are a few seconds
 * old while their hosts answer. It takes no credentials: its callers authorise.
 */
export interface Fleet {
  recipes(): Promise<Recipes>;
  clusters(
    query?: FleetQuery,
  ): Promise<{ clusters: FleetCluster[]; failures: FleetFailure[] }>;
}

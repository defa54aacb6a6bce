import { Reading } from './chain';
import { HealthSummary, OperatorInstall } from './entityHealth';

/**
 * An operator across the fleet, as Git declares it.
 *
 * @public
 */
export interface FleetOperator {
  name: string;
  title: string;
  entityRef: string;
  /** The clusters that install it. */
  installs: OperatorInstall[];
  /** The clusters pin different versions. */
  skew: boolean;
}

/**
 * The frame of the fleet page. It comes from Git, and waits for no cluster.
 *
 * @public
 */
export interface FleetOverview {
  /** The clusters that run something that the user may read. */
  clusters: { name: string; kubernetesCluster: string }[];
  operators: FleetOperator[];
  /** Set while the Git host is down: when the files behind this were read, in ISO 8601. */
  gitReadAt?: string;
  /** Repositories that could not be read and files that do not build, a sentence each. */
  problems: string[];
  /** How long to wait before asking again. */
  refreshSeconds: number;
}

/**
 * An operator on one cluster.
 *
 * @public
 */
export interface OperatorSummary extends HealthSummary {
  /** The version that runs, where the cluster tells. */
  runningVersion?: string;
  /** The version that Git pins for this cluster. */
  gitVersion?: string;
}

/**
 * One cluster's part of the fleet page: what the user may read, worst first.
 *
 * @public
 */
export interface ClusterHealth extends Reading {
  /** Why the state is not `read`. */
  message?: string;
  /** Set while its Git host is down: when the files behind this were read, in ISO 8601. */
  gitReadAt?: string;
  operators: OperatorSummary[];
  workloads: HealthSummary[];
}

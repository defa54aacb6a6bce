import { Chain, ChainSubject, Diagnosis, Reading } from './chain';
import { Verdict } from './verdict';

/**
 * The user's own cluster tokens, by auth provider: `google`, `aks` or
 * `oidc.<provider>`.
 *
 * @public
 */
export type ClusterTokens = Record<string, string>;

/**
 * What to read for an entity.
 *
 * @public
 */
export interface EntityHealthRequest {
  entityRef: string;
  /** Only this cluster. */
  cluster?: string;
  /** Add `details` to each chain. */
  details?: boolean;
  clusterTokens?: ClusterTokens;
}

/**
 * A chain without its links.
 *
 * @public
 */
export interface HealthSummary extends Reading {
  subject: ChainSubject;
  /** The Nova control plane that placed it on this cluster. */
  placedBy?: string;
  diagnosis: Diagnosis;
}

/**
 * The version of an operator that one cluster is to run.
 *
 * @public
 */
export interface OperatorInstall {
  cluster: string;
  /** Absent where Git pins none. */
  version?: string;
  /** Another cluster's version is newer. */
  behind: boolean;
  /** The newest version that its recipe or its chart's index knows, where that is newer than `version`. */
  newerVersion?: string;
}

/**
 * The health of an entity.
 *
 * @public
 */
export interface EntityHealth {
  entityRef: string;
  /**
   * Why there is no chain: the entity has nothing that ties it to a cluster,
   * or what it names was found nowhere.
   */
  empty?: 'no-annotation' | 'nothing-found';
  /** The worst verdict of the chains. An operator is not `healthy` while Git cannot be read for one of its clusters. */
  verdict: Verdict;
  /** One sentence for the whole entity. */
  headline: string;
  /**
   * One for each subject and cluster, worst first. Unless `cluster` or `details`
   * was asked for, a long answer has the links' `objects` only in the first.
   */
  chains: Chain[];
  /** For an operator: its version on each cluster. */
  installs?: OperatorInstall[];
  /**
   * For an operator: its workloads that the user may read, worst first. Unless
   * `cluster` or `details` was asked for, a long list is cut short.
   */
  workloads: HealthSummary[];
  /** How many there are in all. */
  workloadCount?: number;
  /** Set while the Git host is down: when the files behind this were read, in ISO 8601. */
  gitReadAt?: string;
  /** What was skipped, such as an annotation that cannot be read, a sentence each. */
  problems: string[];
  /** How long to wait before asking again. */
  refreshSeconds: number;
}

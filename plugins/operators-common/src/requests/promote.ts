import { JsonObject } from '@backstage/types';
import { CreateRequest } from './workloads';

/**
 * Give clusters the version of an operator that another cluster has.
 *
 * @public
 */
export interface PromoteOperatorRequest {
  verb: 'promote';
  operator: string;
  /** The source. It may lie in another repository or follow another branch. */
  from: string;
  /** The targets. */
  clusters: string[];
  /** The ids of differences to promote although they would stay. */
  take?: string[];
  /** The ids of differences to leave as the target has them. */
  keep?: string[];
}

/**
 * Give clusters a workload as another cluster has it, but for what is
 * particular to each.
 *
 * @public
 */
export interface PromoteWorkloadRequest
  extends
    Omit<PromoteOperatorRequest, 'operator'>,
    Pick<CreateRequest, 'secrets' | 'install' | 'placement'> {
  /** The object reference of the primary resource on the source. */
  workload: string;
  /** Its namespace on the targets, where that differs. */
  namespace?: string;
  /** The targets' own values, by the id of a difference. */
  values?: JsonObject;
}

/**
 * Take what runs on one cluster to others.
 *
 * @public
 */
export type PromoteRequest = PromoteWorkloadRequest | PromoteOperatorRequest;

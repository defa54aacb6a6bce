import { InstallRequest, UninstallRequest, UpgradeRequest } from './operators';
import { PromoteRequest } from './promote';
import {
  ConnectRequest,
  CreateRequest,
  DeleteRequest,
  UpdateRequest,
} from './workloads';

export * from './operators';
export * from './promote';
export * from './secrets';
export * from './workloads';

/**
 * What a user wants.
 *
 * @public
 */
export type OperatorsRequest =
  | InstallRequest
  | UpgradeRequest
  | UninstallRequest
  | CreateRequest
  | ConnectRequest
  | UpdateRequest
  | PromoteRequest
  | DeleteRequest;

/**
 * The planner, the health rules and the service behind Operator Onboarding.
 *
 * @packageDocumentation
 */

export { assessHealth } from './health/assessHealth';
export { validateResource } from './schema/validateResource';
export type {
  Deployed,
  DeployedItem,
  DeployedOperator,
  DeployedWorkload,
} from './service/deployed/types';
export type { HealthService } from './service/health/HealthService';
export { requestJsonSchema } from './service/input/requestJsonSchema';
export type {
  CallOptions,
  ExportOptions,
  ExportResult,
  OperatorsChoices,
  OperatorsService,
  PreviewOptions,
  PublishOptions,
  PublishResult,
} from './service/OperatorsService';
export { operatorsServiceRef } from './service/operatorsServiceRef';
export {
  createOperatorsConditionalDecision,
  operatorsConditions,
  operatorsResourceRef,
  operatorsRules,
} from './service/permissions/rules';
export type { PermissionSubject } from './service/permissions/rules';
export { describeFinding, refusalError } from './service/refusalError';
export { addKustomizeResource } from './yaml/kustomizeResources';

/**
 * The pure code of Operator Onboarding: the model of a repository, the planner,
 * the health rules and the recipe format.
 *
 * @packageDocumentation
 */

export { auditRepository } from './audit/auditRepository';
export { judgeChange } from './audit/judgeChange';
export { hasUnrenderedChart } from './audit/unrenderedCharts';
export type { Fact, Facts } from './base/facts';
export {
  bySeverity,
  error,
  isError,
  note,
  Refusal,
  SEVERITIES,
  warning,
} from './base/findings';
export { KINDS } from './base/kinds';
export { selectorOf, selects } from './base/labelSelector';
export { LIMITS } from './base/limits';
export { apiVersionOf, isKind, sameKind, sameRef } from './base/objects';
export type { ApiKind } from './base/objects';
export { parseQuantity } from './base/quantity';
export { quotedList } from './base/quotedList';
export type {
  ReadFailure,
  ReadQuery,
  ReadResult,
  ServedKind,
} from './base/reads';
export type { RepositorySettings } from './base/settings';
export { shellCommand } from './base/shellCommand';
export { novaTargets, unplaced } from './health/chain/novaTargets';
export { traceSubject } from './health/chain/traceSubject';
export type { GitState, TraceSubject, Trace } from './health/chain/types';
export { describeTrace } from './health/describeTrace';
export { diagnoseUnread } from './health/diagnosis/diagnose';
export { findLabelled } from './health/findLabelled';
export { liveDetails } from './health/liveDetails';
export { inventoryOf, inventoryWithFacts } from './inventory/inventoryOf';
export { versionOfDeployment } from './methods/operatorDeployment';
export { isInGit } from './inventory/operators';
export { liveInstallsOf } from './inventory/liveInstalls';
export type {
  Inventory,
  LiveInstall,
  OutsideOperator,
  Workload,
} from './inventory/types';
export { workloadNamed } from './inventory/workloads';
export type { InstalledOperator } from './methods/InstalledOperator';
export { detectLayout, LAYOUT_NAMES } from './layouts/detectLayout';
export { methodChoices } from './methods/methodChoices';
export { METHODS } from './methods/methods';
export { olmDefaults } from './methods/olm/olmPackage';
export { branchName } from './plan/branchName';
export { claimsApp, findApp } from './plan/findApp';
export { chooseMethod, usualMethodOf } from './plan/install/chooseMethod';
export { plan } from './plan/plan';
export { readSource, sourceKeyOf } from './plan/promote/PromotionSource';
export type { PromotionSource } from './plan/promote/PromotionSource';
export { protectionOf } from './plan/remove/protection';
export { exportPulumi } from './plan/pulumi/exportPulumi';
export type {
  AppHint,
  AppIdentity,
  FileChange,
  Plan,
  PlanInput,
  Claimants,
  Privilege,
  Subject,
} from './plan/types';
export {
  isPinnedByGit,
  newestVersion,
  nextRelease,
  readChartIndex,
} from './plan/upgrade/releases';
export type { ChartVersion, Release } from './plan/upgrade/releases';
export { compareVersions } from './recipes/compareVersions';
export { alertFormat, healthRuleFormat } from './recipes/format/kindFormat';
export { labelsFrom } from './recipes/labelsFrom';
export { checkRecipe, parseRecipe } from './recipes/parseRecipe';
export { presetSchema } from './recipes/presetSchema';
export { filesHidingWorkload } from './plan/unreadableFiles';
export { readPreset } from './recipes/readPreset';
export { offeringRestore } from './recipes/restoring';
export { Recipes } from './recipes/Recipes';
export type { Preset, Recipe } from './recipes/types';
export { appliedPathsOf } from './repository/appliedPaths';
export { withoutCredentials } from './repository/gitUrls';
export type {
  ChartFile,
  ChartProblem,
  ChartRequest,
  Rendering,
} from './repository/helm/types';
export { buildKustomization } from './repository/kustomize/buildKustomization';
export { KUSTOMIZATION_FILES } from './repository/kustomize/Kustomization';
export { otherBranchOf, otherRevision } from './repository/otherRevision';
export { concerns } from './repository/live/concerns';
export { liveObjectOf } from './repository/live/LiveCluster';
export type {
  LiveCluster,
  LiveFleet,
  LiveObject,
} from './repository/live/LiveCluster';
export { ancestorsOf, nameOf, parentOf, pathBelow } from './repository/paths';
export { readRepository, RepositoryReader } from './repository/readRepository';
export type { Branches } from './repository/revisions';
export type { FileEdits } from './repository/Snapshot';
export { Snapshot } from './repository/Snapshot';
export { repositoryTree } from './repository/SourceTree';
export { TrackedFiles } from './repository/TrackedFiles';
export type { Cluster, Repository, Unit } from './repository/types';
export {
  componentRef,
  dnsLabel,
  line,
  method,
  ownerRef,
  systemRef,
  urlOf,
} from './requests/fields';
export { parseInput } from './requests/parseInput';
export { parseRequests } from './requests/parseRequests';
export { requestJsonSchema } from './requests/requestJsonSchema';
export { didYouMean } from './schema/didYouMean';
export { validateResource } from './schema/validateResource';
export type { Encryption } from './secrets/types';
export { HealthRules } from './status/HealthRules';
export type { ConfiguredRule } from './status/HealthRules';
export type { Live, Lookup, Selection } from './status/Live';
export { Observer } from './status/Observer';
export { lineOf } from './yaml/editYaml';
export { addKustomizeResource } from './yaml/kustomizeResources';
export { toPointer } from './yaml/pointer';
export { isManifest, readYaml } from './yaml/readYaml';
export { writeYaml } from './yaml/writeYaml';

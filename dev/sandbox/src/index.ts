export type { GiteaRepository, PullRequest } from './gitea/GiteaRepository';
export { startGitea, type Gitea, type GiteaUser } from './gitea/startGitea';
export { bindClusterRole } from './kubernetes/bindClusterRole';
export { fluxCrds, openCrd, readCrds } from './kubernetes/crds';
export type { KubeClient } from './kubernetes/KubeClient';
export {
  parseManifests,
  ref,
  type Manifest,
  type Ref,
} from './kubernetes/manifests';
export { startApiServer, type ApiServer } from './kubernetes/startApiServer';
export {
  makeTempDir,
  readFiles,
  remove,
  writeFiles,
  type Files,
} from './process/files';
export { run } from './process/run';
export { waitFor } from './process/waitFor';
export {
  buildCluster,
  type BuiltCluster,
  type BuiltUnit,
} from './build/buildCluster';
export {
  createSampleFleet,
  SAMPLE_CLUSTERS,
  SAMPLE_FLEET_URL,
  sampleFleet,
} from './fleet/sampleFleet';
export { readClone, type Clone } from './clone/readClone';
export { projectPath } from './process/paths';
export { buildFrontend } from './portal/buildFrontend';
export { startPortal, type Portal } from './portal/startPortal';
export { startPostgres, type Postgres } from './portal/startPostgres';
export { startDemo, type Demo } from './demo/startDemo';
export { startFleet, type Fleet, type FleetOptions } from './demo/startFleet';
export {
  evaluateHealth,
  type HealthCheckExpr,
} from './simulator/evaluateHealth';
export type { GithubRepository } from './github/GithubRepository';
export {
  startFaultProxy,
  type Fault,
  type FaultProxy,
  type SeenRequest,
} from './standIn/startFaultProxy';
export { startGithub, type Github } from './github/startGithub';
export { startGitlab, type Gitlab } from './gitlab/startGitlab';
export type { HostedRepository } from './standIn/HostedRepository';
export type { RealOperator } from './controllers/operatorPrograms';
export { startAdmission } from './controllers/startOperator';

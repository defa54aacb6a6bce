import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { located } from '../base/findings';
import { ClusterDiff, clusterDiffsOf, CheckInput } from './ClusterDiff';
import { checkBuilds } from './checkBuilds';
import { checkCrds } from './checkCrds';
import { checkDependencies } from './checkDependencies';
import { checkNamespaces } from './checkNamespaces';
import { checkOwnership } from './checkOwnership';
import { checkProjects } from './checkProjects';
import { checkIncluded } from './checkIncluded';
import { checkRules } from './checkRules';
import { checkSchemas } from './checkSchemas';
import { checkSecrets } from './checkSecrets';
import { checkSharing } from './checkSharing';
import { checkVolumes } from './checkVolumes';
import { checkSources } from './checkSources';
import { checkStorage } from './checkStorage';
import { checkSubstitution } from './checkSubstitution';
import { checkUpgradePaths } from './checkUpgradePaths';

const CLUSTER_CHECKS: ((diff: ClusterDiff) => Finding[])[] = [
  checkBuilds,
  checkOwnership,
  checkDependencies,
  checkSources,
  checkCrds,
  checkNamespaces,
  checkSecrets,
  checkSubstitution,
  checkSchemas,
  checkRules,
  checkUpgradePaths,
  checkProjects,
  checkStorage,
  checkVolumes,
];

/** What a change would break, on every cluster that it reaches. Old faults are left out. */
export function runChecks(
  input: CheckInput,
  diffs = clusterDiffsOf(input),
): Finding[] {
  return [
    ...checkIncluded(input, diffs),
    ...checkSharing(input, diffs),
    ...diffs.flatMap(diff =>
      located(
        CLUSTER_CHECKS.flatMap(check => check(diff)),
        { cluster: diff.after.name },
      ),
    ),
  ];
}

import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { located, note } from '../base/findings';
import { ClusterDiff, placeOf } from '../checks/ClusterDiff';
import { inventoryOf } from '../inventory/inventoryOf';
import { isUngated } from '../plan/mend/gaps';
import { otherBranchOf } from '../repository/otherRevision';
import { Repository } from '../repository/types';
import { fromNothing } from './fromNothing';
import { placedAndSorted } from './places';
import {
  asWarning,
  breaksBuild,
  runCheck,
  STANDING_CHECKS,
} from './standingChecks';
import { AuditInput } from './types';
import { unappliedFiles } from './unappliedFiles';

function checkGates(diff: ClusterDiff): Finding[] {
  const { after, recipes } = diff.input;
  return inventoryOf(after, diff.after.name, recipes)
    .workloads.filter(workload => isUngated(recipes, workload))
    .map(({ ref, primary }) =>
      note(
        'health-not-gated',
        `\`${primary.unit.ref.name}\` can be Ready while the ${ref.kind} \`${ref.name}\` is broken.`,
        `Give that Kustomization \`healthCheckExprs\` for the kind, with \`wait\` or a health check.`,
        placeOf(diff, primary),
      ),
    );
}

/** What keeps the model from seeing all of a cluster. */
const checkSeen = ({ after }: ClusterDiff): Finding[] =>
  after.findings.filter(finding => !breaksBuild(finding)).map(asWarning);

/** Says that a cluster was passed over, if it follows another branch. */
export function onOtherBranch(
  repository: Repository,
  cluster: string,
): Finding | undefined {
  const branch = otherBranchOf(repository, cluster);
  return branch === undefined
    ? undefined
    : note(
        'other-revision',
        `\`${cluster}\` was not checked, because it follows the branch \`${branch}\`.`,
        'Check that branch too.',
        { cluster },
      );
}

/**
 * The faults of all that a repository holds. Each has a file and a line, and
 * one that several clusters have is listed for each.
 */
export function auditRepository(input: AuditInput): Finding[] {
  const { repository } = input;
  const checks = [...STANDING_CHECKS, checkGates, checkSeen];
  const auditCluster = (cluster: string) => {
    const diff = fromNothing(input, cluster);
    return located(
      checks.flatMap(check => runCheck(check, diff)),
      { cluster },
    );
  };
  return placedAndSorted(repository, [
    ...repository.findings.map(finding =>
      finding.code === 'no-clusters' ? finding : asWarning(finding),
    ),
    ...unappliedFiles(repository, repository.snapshot.paths()),
    ...repository.clusterNames.flatMap(
      name => onOtherBranch(repository, name) ?? auditCluster(name),
    ),
  ]);
}

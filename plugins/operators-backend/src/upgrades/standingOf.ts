import { ClusterHealth } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  compareVersions,
  InstalledOperator,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { FleetCluster } from '../fleet/Fleet';
import { HealthyOperators } from './HealthyOperators';

/** How an operator stands on one cluster of a rollout. */
export interface Standing {
  cluster: FleetCluster;
  operator: InstalledOperator;
  /** The cluster runs another version than Git pins. */
  isMoving: boolean;
  /** With all its workloads, at that version. Absent unless they are healthy now. */
  healthyMs?: number;
}

/** Looks at an operator and its workloads, and keeps the clock of their health. */
export async function standingOf(
  clock: HealthyOperators,
  cluster: FleetCluster,
  operator: InstalledOperator,
  health?: ClusterHealth,
): Promise<Standing> {
  const { name, version } = operator;
  const own = health?.operators.find(({ subject }) => subject.name === name);
  if (!own || !version) {
    return { cluster, operator, isMoving: false };
  }
  const differs = (seen?: string) =>
    seen ? compareVersions(seen, version) !== 0 : false;
  // With no recipe Git pins a chart, whose number need not be the Deployment's. Health then tells that it has arrived.
  const hasChart =
    !operator.recipe &&
    !cluster.isPinned &&
    own.diagnosis.verdict === 'healthy';
  // Health may have been read at another commit than the operator was.
  const isMoving =
    differs(own.gitVersion) || (!hasChart && differs(own.runningVersion));
  const rows = [
    own,
    ...health!.workloads.filter(({ subject }) => subject.operator === name),
  ];
  const verdicts = rows.map(({ stale, diagnosis }) =>
    stale ? 'unknown' : diagnosis.verdict,
  );
  const key = { cluster: cluster.name, operator: name };
  if (verdicts.includes('degraded') || verdicts.includes('missing')) {
    await clock.seeBroken(key);
  }
  const isHealthy = !isMoving && verdicts.every(each => each === 'healthy');
  const healthyMs = isHealthy
    ? await clock.seeHealthy(key, version)
    : undefined;
  return { cluster, operator, isMoving, healthyMs };
}

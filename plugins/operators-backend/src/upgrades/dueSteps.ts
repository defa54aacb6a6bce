import {
  ChartVersion,
  isPinnedByGit,
  nextRelease,
  Release,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { Standing } from './standingOf';

/** An upgrade of one operator on one cluster. */
export interface Step {
  target: Standing;
  release: Release;
  /** The cluster before it, which has proven a version. */
  provenOn?: Standing;
}

/**
 * The steps that one operator may take along an order of clusters, most urgent
 * first. A version goes to the end of the order before the first cluster gets
 * another, so the list ends where a cluster still waits.
 */
export function dueSteps(
  order: (Standing & { charts: ChartVersion[] })[],
  healthyForMs: number,
): Step[] {
  const steps: Step[] = [];
  for (const index of [...order.keys()].slice(1).concat(0)) {
    const [provenOn, target] = [order[index - 1], order[index]];
    const isKnown = [provenOn ?? target, target].every(({ operator }) =>
      isPinnedByGit(operator),
    );
    const release =
      isKnown &&
      nextRelease(target.operator, target.charts, provenOn?.operator.version);
    if (target.isMoving) {
      break;
    }
    if (release) {
      if (provenOn && (provenOn.healthyMs ?? -1) < healthyForMs) {
        break;
      }
      steps.push({ target, release, provenOn });
    }
  }
  return steps;
}

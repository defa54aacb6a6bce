import { FleetFailure } from '../fleet/Fleet';
import { Access } from './Access';

export const SOME_REPOSITORY_FAILED =
  'A repository cannot be used, so some clusters are left out.';

/** Whether a caller may learn which repository failed. Its clusters are unknown, so that takes rights on all. */
export function seesFailures(access: Pick<Access, 'spansFleet'>): boolean {
  return access.spansFleet('operator') || access.spansFleet('workload');
}

export function describeFailures(
  failures: FleetFailure[],
  access: Access,
): string[] {
  return failures.length === 0 || seesFailures(access)
    ? failures.map(({ url, message }) => `${url}: ${message}`)
    : [SOME_REPOSITORY_FAILED];
}

import { FleetFailure } from '../Fleet';
import { Access } from './Access';

/** Whose clusters a failed repository holds is not known, so only those with rights on all learn which it is. */
export function describeFailures(
  failures: FleetFailure[],
  access: Access,
): string[] {
  return failures.length === 0 ||
    access.spansFleet('operator') ||
    access.spansFleet('workload')
    ? failures.map(({ url, message }) => `${url}: ${message}`)
    : ['A repository cannot be read, so its clusters are left out.'];
}

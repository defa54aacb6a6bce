import {
  Cause,
  LINK_ROLES,
  LinkRole,
  Verdict,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { ALERT_CAUSES } from '../../recipes/types';
import { Observed } from '../../status/Observer';
import { Links } from '../chain/types';

export interface Lead extends Observed {
  role: LinkRole;
}

export const isBroken = ({ verdict }: { verdict: Verdict }): boolean =>
  verdict === 'degraded' || verdict === 'missing';

const isWaiting = ({ verdict }: Lead) =>
  verdict === 'progressing' || verdict === 'suspended';

/** A custom resource that fails while its pod or volume is stuck only repeats that. */
function isEcho(lead: Lead, all: Lead[]): boolean {
  const stuck = (role: LinkRole) =>
    all.some(
      other =>
        other.role === role && other.verdict === 'degraded' && other.cause,
    );
  if (lead.cause === 'not-picked-up' || lead.cause === 'status-outdated') {
    return (
      lead.role === 'resources' &&
      all.some(
        other =>
          other.role === 'operator' && (isBroken(other) || isWaiting(other)),
      )
    );
  }
  return (
    lead.role === 'resources' &&
    (!lead.cause || ALERT_CAUSES.some(cause => cause === lead.cause)) &&
    (stuck('pods') || stuck('volumes'))
  );
}

const leadsOf = (links: Links): Lead[] =>
  LINK_ROLES.flatMap(role =>
    (links[role] ?? []).map(observed => ({ ...observed, role })),
  );

/** Faults that no other link of a chain brings about. */
const OWN_FAULTS: (Cause | undefined)[] = [
  'suspended',
  'image-pull',
  'crash-loop',
  'out-of-memory',
  'scaled-to-zero',
  'volume-not-bound',
  'volume-not-resized',
  'expired',
  'backup-failed',
];

/** Whether a link has a fault of its own, whatever else is broken. */
export function hasOwnFault(links: Links, role: LinkRole): boolean {
  const all = leadsOf(links);
  return all.some(
    lead =>
      lead.role === role &&
      OWN_FAULTS.includes(lead.cause) &&
      !lead.symptom &&
      !isEcho(lead, all),
  );
}

/**
 * The object to lead with: the first broken one in the chain's order, passing
 * over those that only report that a later one is broken.
 */
export function firstBroken(links: Links): Lead | undefined {
  const all = leadsOf(links);
  const causes = all.filter(lead => !lead.symptom && !isEcho(lead, all));
  const symptoms = all.filter(lead => !causes.includes(lead));
  // A symptom nearer to the workload is nearer to its cause.
  const nearest = [...symptoms].reverse();
  return (
    causes.find(isBroken) ??
    causes.find(({ verdict }) => verdict === 'suspended') ??
    causes.find(isWaiting) ??
    nearest.find(isBroken) ??
    symptoms.find(lead => isWaiting(lead) && lead.object && !lead.cause) ??
    symptoms.find(lead => isWaiting(lead) && lead.object) ??
    nearest.find(lead => lead.cause === 'not-applied') ??
    symptoms.find(isWaiting) ??
    all.find(({ verdict }) => verdict === 'unknown') ??
    // A healthy object with a cause is worth a mention, such as an upgrade that is held.
    all.find(({ verdict, cause }) => verdict === 'healthy' && cause)
  );
}

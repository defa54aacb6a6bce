import {
  Chain,
  ChainLink,
  compareVerdicts,
  LINK_ROLES,
  LinkRole,
  ObjectHealth,
  ReadState,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { truncate, uniq } from 'lodash';
import { Observed } from '../status/Observer';
import { Links, Trace } from './chain/types';
import { diagnose } from './diagnosis/diagnose';
import { hasOwnFault } from './diagnosis/firstBroken';

/** Helm and kustomize can put a whole manifest in a message. */
export const shorten = (text: string): string =>
  truncate(text, { length: 2000 });

const RESTS_ON: Record<LinkRole, LinkRole[]> = {
  source: [],
  install: ['source'],
  operator: ['install'],
  crds: ['operator'],
  delivery: ['source', 'crds'],
  resources: ['delivery'],
  pods: ['resources'],
  volumes: ['resources'],
};

/** The nearest links before a role, stepping over those that the chain lacks. */
function restsOn(links: Links, role: LinkRole): LinkRole[] {
  return uniq(
    RESTS_ON[role].flatMap(before =>
      links[before] ? before : restsOn(links, before),
    ),
  );
}

function describeObject(observed: Observed): ObjectHealth {
  const { ref, verdict, reason, cause, since } = observed;
  return { ref, verdict, reason: shorten(reason), cause, since };
}

function describeLink(
  links: Links,
  role: LinkRole,
  leading?: LinkRole,
): ChainLink {
  const observed = links[role]!;
  const [worst] = [...observed].sort(
    (a, b) =>
      compareVerdicts(a.verdict, b.verdict) ||
      Number(a.symptom ?? false) - Number(b.symptom ?? false),
  );
  const fault = () =>
    role === leading || hasOwnFault(links, role) ? 'cause' : 'consequence';
  const isAtFault =
    worst.verdict !== 'healthy' &&
    (worst.verdict !== 'unknown' || role === leading);
  return {
    role,
    ...(isAtFault && { fault: fault() }),
    verdict: worst.verdict,
    reason: shorten(worst.reason),
    after: restsOn(links, role),
    objects: observed.map(describeObject),
  };
}

function stateOf({ primary, links }: Trace, waiting: boolean): ReadState {
  if (primary.failure) {
    return primary.failure.status;
  }
  const awaited = (links.resources ?? links.install ?? []).some(
    ({ cause }) => cause === 'not-applied',
  );
  return waiting && awaited && !primary.object ? 'not-applied' : 'read';
}

/** What may leave the backend: verdicts and messages, and no object. */
export function describeTrace(
  name: string,
  trace: Trace,
): Pick<Chain, 'state' | 'authProvider' | 'diagnosis' | 'links'> {
  const { links, primary } = trace;
  const diagnosis = diagnose(name, trace);
  return {
    state: stateOf(trace, diagnosis.verdict === 'progressing'),
    authProvider: primary.failure?.authProvider,
    diagnosis: {
      ...diagnosis,
      message: diagnosis.message && shorten(diagnosis.message),
    },
    links: LINK_ROLES.filter(role => links[role]).map(role =>
      describeLink(links, role, diagnosis.link),
    ),
  };
}

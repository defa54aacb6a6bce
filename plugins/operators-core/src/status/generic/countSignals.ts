import { isNumber, isString, words } from 'lodash';
import { Signal } from './signal';

type Role = 'ready' | 'updated' | 'wanted' | 'unready' | 'failed' | 'total';

/** The word that says what a count counts. The first that a key has decides. */
const ROLES: [Role, RegExp][] = [
  ['failed', /^(failed|errored|unhealthy|degraded|invalid)$/],
  ['unready', /^(unavailable|unready|not)$/],
  ['ready', /^(ready|available|healthy)$/],
  ['updated', /^updated$/],
  ['wanted', /^(desired|expected|wanted)$/],
  ['total', /^(total|size)$/],
];
const FILLER = /^(number|num|count|of|scheduled|current)$/;
/** Limits, history and capacity count nothing that runs now. */
const NO_COUNT =
  /^(max|min|last|prev)|(attempts|seconds|time|generation)$|bytes|cpu|memory|storage|capacity|updates|versions/i;

interface Count {
  role: Role;
  /** What it counts, such as `replicas`. Empty in `ready: 2`. */
  things: string;
  value: number;
}

function countsIn(fields: Record<string, unknown>): Count[] {
  return Object.entries(fields).flatMap(([key, written]) => {
    const value = Array.isArray(written) ? written.length : written;
    const all = words(key).map(word => word.toLowerCase());
    const [role = 'total'] =
      ROLES.find(([, pattern]) => all.some(word => pattern.test(word))) ?? [];
    const things = all
      .filter(word => !FILLER.test(word))
      .filter(word => !ROLES.some(([, pattern]) => pattern.test(word)))
      .join(' ');
    // A list is a count only where its name says of what, as `failedNodes` does.
    const counts = isNumber(written) || role === 'failed' || role === 'unready';
    return isNumber(value) && counts && !NO_COUNT.test(key)
      ? { role, things, value }
      : [];
  });
}

function shareSignal(ready: number, wanted: number, things: string): Signal {
  return {
    level: ready >= wanted ? 'well' : 'incomplete',
    reason: `${ready} of ${wanted} ${things && `${things} `}are ready.`,
  };
}

/** Such as `ready: 2/3`. */
function fractionSignals(status: Record<string, unknown>): Signal[] {
  return Object.entries(status).flatMap(([key, value]) => {
    const named = /ready|available|healthy|replicas/i.test(key);
    const match =
      named && isString(value) && /^(\d+) ?\/ ?([1-9]\d*)$/.exec(value);
    return match ? shareSignal(Number(match[1]), Number(match[2]), '') : [];
  });
}

/** Counts such as `readyMembers` or `numberUnavailable`, against how many are wanted. */
export function countSignals(
  status: Record<string, unknown>,
  spec: Record<string, unknown> = {},
): Signal[] {
  const counts = countsIn(status);
  const find = (among: Count[], role: Role, things: string) =>
    among.find(one => one.role === role && one.things === things)?.value;
  const signals = counts.flatMap<Signal>(({ role, things, value }) => {
    const subject = `its ${things || 'parts'}`;
    if (role === 'failed' && value > 0) {
      return { level: 'unready', reason: `${value} of ${subject} failed.` };
    }
    if (role === 'unready' && value > 0) {
      return {
        level: 'incomplete',
        reason: `${value} of ${subject} are not ready.`,
      };
    }
    const wanted =
      find(countsIn(spec), 'total', things) ??
      find(counts, 'wanted', things) ??
      find(counts, 'total', things);
    if (!wanted) {
      return [];
    }
    if (role === 'updated' && value < wanted) {
      return {
        level: 'incomplete',
        reason: `${value} of ${wanted} of ${subject} are up to date.`,
      };
    }
    return role === 'ready' ? shareSignal(value, wanted, things) : [];
  });
  return [...signals, ...fractionSignals(status)];
}

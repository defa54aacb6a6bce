import { words } from 'lodash';
import { toneOf } from './tone';

/**
 * What it means for a condition or a flag to be true. A `goal` should be true
 * and a `fault` false. A `milestone` stays true through later trouble, so only
 * its absence says anything. An `activity` is work under way.
 */
export type Polarity = 'goal' | 'milestone' | 'fault' | 'activity' | 'pause';

const MILESTONE =
  /^(initiali[sz]ed|scheduled|created|started|launched|registered|submitted|observed)$/;

const REVERSING = /^(un|dis(?!cover|tribut)|mis|out|over|de(?!ploy|liver|fin))/;

/** In English, the last word says what the others are. */
const headOf = (name: string) => words(name).at(-1)?.toLowerCase() ?? '';

/** Whether a prefix turns its last word round, as in `Disrupted` or `Outdated`. */
export const isReversed = (name: string): boolean =>
  REVERSING.test(headOf(name));

/** Reads a name such as `StorageReady`, `HasErrors` or `Discoverable`. */
export function polarityOf(name: string): Polarity | undefined {
  const head = headOf(name);
  const tone = toneOf(name);
  if (tone === 'bad' || tone === 'negated') {
    // In `RetryPolicyReady`, the bad word is only the subject.
    const first = words(name).slice(0, -1).join(' ');
    const isSubject = head === 'ready' && toneOf(first) === 'bad';
    return isSubject && !/not?$/i.test(first) ? 'goal' : 'fault';
  }
  if (tone === 'paused') {
    return 'pause';
  }
  if (tone === 'busy') {
    return 'activity';
  }
  if (MILESTONE.test(head)) {
    return 'milestone';
  }
  const isAbility = /^(?!i[nmr]).{4,}[ai]ble$/.test(head) && !isReversed(name);
  return tone === 'good' || isAbility ? 'goal' : undefined;
}

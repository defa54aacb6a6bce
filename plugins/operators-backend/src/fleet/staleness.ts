import { compact, min } from 'lodash';
import { DateTime } from 'luxon';

/** How an answer marks files that could not be read again. */
export interface Staleness {
  gitReadAt?: string;
  /** One sentence with their age, or none. */
  problems: string[];
}

/** The oldest of the readings decides. */
export function stalenessOf(readings: { staleSince?: Date }[]): Staleness {
  const since = min(compact(readings.map(({ staleSince }) => staleSince)));
  if (!since) {
    return { problems: [] };
  }
  const ago = DateTime.fromJSDate(since).toRelative({ locale: 'en' });
  return {
    gitReadAt: since.toISOString(),
    problems: [
      `The Git host cannot be read right now, so this uses the repository as it was ${ago}.`,
    ],
  };
}

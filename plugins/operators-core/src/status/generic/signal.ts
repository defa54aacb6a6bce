import { Verdict } from '@operator-onboarding/backstage-plugin-operators-common';
import { Tone } from './tone';

/**
 * The kinds of evidence, strongest first, with the verdict of each. To be
 * unready is a failure only where nothing says that work is under way. What
 * cannot be understood is a doubt, which outweighs every good sign.
 */
export const LEVELS = {
  failed: 'degraded',
  paused: 'suspended',
  working: 'progressing',
  unready: 'degraded',
  incomplete: 'progressing',
  doubt: 'unknown',
  well: 'healthy',
} satisfies Record<string, Verdict>;

export type Level = keyof typeof LEVELS;

export const LEVEL_OF_TONE: Record<Tone, Level> = {
  bad: 'failed',
  paused: 'paused',
  busy: 'working',
  negated: 'unready',
  good: 'well',
};

/** One piece of evidence in a status. */
export interface Signal {
  level: Level;
  reason: string;
  since?: string;
}

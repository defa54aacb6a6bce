import {
  Preview,
  PullRequestProgress,
  SubjectProgress,
  Verdict,
  worstVerdict,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { statusOf } from '../components/looks';
import { isError } from '../forms/findings';

export type Outcome = Exclude<Verdict, 'missing'>;

/** Being out of Git is success only for a request that removes. */
export function outcomeOfSubject(
  { presence, health }: SubjectProgress,
  removal: boolean,
): Outcome {
  if (health) {
    const { verdict } = health.diagnosis;
    if (statusOf(health) === 'not-applied') return 'progressing';
    return verdict === 'missing' ? 'degraded' : verdict;
  }
  if (!removal || presence === 'declared' || presence === 'unread') {
    return 'unknown';
  }
  return presence === 'leaving' ? 'progressing' : 'healthy';
}

/** How a merged pull request is doing. What could not be read is never green. */
export function outcomeOf(
  { subjects, problems }: PullRequestProgress,
  removal: boolean,
): Outcome {
  const outcomes = subjects.map(row => outcomeOfSubject(row, removal));
  // While a change arrives, what it has yet to create cannot be read.
  if (outcomes.includes('progressing') && !outcomes.includes('degraded')) {
    return 'progressing';
  }
  const worst = worstVerdict(outcomes) as Outcome;
  return worst === 'healthy' && problems.length > 0 ? 'unknown' : worst;
}

/** Where the second of two pull requests stands, by a preview of the same requests. */
export function secondOf({
  files,
  findings,
}: Preview): 'waiting' | 'due' | 'blocked' | 'done' {
  const errors = findings.filter(isError);
  const allAre = (code: string) => errors.every(error => error.code === code);
  if (errors.length === 0) return files.length > 0 ? 'due' : 'done';
  if (allAre('workload-unknown')) return 'done';
  return allAre('protection-not-applied') ? 'waiting' : 'blocked';
}

import { isPlainObject, isString, upperFirst } from 'lodash';
import { Condition, conditionsOf, listOf, wordsOf } from '../conditions';
import { isReversed, polarityOf } from './polarity';
import { Level, LEVEL_OF_TONE, Signal } from './signal';
import { toneOf } from './tone';

/** By convention, these sum up an object's other conditions. */
const SUMMARY = /^(Ready|Available|Healthy)$/i;

/** These are part of being well, even beside a summary that says yes. */
const ESSENTIAL =
  /^(Ready|Available|Healthy|Synced|Reconciled|Accepted|Programmed|Valid|ResolvedRefs)$/i;

/** A part that should work, such as `StorageReady`, and not an option such as `BackupConfigured`. */
const VITAL =
  /(Ready|Available|Healthy|Synced|Reconciled|Valid|Succeeded|Success(ful)?|Running|Reachable|Connected)$/;

/** The reason for a condition that is false because nobody asked for it. */
const UNWANTED = /Disabled|Not(Enabled|Required|Needed|Configured|Applicable)/;

/** Advice and history, which operators leave on objects that work. */
const ADVISORY = /Warning|Deprecat|Upgrad(e?able|eAvailable)|UpdateAvailable/;

/** How Go's errors read. A single bad word in a message may be only a name. */
const ERROR_TEXT = /^(error|failed|unable|cannot)\b|failed to|error:/i;

/** The key of a list or a map of conditions. */
export const CONDITIONS = /conditions?$/i;

export const hasSummary = (conditions: Condition[]): boolean =>
  conditions.some(({ type }) => SUMMARY.test(type));

function entriesIn(value: any): object[] {
  if (!isPlainObject(value)) {
    return listOf(value);
  }
  return value.type
    ? [value]
    : Object.entries<any>(value).map(([type, entry]) => ({
        type,
        ...(isPlainObject(entry) ? entry : { status: entry }),
      }));
}

/** The conditions of a status, also as a map or under another key. Of a log, each type's latest. */
export function conditionsIn(status: Record<string, unknown>): Condition[] {
  const conditions = Object.entries(status)
    .filter(([key]) => CONDITIONS.test(key))
    .flatMap(([, value]) => entriesIn(value))
    .map((entry: any) => ({
      ...entry,
      type: [entry.type, entry.name].find(isString),
      status: upperFirst(
        String(entry.status ?? entry.state ?? '').toLowerCase(),
      ),
    }));
  const all = conditionsOf({ conditions });
  return all.filter(
    ({ type, since = '' }) =>
      !since ||
      !all.some(one => one.type === type && (one.since ?? '') > since),
  );
}

function levelOfGoal(
  { type, status, reason, message }: Condition,
  summarised: boolean,
): Level | undefined {
  const why = toneOf(reason);
  const tellsOfError = ERROR_TEXT.test(message ?? '');
  if (status === 'True' || toneOf(status) === 'good') {
    if (why === 'bad') {
      return SUMMARY.test(type) ? 'failed' : 'doubt';
    }
    // Some controllers set `True` to mean "I have looked", and put the outcome in words.
    return tellsOfError || (why === 'negated' && SUMMARY.test(type))
      ? 'doubt'
      : 'well';
  }
  if (toneOf(status) === 'bad' || (why === 'bad' && status !== 'Unknown')) {
    return 'failed';
  }
  if (summarised && !ESSENTIAL.test(type)) {
    if (why === 'good' || UNWANTED.test(reason ?? '')) {
      return undefined;
    }
    return VITAL.test(type) || toneOf(message) === 'bad' ? 'doubt' : undefined;
  }
  if (tellsOfError && status === 'False') {
    return 'failed';
  }
  if (why === 'busy' || why === 'paused') {
    return LEVEL_OF_TONE[why];
  }
  if (status === '') {
    return 'doubt';
  }
  return status === 'Unknown' ? 'incomplete' : 'unready';
}

/** Where the type does not tell which status is the good one, the reason and the message may. */
function levelByReason(
  { type, status, reason, message }: Condition,
  summarised: boolean,
): Level | undefined {
  const why = toneOf(reason);
  if (why === 'bad') {
    return status === 'Unknown' ? 'doubt' : 'failed';
  }
  if (why === 'good') {
    return status === 'True' ? 'well' : undefined;
  }
  if (toneOf(status) === 'bad') {
    return 'failed';
  }
  const worrying =
    toneOf(message) === 'bad' ||
    (status === 'True' ? isReversed(type) : !summarised && !isReversed(type));
  return worrying && !UNWANTED.test(reason ?? '') ? 'doubt' : undefined;
}

function levelOf(condition: Condition, summarised: boolean): Level | undefined {
  const { type, status, reason } = condition;
  const why = toneOf(reason);
  // Some controllers list only the conditions that hold, and give them no status.
  const holds = status === 'True' || status === '';
  if (ADVISORY.test(type)) {
    return holds && why === 'bad' ? 'doubt' : undefined;
  }
  if (type === 'Running' && status === 'True' && reason === 'Running') {
    // In operators built on Ansible, it is the playbook that runs.
    return 'working';
  }
  switch (polarityOf(type)) {
    case 'goal':
      return levelOfGoal(condition, summarised);
    case 'milestone':
      return holds ? undefined : levelOfGoal(condition, summarised);
    case 'fault':
      if (!holds) {
        return undefined;
      }
      return toneOf(type) === 'negated' && why === 'busy'
        ? 'working'
        : 'failed';
    case 'pause':
      return holds ? 'paused' : undefined;
    case 'activity':
      if (!holds) {
        return status === 'False' && why === 'bad' ? 'failed' : undefined;
      }
      // A Deployment's `Progressing` stays true, with a good reason, when done.
      if (why === 'good') {
        return undefined;
      }
      return why && why !== 'negated' ? LEVEL_OF_TONE[why] : 'working';
    default:
      return levelByReason(condition, summarised);
  }
}

export function conditionSignals(conditions: Condition[]): Signal[] {
  const summarised = conditions.some(
    ({ type, status }) => SUMMARY.test(type) && status === 'True',
  );
  return conditions.flatMap(condition => {
    const level = levelOf(condition, summarised);
    return level
      ? [{ level, reason: wordsOf(condition), since: condition.since }]
      : [];
  });
}

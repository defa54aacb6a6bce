import { isBoolean, isPlainObject, isString } from 'lodash';
import { listOf, textOf } from '../conditions';
import { polarityOf } from './polarity';
import { Level, LEVEL_OF_TONE, Signal } from './signal';
import { toneOf } from './tone';

const STATE_FIELD = /(phase|state|status|health|result)$/i;
/** These speak for the whole object, so a value that we cannot read is a doubt. */
const MAIN_STATE = /^(current|overall)?(phase|state|status|health)$/i;
/** What is wanted or chosen, and names. None of them reports anything. */
const NO_REPORT =
  /^(desired|target|expected|requested|prev)|(name|kind|type|policy|mode|strategy|action|level|reason|message)$/i;
/** One word or a few run together, as the values of an enum are written. */
const ENUM_VALUE = /^[A-Z][A-Za-z_]*$/;
const ERROR_FIELD =
  /(^err|[eE]rrors?|[fF]ailures?|[pP]roblems|[vV]iolations)(Msg|Messages?|Reason|Details?)?$/;
const PAST = /^(last|prev)/;
/** Flags that are false until work is done, and flags that give its outcome. */
const READY_FLAG = /(ready|readyToUse)$|^(is)?available$/i;
const OUTCOME_FLAG =
  /^(is)?(healthy|valid|pass|passed|success|succeeded|ok|synced|applied|reconciled|connected)$/i;

function errorText(value: any): string | undefined {
  const [first] = listOf([value].flat());
  const text = textOf(first) ?? textOf(first?.message);
  return /^(none|null|<nil>|0|false)$/i.test(text ?? '') ? undefined : text;
}

function levelOfFlag(key: string, value: boolean): Level | undefined {
  const polarity = polarityOf(key);
  if (polarity === 'fault' || polarity === 'pause') {
    const level = polarity === 'fault' ? 'failed' : 'paused';
    return value && !/(disabled|warning)$/i.test(key) ? level : undefined;
  }
  if (READY_FLAG.test(key)) {
    return value ? 'well' : 'incomplete';
  }
  if (OUTCOME_FLAG.test(key)) {
    return value ? 'well' : 'unready';
  }
  return undefined;
}

function levelOfText(key: string, value: string): Level | undefined {
  const tone = toneOf(value);
  if (/^(true|false)$/i.test(value)) {
    return levelOfFlag(key, /true/i.test(value));
  }
  if (STATE_FIELD.test(key) || polarityOf(key) === 'goal') {
    return tone && LEVEL_OF_TONE[tone];
  }
  // A field named after a component often holds its state, as in `redis: Failed`.
  return ENUM_VALUE.test(value) && (tone === 'bad' || tone === 'negated')
    ? LEVEL_OF_TONE[tone]
    : undefined;
}

/** The phases, states and flags of a status, or of a part of one. */
export function fieldSignals(status: Record<string, unknown>): Signal[] {
  const message = textOf(status.message) ?? textOf(status.reason);
  return Object.entries(status)
    .filter(([key]) => !NO_REPORT.test(key))
    .flatMap(([key, value]) => {
      const level =
        (isBoolean(value) && levelOfFlag(key, value)) ||
        (isString(value) && levelOfText(key, value));
      return level
        ? { level, reason: message ?? `Its ${key} is ${value}.` }
        : [];
    });
}

/** Fields such as `error` or `validationErrors`. A `lastError` may be over, and is only a doubt. */
export function errorSignals(status: Record<string, unknown>): Signal[] {
  return Object.entries(status).flatMap<Signal>(([key, value]) => {
    if (!ERROR_FIELD.test(key)) {
      return [];
    }
    const texts = isPlainObject(value) ? Object.values(value as object) : [];
    const reason = errorText(value) ?? errorText(texts.flat());
    return reason ? { level: PAST.test(key) ? 'doubt' : 'failed', reason } : [];
  });
}

/** A main state in a word that we do not know. */
export function unreadStates(status: Record<string, unknown>): Signal[] {
  return Object.entries(status).flatMap<Signal>(([key, value]) =>
    MAIN_STATE.test(key) && textOf(value) && !toneOf(value as string)
      ? {
          level: 'doubt',
          reason: `Its ${key} is ${value}, and there is no rule that says what that means.`,
        }
      : [],
  );
}

/** Prose can show that something is wrong, but never that all is well. */
export function proseSignals(
  status: Record<string, unknown>,
  level: Level,
): Signal[] {
  return Object.entries(status).flatMap(([key, value]) => {
    const isProse = /(reason|message|msg|description)$/i.test(key);
    const reason = isProse && !PAST.test(key) && textOf(value);
    return reason && toneOf(reason) === 'bad' ? { level, reason } : [];
  });
}

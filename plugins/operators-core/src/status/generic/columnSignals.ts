import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { get, isBoolean, isString, toPath } from 'lodash';
import { conditionsOf, listOf, wordsOf } from '../conditions';
import { conditionSignals } from './conditionSignals';
import { polarityOf } from './polarity';
import { Level, LEVEL_OF_TONE, Signal } from './signal';
import { toneOf } from './tone';

const STATE_COLUMN = /(phase|state|status|health)$/i;
const CONDITION_PATH =
  /^\.status\.conditions\[\?\(@\.type ?== ?["'](.+)["']\)\]\.status$/;
const FIELD_PATH = /^\.status(\.[\w-]+)+$/;

/** A word's meaning can depend on the words that it was chosen from. */
function levelAmong(value: string, choices: string[]): Level | undefined {
  const tone = toneOf(value);
  const ends = choices.some(one => /^(succe|complete)/i.test(one));
  if (/^running$/i.test(value) && ends) {
    return 'working';
  }
  if (tone) {
    return LEVEL_OF_TONE[tone];
  }
  // Where every other choice is trouble or waiting, this is the one to reach.
  const others = choices.filter(
    one => one && one !== value && !/^unknown$/i.test(one),
  );
  const isGoal =
    choices.includes(value) &&
    !/^unknown$/i.test(value) &&
    others.some(one => toneOf(one) === 'bad') &&
    others.every(one => ![undefined, 'good'].includes(toneOf(one)));
  return isGoal ? 'well' : 'doubt';
}

function signalsOfColumn(
  object: KubernetesObject,
  { name, jsonPath }: { name: string; jsonPath: string },
  schema: unknown,
): Signal[] {
  const isGoal = polarityOf(name) === 'goal';
  const type = CONDITION_PATH.exec(jsonPath)?.[1];
  if (type) {
    const found = conditionsOf(object.status).find(one => one.type === type);
    if (!found) {
      const reason = `It has no ${type} condition yet.`;
      return isGoal ? [{ level: 'incomplete', reason }] : [];
    }
    // The column's name says what the condition stands for.
    const message = wordsOf(found);
    return isGoal ? conditionSignals([{ ...found, type: name, message }]) : [];
  }
  const path = FIELD_PATH.test(jsonPath) ? toPath(jsonPath.slice(1)) : [];
  const value = get(object, path);
  const reason = `Its ${path.slice(1).join('.')} is ${value}.`;
  if (isGoal && (isBoolean(value) || /^(true|false)$/i.test(value))) {
    return [{ level: /true/i.test(value) ? 'well' : 'incomplete', reason }];
  }
  if (!STATE_COLUMN.test(name) || !isString(value) || !value) {
    return [];
  }
  const { enum: choices } = {
    ...get(
      schema,
      path.flatMap(key => ['properties', key]),
    ),
  } as { enum?: unknown };
  const level = levelAmong(value, listOf(choices).filter(isString));
  return level ? [{ level, reason }] : [];
}

/** What `kubectl get` shows: the fields that the kind's authors chose as its state. */
export function columnSignals(
  object: KubernetesObject,
  crd?: KubernetesObject,
): Signal[] {
  const version = listOf(crd?.spec?.versions).find(({ name }) =>
    object.apiVersion.endsWith(`/${name}`),
  );
  return listOf(version?.additionalPrinterColumns)
    .filter(({ name, jsonPath }) => isString(name) && isString(jsonPath))
    .flatMap(column =>
      signalsOfColumn(object, column, version.schema?.openAPIV3Schema),
    );
}

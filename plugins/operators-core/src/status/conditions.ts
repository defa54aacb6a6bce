import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, isString, max, upperFirst } from 'lodash';
import { Judgement, progressing } from './judgement';

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  since?: string;
  observedGeneration?: unknown;
}

export function textOf(value: unknown): string | undefined {
  return isString(value) && value.trim() ? value.trim() : undefined;
}

export function listOf<T = any>(value: unknown): T[] {
  return Array.isArray(value) ? value.filter(Boolean) : [];
}

/** The `conditions` of a status, or of a part of one. */
export function conditionsOf(status: any): Condition[] {
  return listOf(status?.conditions)
    .filter(entry => textOf(entry.type))
    .map(entry => ({
      type: entry.type,
      // Some controllers write a boolean, or `true` in lower case.
      status: upperFirst(String(entry.status ?? '')),
      reason: textOf(entry.reason),
      message: textOf(entry.message),
      since: textOf(entry.lastTransitionTime),
      observedGeneration: entry.observedGeneration,
    }));
}

export function findCondition(
  object: KubernetesObject,
  type: string,
  status?: 'True' | 'False',
): Condition | undefined {
  return conditionsOf(object.status).find(
    entry => entry.type === type && (!status || entry.status === status),
  );
}

/** The controller's message or, where it gave none, the condition itself. */
export function wordsOf({ type, status, reason, message }: Condition): string {
  return message ?? `${type} is ${status}${reason ? ` (${reason})` : ''}.`;
}

export function hasStatus(object: KubernetesObject): boolean {
  return !isEmpty(object.status);
}

/** When the status, or the rest of the object, was last written. */
export function lastWritten(
  { metadata }: KubernetesObject,
  part: 'status' | 'spec',
): string | undefined {
  const times = listOf(metadata?.managedFields)
    .filter(entry => entry.fieldsV1?.[`f:${part}`])
    .map(entry => entry.time as string);
  return max(times) ?? metadata?.creationTimestamp;
}

export function lastChanged(object: KubernetesObject): string | undefined {
  return max([lastWritten(object, 'spec'), lastWritten(object, 'status')]);
}

export function isOutdated(object: KubernetesObject, observed: unknown) {
  // A few controllers write the generation as a string, or write a hash.
  return Number(observed ?? NaN) < (object.metadata?.generation ?? NaN);
}

export function outdated(
  object: KubernetesObject,
  observed: unknown = object.status?.observedGeneration,
): Judgement | undefined {
  return isOutdated(object, observed)
    ? progressing(
        `The status describes generation ${observed}, but the spec is at generation ${object.metadata.generation}.`,
        { cause: 'status-outdated', since: lastWritten(object, 'spec') },
      )
    : undefined;
}

export function noStatusYet(object: KubernetesObject): Judgement {
  return progressing('Its controller has written no status yet.', {
    cause: 'not-picked-up',
    since: object.metadata?.creationTimestamp,
  });
}

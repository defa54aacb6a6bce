import { JsonObject, JsonValue } from '@backstage/types';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, isObject } from 'lodash';
import { error, isError, note, Refusal, warning } from '../../base/findings';
import { LIMITS } from '../../base/limits';
import { parseQuantity } from '../../base/quantity';
import { compareVersions } from '../compareVersions';
import { Guard } from './types';
import { checkRole } from './checkRole';
import { entriesOf, Entry } from './fields';
import { PresetScope } from './PresetScope';
import { resolveValues } from './resolveValues';
import { validateEntry } from './validateEntry';

export interface CheckedValues {
  values: JsonObject;
  findings: Finding[];
  /** The values fit their schemas, so manifests can be made from them. */
  wellFormed: boolean;
}

function overlongLists(value: unknown, field: string): Finding[] {
  if (Array.isArray(value) && value.length > LIMITS.listEntries) {
    return [
      error(
        'value-invalid',
        `\`${field}\` has ${value.length} entries, and the limit is ${LIMITS.listEntries}.`,
        'Spread them over several workloads, or write the manifest itself.',
        { field },
      ),
    ];
  }
  return Object.entries(isObject(value) ? value : {}).flatMap(([key, item]) =>
    overlongLists(item, `${field}.${key}`),
  );
}

/**
 * Resolves and judges a scope's values. After `previous` it judges only the
 * change, so that an old flaw in a running workload blocks nothing else.
 */
export function checkValues(
  given: PresetScope,
  previous?: JsonObject,
): CheckedValues {
  const excess = overlongLists(given.context.values, 'values');
  if (excess.length > 0) {
    return {
      values: given.context.values,
      findings: excess,
      wellFormed: false,
    };
  }
  const { values, findings } = resolveValues(given, previous);
  const entries = entriesOf(given.preset.fields, values, previous);
  const changed = entries.filter(isChanged);
  findings.push(...changed.flatMap(validateEntry));
  if (findings.some(isError)) {
    return { values, findings, wellFormed: false };
  }
  findings.push(...checkFields(given, values, previous));
  return { values, findings, wellFormed: true };
}

/** Holds values to the cluster's limits, the operator's versions and the recipe's guards. */
export function checkFields(
  given: PresetScope,
  values: JsonObject,
  previous?: JsonObject,
): Finding[] {
  const entries = entriesOf(given.preset.fields, values, previous);
  const changed = entries.filter(isChanged);
  const scope = given.withValues(values);
  const before = previous && given.withValues(previous);
  try {
    return [
      ...changed.flatMap(entry => [
        ...checkRole(entry, scope.context.cluster),
        ...checkSupport(entry, scope),
        ...checkDirection(entry),
      ]),
      ...entries.flatMap(entry =>
        entry.field.guards
          .filter(guard => fires(guard, entry, scope, before))
          .map(guard => guardFinding(guard, entry)),
      ),
    ];
  } catch (cause) {
    return findingsOf(cause);
  }
}

export function findingsOf(cause: unknown): Finding[] {
  if (cause instanceof Refusal) {
    return cause.findings;
  }
  throw cause;
}

function isChanged({ existed, value, previous }: Entry): boolean {
  return !existed || !isEqual(value, previous);
}

function checkSupport(entry: Entry, scope: PresetScope): Finding[] {
  const { field, value, label, path } = entry;
  if (!field.supported || value === undefined) {
    return [];
  }
  const { recipe, operatorVersion = 'of unknown version' } = scope.context;
  const operator = `${recipe.title} ${operatorVersion}`;
  const supported = scope.supports[field.supported];
  if (!supported) {
    return [
      note(
        'workload-version-unchecked',
        `${label} is \`${value}\`, and the recipe does not say what ${operator} runs.`,
        "Check the operator's release notes.",
        { field: path },
      ),
    ];
  }
  return supported.includes(String(value))
    ? []
    : [
        error(
          'workload-version-unsupported',
          `${label} is \`${value}\`, which ${operator} does not run.`,
          `Choose one of ${supported.join(', ')}, or change the operator's version first.`,
          { field: path },
        ),
      ];
}

function checkDirection(entry: Entry): Finding[] {
  const { field, existed, value, previous, label, path } = entry;
  if (!field.change || !existed) {
    return [];
  }
  const mayRise = field.change.allow === 'up';
  if (mayRise && (previous === undefined || !isLower(entry))) {
    return [];
  }
  return [
    error(
      'change-unsafe',
      `${label} cannot go from ${shown(previous)} to ${shown(value)}. ${field.change.reason}`,
      mayRise
        ? `Keep ${shown(previous)}, or go higher.`
        : `Leave it ${shown(previous)}.`,
      { field: path },
    ),
  ];
}

function isLower({ field, value, previous }: Entry): boolean {
  if (value === undefined) {
    return true;
  }
  const [now, was] = [String(value), String(previous)];
  return field.role === 'storage-size' || typeof value === 'number'
    ? Number(parseQuantity(now)) < Number(parseQuantity(was))
    : compareVersions(now, was) < 0;
}

function fires(
  guard: Guard,
  entry: Entry,
  scope: PresetScope,
  before?: PresetScope,
): boolean {
  const { value, previous = null, item = null, existed } = entry;
  const variables = { value, previous, item };
  if (value === undefined) {
    return false;
  }
  if (guard.on === 'change') {
    return existed && isChanged(entry) && scope.holds(guard.refuse, variables);
  }
  // Hand-written values may lack what a guard reads, and are not to blame.
  return isChanged(entry)
    ? scope.holds(guard.refuse, variables)
    : scope.attempt(guard.refuse, variables) === true &&
        before?.attempt(guard.refuse, variables) !== true;
}

function guardFinding(guard: Guard, { label, value, path }: Entry): Finding {
  const subject = isObject(value)
    ? `${label}:`
    : `${label} is ${shown(value)}.`;
  return { error, warning }[guard.severity](
    guard.on === 'change' ? 'change-unsafe' : 'value-guarded',
    `${subject} ${guard.message}`,
    guard.remedy,
    { field: path },
  );
}

function shown(value: JsonValue | undefined): string {
  if (value === undefined) {
    return 'unset';
  }
  return `\`${isObject(value) ? JSON.stringify(value) : value}\``;
}

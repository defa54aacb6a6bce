import { JsonObject } from '@backstage/types';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, isPlainObject, pickBy } from 'lodash';
import { error, warning } from '../../base/findings';
import { didYouMean } from '../../schema/didYouMean';
import { Field, Fields } from './types';
import { asTyped } from './asTyped';
import { applies, defaultOf, itemNamed } from './fields';
import { overrideItems } from './overrideItems';
import { PresetScope } from './PresetScope';

/**
 * The scope's values, with defaults and without fields that do not apply.
 * After `previous`, only what is new gets defaults: an absent value in a
 * running workload is a choice, and stays absent.
 */
export function resolveValues(
  scope: PresetScope,
  previous?: JsonObject,
): { values: JsonObject; findings: Finding[] } {
  const findings: Finding[] = [];

  function resolve(
    fields: Fields,
    input: JsonObject,
    before: JsonObject | undefined,
    path: string,
    scopeOf: (soFar: JsonObject) => PresetScope,
  ): JsonObject {
    // A form sends an emptied input as '', and an API caller as null.
    const given = pickBy(input, value => (value ?? '') !== '') as JsonObject;
    findings.push(...unknownKeys(fields, given, path));
    const values: JsonObject = {};
    for (const [key, field] of Object.entries(fields)) {
      const current = () => scopeOf({ ...given, ...values });
      if (!applies(field, values)) {
        // A form keeps the default or the old value of a field that it hides.
        const leftOver = [undefined, before?.[key], defaultOf(field, scope)];
        if (!leftOver.some(value => isEqual(value, given[key]))) {
          findings.push(ignored(field, `${path}.${key}`));
        }
        continue;
      }
      const isNew = !before || !applies(field, before);
      let value =
        given[key] ?? (isNew ? defaultOf(field, current()) : undefined);
      if (fields === scope.preset.fields) {
        const overridden = overrideItems(scope, key, value);
        findings.push(...overridden.findings);
        value = overridden.value;
      }
      if (field.items && Array.isArray(value)) {
        value = value.map((item, index) =>
          isPlainObject(item)
            ? resolve(
                field.items!,
                item as JsonObject,
                itemNamed(before?.[key], (item as JsonObject).name),
                `${path}.${key}.${index}`,
                current,
              )
            : item,
        );
      }
      if (value !== undefined) {
        values[key] = value;
      }
    }
    return values;
  }

  const values = resolve(
    scope.preset.fields,
    { ...previous, ...asTyped(scope.preset.fields, scope.context.values) },
    previous,
    'values',
    soFar => scope.withValues(soFar),
  );
  return { values, findings };
}

function unknownKeys(fields: Fields, given: JsonObject, path: string) {
  const known = Object.keys(fields);
  return Object.keys(given)
    .filter(key => !known.includes(key))
    .map(key => {
      const meant = didYouMean(key, known);
      return error(
        'value-invalid',
        `There is no field \`${key}\`.`,
        meant ? `Did you mean \`${meant}\`?` : `Use ${known.join(', ')}.`,
        { field: `${path}.${key}` },
      );
    });
}

function ignored(field: Field, path: string): Finding {
  const conditions = Object.entries(field.onlyIf ?? {})
    .map(([key, allowed]) => `\`${key}\` is ${allowed.join(' or ')}`)
    .join(' and ');
  return warning(
    'value-ignored',
    `${field.title} has no effect unless ${conditions}.`,
    'Switch it on, or leave the value out.',
    { field: path },
  );
}

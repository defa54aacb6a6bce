import { JsonObject, JsonValue } from '@backstage/types';
import { groupBy, mapValues, pick, omitBy, isUndefined, union } from 'lodash';
import { defaultOf, itemsOf } from './presets/fields';
import { violations } from './presets/fieldSchema';
import { PresetScope } from './presets/PresetScope';
import { resolveValues } from './presets/resolveValues';
import { Field, Fields } from './presets/types';
import { Preset, PresetContext } from './types';

type SchemaOptions = Pick<
  PresetContext,
  'recipe' | 'operatorVersion' | 'cluster'
> & {
  /**
   * The values of the workload that the form edits. They are always among the
   * choices, and no default fills in what they leave out.
   */
  current?: JsonObject;
};

/** The JSON Schema of a preset's form, for one operator version and cluster. */
export function presetSchema(
  preset: Preset,
  options: SchemaOptions,
): JsonObject {
  const scope = new PresetScope(preset, { ...options, name: '', values: {} });
  const { current } = options;
  return objectSchema(preset.fields, scope, current && [current]);
}

function objectSchema(
  fields: Fields,
  scope: PresetScope,
  current?: JsonObject[],
): JsonObject {
  const section = (keys: string[]) => ({
    properties: Object.fromEntries(
      keys.map(key => [
        key,
        fieldSchema(
          key,
          fields[key],
          scope,
          current?.map(values => values[key]),
        ),
      ]),
    ),
    required: keys.filter(
      key =>
        fields[key].required &&
        (fields[key].onlyIf || (current ?? []).every(values => key in values)),
    ),
  });
  const { always = [], ...conditional } = groupBy(
    Object.keys(fields),
    key => JSON.stringify(fields[key].onlyIf) ?? 'always',
  );
  const allOf = Object.values(conditional).map(keys => {
    const onlyIf = fields[keys[0]].onlyIf!;
    return {
      if: {
        properties: mapValues(onlyIf, allowed => ({ enum: allowed })),
        required: Object.keys(onlyIf),
      },
      then: section(keys),
    };
  });
  return {
    type: 'object',
    ...section(always),
    ...(allOf.length > 0 && { allOf }),
    'x-order': Object.keys(fields),
    'x-shown': Object.keys(fields).filter(key => fields[key].shown),
  };
}

export function fieldSchema(
  key: string,
  field: Field,
  scope: PresetScope,
  current?: (JsonValue | undefined)[],
): JsonObject {
  const choices = choicesOf(field, scope);
  const inUse = (current ?? []).filter(
    (value): value is JsonValue => value !== undefined,
  );
  // What is in Git stays valid, so that it never blocks a change to the rest.
  const isOdd = inUse.some(value => violations(field.schema, value).length > 0);
  const rules = isOdd
    ? pick(field.schema, 'type', 'items', 'additionalProperties')
    : field.schema;
  return omitBy(
    {
      title: field.title,
      description: field.description,
      ...rules,
      ...(field.items && {
        items: objectSchema(field.items, scope, current?.flatMap(itemsOf)),
      }),
      enum: choices && union(choices, inUse),
      default: current ? undefined : initialValue(key, field, scope),
      'x-role': field.role,
      'x-names-from': field.namesFrom,
    },
    isUndefined,
  ) as JsonObject;
}

function initialValue(key: string, field: Field, scope: PresetScope) {
  // A list's default items take the defaults of their own fields.
  return field.items
    ? resolveValues(scope).values[key]
    : defaultOf(field, scope);
}

function choicesOf(field: Field, scope: PresetScope): JsonValue[] | undefined {
  const { limits } = scope.context.cluster;
  return (
    (field.supported ? scope.supports[field.supported] : undefined) ??
    (field.role === 'storage-class' ? limits?.storageClasses : undefined) ??
    (field.schema.enum as JsonValue[] | undefined)
  );
}

import { JsonObject, JsonValue } from '@backstage/types';
import {
  defaults as defaultsOf,
  intersection,
  isPlainObject,
  isUndefined,
  mapValues,
  omit,
  omitBy,
  sortBy,
  union,
} from 'lodash';
import { Option } from '../controls/options';

/** The part of JSON Schema that a form draws. Judging a value is the planner's job. */
export interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: JsonValue;
  enum?: JsonValue[];
  /** What each choice means. */
  enumHints?: Record<string, string>;
  minimum?: number;
  pattern?: string;
  /** The pattern in words: "a size such as 10Gi". */
  patternHint?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  allOf?: { if?: Schema; then?: Schema }[];
  /** The list has an item for each value of `key` in another. */
  'x-names-from'?: { list: string; key: string; except?: string[] };
  'x-order'?: string[];
  'x-role'?: string;
  /** Optional fields that are not folded away. */
  'x-shown'?: string[];
  /** Values to offer, where others are valid too. */
  'x-suggestions'?: Option[];
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
}

export interface Property {
  name: string;
  schema: Schema;
  required: boolean;
  /** The field whose value makes this one apply. */
  follows?: string;
}

export const isMapping = (value: unknown): value is JsonObject =>
  isPlainObject(value);

export const itemsOf = (list: unknown): JsonObject[] =>
  Array.isArray(list) ? list.filter(isMapping) : [];

export const TEXT: Schema = { type: 'string' };
export const WORDS: Schema = { type: 'array', items: TEXT };
export const TEXT_MAP: Schema = { type: 'object', additionalProperties: TEXT };

export const isScalar = (schema: Schema): boolean =>
  schema['x-kubernetes-int-or-string'] === true ||
  (schema.type === undefined
    ? schema.enum !== undefined
    : intersection([schema.type].flat(), ['object', 'array']).length === 0);

/** An object's values, with the defaults of what they leave out. */
export function effectiveValues(
  schema: Schema,
  values: JsonObject = {},
): JsonObject {
  const sections = [schema, ...(schema.allOf ?? []).map(({ then }) => then)];
  const defaults = sections.map(section =>
    mapValues(section?.properties, 'default'),
  );
  return defaultsOf({}, values, ...defaults);
}

/** The properties that apply to these values, in the order of the form. */
export function propertiesOf(schema: Schema, values?: JsonObject): Property[] {
  const effective = effectiveValues(schema, values);
  const listed = (section: Schema, follows?: string): Property[] =>
    Object.entries(section.properties ?? {}).map(([name, property]) => ({
      name,
      schema: property,
      required: section.required?.includes(name) ?? false,
      follows,
    }));
  const conditional = (schema.allOf ?? []).flatMap(
    ({ if: condition, then }) => {
      const tests = Object.entries(condition?.properties ?? {});
      const holds = tests.every(([name, test]) =>
        test.enum?.includes(effective[name]!),
      );
      return then && holds ? listed(then, tests[0]?.[0]) : [];
    },
  );
  const all = [...listed(schema), ...conditional];
  const order = union(
    schema['x-order'],
    all.map(({ name }) => name),
  );
  return sortBy(all, ({ name }) => order.indexOf(name));
}

/** The values, less those whose condition no longer holds. */
export function withoutInapplicable(
  schema: Schema,
  values?: JsonObject,
): JsonObject | undefined {
  const applying = propertiesOf(schema, values).map(({ name }) => name);
  const conditional = (schema.allOf ?? []).flatMap(({ then }) =>
    Object.keys(then?.properties ?? {}),
  );
  return (
    values &&
    omitBy(
      values,
      (_, name) => conditional.includes(name) && !applying.includes(name),
    )
  );
}

/** The schema of a form that starts from these values, and holds only what differs. */
export function withDefaults(schema: Schema, values?: JsonValue): Schema {
  if (!schema.properties || !isMapping(values)) {
    return values === undefined ? schema : { ...schema, default: values };
  }
  return {
    ...schema,
    properties: mapValues(schema.properties, (property, name) =>
      withDefaults(property, values[name]),
    ),
    allOf: schema.allOf?.map(branch => ({
      ...branch,
      then: branch.then && withDefaults(branch.then, values),
    })),
  };
}

/** The object with one entry set or removed. An emptied object is absent. */
export function withEntry<T extends Record<string, unknown>>(
  object: T | undefined,
  name: string,
  value: T[string] | undefined,
): T | undefined {
  const result = omitBy({ ...object, [name]: value }, isUndefined) as T;
  return Object.keys(result).length > 0 ? result : undefined;
}

const NOT_EDITED = ['apiVersion', 'kind', 'metadata', 'status'];

/** The fields of a custom resource that its author writes, from its CRD's schema. */
export function resourceSchema(crdSchema: JsonObject): Schema {
  const { properties = { spec: {} }, required } = crdSchema as Schema;
  return {
    type: 'object',
    properties: omit(properties, NOT_EDITED),
    required: union(required, ['spec']),
  };
}

/** The schema of one of an object's fields, whether or not it applies. */
export const propertyOf = (schema: Schema | undefined, key: string) =>
  [schema, ...(schema?.allOf ?? []).map(({ then }) => then)]
    .map(section => section?.properties?.[key])
    .find(Boolean);

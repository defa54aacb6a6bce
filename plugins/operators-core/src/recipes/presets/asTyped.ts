import { JsonObject, JsonValue } from '@backstage/types';
import { mapValues } from 'lodash';
import { isMapping } from '../../yaml/pointer';
import { Fields } from './types';

const RESOURCE_AMOUNT = /\/(requests|limits)\/[^/]+$/;

function fit(schema: unknown, value: JsonValue, isAmount = false): JsonValue {
  if (!isMapping(schema)) {
    return value;
  }
  const { type } = schema;
  if (Array.isArray(value)) {
    return value.map(item => fit(schema.items, item));
  }
  if (isMapping(value)) {
    return mapValues(value, (item, key) =>
      fit(schema.properties?.[key] ?? schema.additionalProperties, item!),
    );
  }
  if (typeof value === 'number') {
    // YAML reads the version 1.10 as 1.1, so a fraction is safe only as an amount.
    const isExact = isAmount || Number.isSafeInteger(value);
    return type === 'string' && isExact ? String(value) : value;
  }
  if (typeof value !== 'string') {
    return value;
  }
  const text = value.trim();
  if (type === 'integer' || type === 'number') {
    return /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text) ? Number(text) : value;
  }
  if (type === 'boolean') {
    return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : value;
  }
  // Spaces may be meant in free text.
  const hasForm = isAmount || schema.pattern || schema.enum || schema.format;
  return hasForm ? text : value;
}

/** Values as people type them, in the types of their fields, where only one reading is possible. */
export function asTyped(fields: Fields, values: JsonObject): JsonObject {
  return mapValues(values, (value, key) => {
    if (!Object.hasOwn(fields, key) || value === undefined) {
      return value;
    }
    const { schema, items, sets, role } = fields[key];
    if (items && Array.isArray(value)) {
      return value.map(item =>
        isMapping(item) ? asTyped(items, item as JsonObject) : item,
      );
    }
    const isAmount =
      role === 'storage-size' || sets.some(at => RESOURCE_AMOUNT.test(at));
    return fit(schema, value, isAmount);
  });
}

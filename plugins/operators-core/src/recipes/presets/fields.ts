import { JsonObject, JsonPrimitive, JsonValue } from '@backstage/types';
import { isPlainObject } from 'lodash';
import { parseQuantity } from '../../base/quantity';
import { Field, Fields, OnlyIf } from './types';
import { PresetScope } from './PresetScope';

export function applies(
  { onlyIf = {} }: { onlyIf?: OnlyIf },
  values: JsonObject,
): boolean {
  return Object.entries(onlyIf).every(([key, allowed]) =>
    allowed.includes(values[key] as JsonPrimitive),
  );
}

export function defaultOf(
  field: Field,
  scope: PresetScope,
): JsonValue | undefined {
  const { defaults, limits } = scope.context.cluster;
  const byRole = {
    // With no class named, a volume would get one that the limits may forbid.
    'storage-class': defaults?.storageClass ?? limits?.storageClasses?.[0],
    'storage-size': isOverSize(field.schema.default, limits?.maxStorage)
      ? limits?.maxStorage
      : undefined,
    'backup-destination': defaults?.backupDestination,
  };
  return (
    (field.role && byRole[field.role]) ??
    (field.supported && scope.supports[field.supported]?.[0]) ??
    (field.defaultFrom && scope.attempt(field.defaultFrom)) ??
    field.schema.default
  );
}

export function isOverSize(size: unknown, limit?: string): boolean {
  return (
    limit !== undefined &&
    Number(parseQuantity(String(size))) > Number(parseQuantity(limit))
  );
}

export function itemsOf(list: JsonValue | undefined): JsonObject[] {
  return Array.isArray(list)
    ? (list.filter(isPlainObject) as JsonObject[])
    : [];
}

export function itemNamed(
  list: JsonValue | undefined,
  name: JsonValue | undefined,
): JsonObject | undefined {
  return itemsOf(list).find(item => item.name === name);
}

/** One field's value, at the top or in an item of a list. */
export interface Entry {
  field: Field;
  /** As in a finding: `values.topics.0.partitions`. */
  path: string;
  /** For a message: "Partitions of `orders`". */
  label: string;
  value?: JsonValue;
  item?: JsonObject;
  /** The field applied before the change too, and had the value `previous`. */
  existed: boolean;
  previous?: JsonValue;
}

/** Every field that applies. Items are paired with earlier ones by name. */
export function entriesOf(
  fields: Fields,
  values: JsonObject,
  before?: JsonObject,
  itemPath?: string,
): Entry[] {
  return Object.entries(fields)
    .filter(([, field]) => applies(field, values))
    .flatMap(([key, field]) => {
      const entry: Entry = {
        field,
        path: `${itemPath ?? 'values'}.${key}`,
        label:
          itemPath && key !== 'name' && typeof values.name === 'string'
            ? `${field.title} of \`${values.name}\``
            : field.title,
        value: values[key],
        item: itemPath ? values : undefined,
        existed: before !== undefined && applies(field, before),
        previous: before?.[key],
      };
      const nested = itemsOf(field.items && entry.value).flatMap((item, at) =>
        entriesOf(
          field.items!,
          item,
          itemNamed(entry.previous, item.name),
          `${entry.path}.${at}`,
        ),
      );
      return [entry, ...nested];
    });
}

import { JsonObject, JsonPrimitive, JsonValue } from '@backstage/types';

export interface SecretSlot {
  name: string;
  title: string;
  type?: string;
  keys: { name: string; title?: string; generate?: boolean }[];
  onlyIf?: OnlyIf;
  /** The places that take the Secret's name. */
  sets?: string[];
}

/** Holds when each of these fields has one of its listed values. */
export type OnlyIf = Record<string, JsonPrimitive[]>;

export type FieldRole = 'storage-class' | 'storage-size' | 'backup-destination';

export interface Guard {
  /** CEL: true for a value that is refused. */
  refuse: string;
  /** A `change` guard sees `previous`, and runs only when the value changes. */
  on: 'always' | 'change';
  severity: 'error' | 'warning';
  message: string;
  remedy: string;
}

export interface Field {
  title: string;
  description?: string;
  schema: JsonObject;
  required?: boolean;
  /** The form does not fold it away, though it is optional. */
  shown?: boolean;
  /** The form keeps an item in this list for each value of `key` in another. */
  namesFrom?: { list: string; key: string; except?: string[] };
  /** CEL: the default, where it depends on the fields before this one. */
  defaultFrom?: string;
  role?: FieldRole;
  /** In a promotion, the target's value `stays`, or only `grows`. A `role` implies one of them. */
  promotion?: 'stays' | 'grows';
  /** The list in the operator's `supports` that gives its choices and default. */
  supported?: string;
  onlyIf?: OnlyIf;
  /** The places that take the value. The first is also read. */
  sets: string[];
  /** Where hand-written manifests may hold what the first of `sets` holds. */
  foundAt?: string[];
  /** CEL: from the field's value to the manifest's. `null` writes nothing. */
  write?: string;
  /** CEL: from the manifest's value, or `null`, to the field's. */
  read?: string;
  /** The value is a list of entries, and the manifest holds them as a map. */
  asMap?: { key: string; value: string };
  change?: { allow: 'none' | 'up'; reason: string };
  guards: Guard[];
  /** The value is a list of items with these fields, each a manifest. */
  items?: Fields;
}

export type Fields = Record<string, Field>;

/** A literal or derived value in a manifest. */
export interface Part {
  at: string;
  foundAt?: string[];
  when?: string;
  value?: JsonValue;
  /** CEL, in place of `value`. */
  from?: string;
  /** A later change leaves it alone. */
  createOnly?: boolean;
}

export interface PresetManifest {
  id: string;
  object: { apiVersion: string; kind: string } & JsonObject;
  /** CEL: its name. The default is the workload's, or the item's. */
  name?: string;
  when?: string;
  /** The list field for each of whose items it is repeated. */
  forEach?: string;
  /** An item's name is prefixed with the workload's. */
  prefixed?: boolean;
  /** In a hand-written workload, it is the member of its kind, whatever its name. */
  anyName?: boolean;
  clusterScoped?: boolean;
  parts: Part[];
}

/** How a preset starts a new workload from a backup. */
export interface Restore {
  /** The fields whose values default to the source's. */
  inherits: string[];
  variables: Record<string, string>;
  fields: Fields;
  secrets: SecretSlot[];
  /** Other places for some of the preset's fields. */
  sets: Record<string, string[]>;
  /** Of the primary resource. */
  parts: Part[];
  /** Of a source that is in Git. */
  guards: Guard[];
}

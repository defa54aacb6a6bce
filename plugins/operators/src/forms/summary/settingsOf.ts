import { JsonObject, JsonValue } from '@backstage/types';
import {
  PresetForm,
  Preview,
  SecretSource,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { differenceWith, isEmpty, isEqual, pick, union } from 'lodash';
import { Translate } from '../../useText';
import { DraftRequest } from '../request/DraftRequest';
import { titleOf } from '../request/labels';
import {
  effectiveValues,
  isMapping,
  itemsOf,
  propertiesOf,
  propertyOf,
  Schema,
  withoutInapplicable,
} from '../schema/Schema';

type Value = JsonValue | undefined;

interface Setting {
  label: string;
  value: string;
}

export type Entry = [path: string[], text: string];

const isBlank = (value: Value) =>
  value === undefined || (typeof value === 'object' && isEmpty(value));

/** The values with the defaults that the form shows unfolded, in the form's order. */
function asShown(schema: Schema | undefined, values?: JsonObject): JsonObject {
  const effective = effectiveValues(schema ?? {}, values);
  // A value such as a backup's destination makes the planner switch its setting on.
  const switchesOn = !isEqual(
    withoutInapplicable(schema ?? {}, values),
    values,
  );
  const optional = switchesOn ? [] : (schema?.['x-shown'] ?? []);
  const names = propertiesOf(schema ?? {}, values)
    .filter(
      ({ name, required }) =>
        values?.[name] !== undefined ||
        required ||
        (optional.includes(name) && !isBlank(effective[name])),
    )
    .map(({ name }) => name);
  return { ...pick(effective, names), ...values };
}

function textOf(value: Value, t: Translate, schema?: Schema): string {
  if (typeof value === 'boolean') {
    return t(value ? 'forms.summary.yes' : 'forms.summary.no');
  }
  if (isBlank(value)) {
    return t('forms.summary.none');
  }
  if (Array.isArray(value)) {
    return value.map(item => textOf(item, t, schema?.items)).join(', ');
  }
  if (!isMapping(value)) {
    return String(value);
  }
  const { name, ...rest } = asShown(schema, value);
  const details = Object.entries(rest)
    .filter(([, entry]) => !isBlank(entry))
    .map(([key, entry]) => {
      const property = propertyOf(schema, key);
      const label = property?.title ?? key;
      return t('forms.summary.line', {
        label,
        value: textOf(entry, t, property),
      });
    })
    .join('; ');
  return [name, details && `(${details})`].filter(Boolean).join(' ');
}

const within = (schema: Schema | undefined, key: string) =>
  schema?.items ?? propertyOf(schema, key);

/** One entry for each value in a map, however deep. Of a secret, only its source. */
export function entriesOf(
  path: string[],
  value: Value,
  t: Translate,
  schema?: Schema,
): Entry[] {
  if (path.at(-2) === 'secrets' && isMapping(value) && 'source' in value) {
    const { source } = value as SecretSource;
    return [[path, t(`forms.secrets.sources.${source}`)]];
  }
  if (isMapping(value)) {
    return Object.entries(value).flatMap(([key, entry]) =>
      entriesOf([...path, key], entry, t, within(schema, key)),
    );
  }
  return value === undefined || value === ''
    ? []
    : [[path, textOf(value, t, schema)]];
}

function changesOf(
  path: string[],
  [from, to]: Value[],
  t: Translate,
  schema?: Schema,
): Entry[] {
  if (isMapping(from) && isMapping(to)) {
    return union(Object.keys(from), Object.keys(to)).flatMap(key =>
      changesOf([...path, key], [from[key], to[key]], t, within(schema, key)),
    );
  }
  const changed = (was: Value, is: Value): Entry[] => {
    const texts = { from: textOf(was, t, schema), to: textOf(is, t, schema) };
    return isEqual(was, is) ? [] : [[path, t('forms.summary.changed', texts)]];
  };
  if (!Array.isArray(from) || !Array.isArray(to)) {
    return changed(from, to);
  }
  const isSame = (a: JsonValue, b: JsonValue) =>
    isMapping(a) && isMapping(b) && a.name ? a.name === b.name : isEqual(a, b);
  const edited = itemsOf(to).flatMap(item => {
    const before = from.find(each => isSame(item, each)) ?? item;
    const at = [...path, String(item.name)];
    return changesOf(at, [before, item], t, schema?.items);
  });
  return [
    ...edited,
    ...changed(
      differenceWith(from, to, isSame),
      differenceWith(to, from, isSame),
    ),
  ];
}

function settingEntries(
  { verb, manifests, values, previous, overrides = {} }: DraftRequest,
  t: Translate,
  schema?: Schema,
): Entry[] {
  if (verb === 'update') {
    return changesOf(['values'], [previous, values], t, schema);
  }
  if (verb === 'promote') {
    return [];
  }
  if (manifests && verb === 'create') {
    return manifests.map(({ kind, metadata }) => [
      ['manifests'],
      `${kind} ${metadata.name}`,
    ]);
  }
  return [
    ...entriesOf(['values'], asShown(schema, values), t, schema),
    ...entriesOf([], { manifests: manifests as Value }, t),
    ...Object.entries(overrides).flatMap(([cluster, own]) =>
      entriesOf(['overrides', cluster], own, t, schema),
    ),
  ];
}

/** What a request sets or changes, under the form's labels. */
export function settingsOf(
  request: DraftRequest,
  t: Translate,
  form?: PresetForm,
): Setting[] {
  return settingEntries(request, t, form?.schema as Schema).map(
    ([path, value]) => ({ label: titleOf(path, t, form), value }),
  );
}

/** What a promotion changes. Its request does not say, so this is read from its plan. */
export function promotedBy(
  preview: Preview | undefined,
  t: Translate,
): Setting[] {
  return (preview?.promotion?.differences ?? [])
    .flatMap(row => changesOf([row.label], [row.target, row.result], t))
    .map(([path, value]) => ({ label: path.join(' › '), value }));
}

import { JsonObject, JsonValue } from '@backstage/types';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, isEqual, isObject, union } from 'lodash';
import { compareVersions } from '../../recipes/compareVersions';
import { asTyped } from '../../recipes/presets/asTyped';
import { checkRole } from '../../recipes/presets/checkRole';
import {
  applies,
  defaultOf,
  itemNamed,
  itemsOf,
} from '../../recipes/presets/fields';
import { PresetScope } from '../../recipes/presets/PresetScope';
import { validateEntry } from '../../recipes/presets/validateEntry';
import { fieldSchema } from '../../recipes/presetSchema';
import { Field, Fields } from '../../recipes/presets/types';
import { holdsVariable } from '../edit/editVariable';
import { Comparison, Difference } from './Comparison';
import { isLarger, isShorter } from './particulars';
import { childrenOf, itemKeyOf, rebuilt, Value } from './paths';

/** The values of a workload, or of one item of a list, on both clusters. */
interface Pair {
  fields: Fields;
  source: JsonObject;
  /** Absent where the target lacks it. */
  target?: JsonObject;
  /** For an item: the key of its list, and its name. */
  item?: { list: string; name: string };
}

export interface ValuesInput {
  comparison: Comparison;
  /** The preset on the target. */
  scope: PresetScope;
  isPatched(field: Field, item?: Pair['item']): boolean;
  /** Takes what is wrong with the target's own values. */
  findings: Finding[];
}

const isParticular = ({ promotion, role }: Field): boolean =>
  promotion
    ? promotion === 'stays'
    : role === 'storage-class' || role === 'backup-destination';

/** Whether the source's value would switch off something particular, such as a backup. */
function dropsParticular({ fields, source, target = {} }: Pair, key: string) {
  return Object.entries(fields).some(
    ([other, field]) =>
      isParticular(field) &&
      target[other] !== undefined &&
      !applies(field, { ...target, [key]: source[key] }),
  );
}

function whyItStays(
  input: ValuesInput,
  pair: Pair,
  key: string,
): Pick<Difference, 'stays' | 'fixed'> {
  const field = pair.fields[key];
  const [source, target] = [pair.source[key], pair.target![key]];
  const isVolume = field.role === 'storage-size';
  if (isParticular(field) || holdsVariable(source)) {
    return { stays: 'particular' };
  }
  if ((isVolume || field.promotion === 'grows') && isLarger(target, source)) {
    return { stays: 'larger', fixed: isVolume || undefined };
  }
  const isNewer =
    field.supported &&
    source &&
    target &&
    compareVersions(String(target), String(source)) > 0;
  if (isNewer) {
    return { stays: 'larger' };
  }
  if (input.isPatched(field, pair.item)) {
    return { stays: 'patched' };
  }
  return source === undefined ||
    isShorter(source, target) ||
    dropsParticular(pair, key)
    ? { stays: 'target-only' }
    : {};
}

/** Each entry of a map, or of a list of named entries, is a difference of its own. */
function promoteEntries(
  { comparison }: ValuesInput,
  { id, label, source, target, stays }: Difference,
  key?: string,
): Value {
  const [theirs, ours] = [source, target].map(each => childrenOf(each, key));
  const entries = union([...ours.keys()], [...theirs.keys()]).map(
    (step): [string, Value] => {
      const name = key ? step.slice(key.length + 2, -1) : step;
      const entry = { source: theirs.get(step), target: ours.get(step) };
      return [
        step,
        isEqual(entry.source, entry.target)
          ? entry.target
          : comparison.settle({
              ...entry,
              id: `${id}.${name}`,
              label: `${label}: ${name}`,
              stays: entry.source === undefined ? 'target-only' : stays,
            }),
      ];
    },
  );
  return rebuilt(target, entries) ?? source;
}

function promoteValue(
  input: ValuesInput,
  pair: Pair,
  key: string,
  soFar: JsonObject,
): Value {
  const { comparison, findings } = input;
  const { fields, item } = pair;
  const field = fields[key];
  const id = item ? `${item.list}.${item.name}.${key}` : key;
  const label = item ? `${field.title} of ${item.name}` : field.title;
  const [source, target] = [pair.source[key], pair.target?.[key]];
  const isNew = !pair.target || !applies(field, pair.target);
  const isGiven = comparison.given(id) !== undefined;
  if (!isNew && !isGiven && isEqual(source, target)) {
    return target;
  }

  let row: Difference = { id, label, source, target };
  if (isNew) {
    const scope = input.scope.withValues({ ...pair.source, ...soFar });
    const needsOwn =
      isParticular(field) ||
      holdsVariable(source) ||
      !applies(field, pair.source);
    row = {
      ...row,
      schema: fieldSchema(key, field, scope),
      ...(needsOwn
        ? { stays: 'particular', fallback: defaultOf(field, scope) }
        : { fixed: true }),
    };
  } else {
    row = { ...row, ...whyItStays(input, pair, key) };
    const lists = [source, target].filter(Array.isArray);
    const itemKey = lists.length === 2 ? itemKeyOf(...lists) : undefined;
    const hasEntries =
      isObject(source) && isObject(target) && (itemKey || lists.length === 0);
    if (hasEntries && !isGiven && row.stays !== 'particular') {
      const stays = row.stays === 'patched' ? row.stays : undefined;
      return promoteEntries(input, { ...row, stays }, itemKey);
    }
  }
  const typed = (given: JsonValue) => asTyped(fields, { [key]: given })[key];
  const value = comparison.settle(row, typed);
  const entry = { field, label, value, path: `values.${id}`, existed: false };
  // Only a value of the target's own is validated: the source's runs already, whatever the form's rules.
  const doesWithout = source === undefined && applies(field, pair.source);
  const isOwn = isNew && row.stays && !comparison.takes(row) && !doesWithout;
  const faults = isGiven || isOwn ? validateEntry(entry) : [];
  findings.push(...faults);
  if (faults.length > 0) {
    // The plan is refused, but with a stand-in the rest is still compared.
    return target ?? source;
  }
  if (!isEqual(value, target)) {
    findings.push(...checkRole(entry, input.scope.context.cluster));
  }
  return value;
}

function promoteItems(
  input: ValuesInput,
  pair: Pair,
  list: string,
): JsonObject[] {
  const { comparison } = input;
  const { title, items, promotion } = pair.fields[list];
  const [theirs, ours] = [pair.source[list], pair.target?.[list]];
  const names = union(
    ...[ours, theirs].map(each => itemsOf(each).map(({ name }) => `${name}`)),
  );
  const promoted = names.map(name => {
    const [source, target] = [theirs, ours].map(each => itemNamed(each, name));
    const row = { id: `${list}.${name}`, label: `${title}: ${name}` };
    if (!source) {
      comparison.showTargetOnly(row);
      return target!;
    }
    const isLeftOut =
      !target &&
      !comparison.settle({
        ...row,
        source: true,
        stays: pair.target && promotion === 'stays' ? 'particular' : undefined,
      });
    const item = { list, name };
    return isLeftOut
      ? undefined
      : promoteValues(input, { fields: items!, source, target, item });
  });
  return compact(promoted);
}

/** The preset's values that the target is to have. */
export function promoteValues(input: ValuesInput, pair: Pair): JsonObject {
  const values: JsonObject = pair.item ? { name: pair.item.name } : {};
  for (const [key, field] of Object.entries(pair.fields)) {
    if (!(key in values) && applies(field, values)) {
      const value = field.items
        ? promoteItems(input, pair, key)
        : promoteValue(input, pair, key, values);
      if (value !== undefined) {
        values[key] = value;
      }
    }
  }
  return values;
}

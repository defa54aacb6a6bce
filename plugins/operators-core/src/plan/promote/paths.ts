import { JsonValue } from '@backstage/types';
import { escapeRegExp, isEmpty, isEqual, isObject, uniq } from 'lodash';
import { valueAt } from '../../recipes/presets/places';
import { isMapping, parsePointer, toPointer } from '../../yaml/pointer';

/** The keys that lead to a value. An item of a list goes by `[name=x]` where it can, as in a recipe. */
export type Path = string[];

export type Value = JsonValue | undefined;

/** The key that tells the items of all these lists apart. */
export function itemKeyOf(...lists: unknown[][]): string | undefined {
  return ['name', 'id'].find(key =>
    lists.every(list => {
      const names = list.map(item => (isMapping(item) ? item[key] : undefined));
      return (
        names.every(name => ['string', 'number'].includes(typeof name)) &&
        uniq(names).length === list.length
      );
    }),
  );
}

export function childrenOf(
  value: Value,
  key = Array.isArray(value) ? itemKeyOf(value) : undefined,
): Map<string, Value> {
  return new Map(
    Object.entries(isObject(value) ? value : {}).map(([step, child]) => [
      key ? `[${key}=${Object(child)[key]}]` : step,
      child,
    ]),
  );
}

/** A list or a map, as `shape` is, of these children. It is absent where `shape` had some and none is left. */
export function rebuilt(shape: Value, children: [string, Value][]): Value {
  const left = children.filter(([, child]) => child !== undefined);
  if (left.length === 0 && !isEmpty(shape)) {
    return undefined;
  }
  return Array.isArray(shape)
    ? left.map(([, child]) => child!)
    : Object.fromEntries(left);
}

/** A copy with each value replaced, outermost first. It goes into only those that `replace` returns unchanged. */
export function mapTree(
  value: Value,
  replace: (value: Value, path: Path) => Value,
  path: Path = [],
): Value {
  const replaced = replace(value, path);
  return replaced !== value || !isObject(value)
    ? replaced
    : rebuilt(
        value,
        [...childrenOf(value)].map(([step, child]) => [
          step,
          mapTree(child, replace, [...path, step]),
        ]),
      );
}

export function* walk(value: Value, path: Path = []): Generator<[Path, Value]> {
  yield [path, value];
  for (const [step, child] of childrenOf(value)) {
    yield* walk(child, [...path, step]);
  }
}

export const at = (object: unknown, path: Path): Value =>
  valueAt(object, toPointer(path)) as Value;

/** Whether a path is one of a recipe's places, in which `*` stands for any text. */
export const isAmong = (path: Path, places: string[] = []): boolean =>
  places
    .map(parsePointer)
    .some(
      steps =>
        steps.length === path.length &&
        steps.every((step, index) =>
          new RegExp(`^${step.split('*').map(escapeRegExp).join('.*')}$`).test(
            path[index],
          ),
        ),
    );

/** Such as `spec.env.LOG_LEVEL.value`. */
export const dotted = (path: Path): string =>
  path.map(step => step.replace(/^\[(name|id)=(.*)\]$/s, '$2')).join('.');

/** A copy with nothing at some places. */
export const without = (value: Value, paths: Path[]): Value =>
  mapTree(value, (child, path) =>
    paths.some(each => isEqual(each, path)) ? undefined : child,
  );

export const startsWith = (path: Path, start: Path): boolean =>
  start.every((step, index) => path[index] === step);

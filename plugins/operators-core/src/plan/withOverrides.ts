import { JsonObject } from '@backstage/types';
import { CreateRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { omit, pickBy } from 'lodash';
import { mergeValues } from '../methods/helm/values';
import { Preset, PresetContext } from '../recipes/types';
import { isMapping } from '../yaml/pointer';

/** The settings for one cluster: those for all, with its own laid over them. */
export function withOverrides<T extends object>(
  shared: T,
  overrides: Record<string, Partial<T>> | undefined,
  cluster: string,
): T {
  return mergeValues(
    shared as JsonObject,
    overrides?.[cluster] as JsonObject,
  ) as T;
}

/**
 * A new workload's values on one cluster. A list in an override replaces the
 * shared one. A map in a list's place changes single items, by their names.
 */
export function valuesOn(
  cluster: string,
  { values, overrides }: CreateRequest,
  { fields }: Preset,
): Pick<PresetContext, 'values' | 'itemOverrides'> {
  const own = overrides?.[cluster];
  const itemOverrides = pickBy(
    own,
    (value, key) => fields[key]?.schema?.type === 'array' && isMapping(value),
  ) as Record<string, JsonObject>;
  return {
    values: mergeValues(values, omit(own, Object.keys(itemOverrides))),
    itemOverrides,
  };
}

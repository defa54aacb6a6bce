import { JsonObject } from '@backstage/types';
import { isEmpty, mapValues, omitBy } from 'lodash';

type ByCluster = Record<string, JsonObject> | undefined;

/** Changes each cluster's overrides. What is emptied is absent. */
export function mapOverrides(
  overrides: ByCluster,
  change: (own: JsonObject) => JsonObject,
): ByCluster {
  const changed = omitBy(mapValues(overrides, change), isEmpty);
  return isEmpty(changed) ? undefined : changed;
}

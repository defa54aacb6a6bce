import { JsonObject } from '@backstage/types';
import { OperatorSettings } from '@operator-onboarding/backstage-plugin-operators-common';
import { mergeWith } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { Recipe } from '../../recipes/types';
import { setAt } from '../../yaml/pointer';

/** Merges as Helm does: maps are joined, and a later list replaces an earlier one. */
export function mergeValues(...layers: (JsonObject | undefined)[]): JsonObject {
  return mergeWith({}, ...layers, (_: unknown, later: unknown) =>
    Array.isArray(later) ? later : undefined,
  );
}

/** The settings that `valuesOf` takes for a recipe. */
export const valueSettings = (recipe?: Recipe): string[] => [
  'values',
  ...Object.keys(recipe?.methods.helm?.pointers ?? {}),
];

/** The Helm values that say what the settings say. */
export function valuesOf(
  settings: OperatorSettings,
  recipe?: Recipe,
): JsonObject {
  let values = settings.values ?? {};
  for (const setting of ['resources', 'args'] as const) {
    if (settings[setting] === undefined) {
      continue;
    }
    const pointer = recipe?.methods.helm?.pointers?.[setting];
    if (!pointer) {
      throw new Refusal(
        error(
          'setting-unsupported',
          `No recipe says which of this chart's values sets \`${setting}\`.`,
          'Set it in `values`, under the key that the chart documents.',
          { field: setting },
        ),
      );
    }
    values = setAt(values, pointer, settings[setting]);
  }
  return values;
}

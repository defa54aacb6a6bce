import { InstallOptions } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { isCalledOperator } from '../../inventory/likeness';
import { packagesOf } from '../../inventory/operators';
import { Origin } from '../../methods/InstalledOperator';
import { isPublishedBy } from '../../methods/manifests/recognise';
import { METHODS } from '../../methods/methods';
import { isAnonymous } from '../../methods/recognition';
import { Recipe } from '../../recipes/types';
import { RunningOperator, Target } from '../Target';

/** An operator that a request wants, by all the names that it may go by. */
export interface Wanted {
  name: string;
  recipe?: Recipe;
  options: InstallOptions;
  origin?: Origin;
  /** Its charts and OLM packages. An ordinary app's chart may share `name`, but none of these. */
  packages: string[];
}

/** The package that a request's options name. */
export function originIn(
  options: InstallOptions,
  name?: string,
): Origin | undefined {
  return compact(
    Object.values(METHODS).map(method => method.originIn?.(options, name)),
  )[0];
}

export function wantedOf(
  { recipes }: Target,
  name: string,
  options: InstallOptions,
): Wanted {
  const origin = originIn(options, name);
  // A request may give a recipe's chart under a name of its own.
  const recipe =
    recipes.named(name) ??
    recipes.all.find(
      each =>
        origin &&
        ([...packagesOf(each), ...(each.distributions ?? [])].includes(
          origin.name,
        ) ||
          (origin.url && isPublishedBy(origin.url, each))),
    );
  const packages = compact([
    origin?.name,
    ...(recipe
      ? [...packagesOf(recipe), ...(recipe.distributions ?? [])]
      : [isCalledOperator(name) ? name : `${name}-operator`]),
  ]).filter(each => !isAnonymous(each));
  return { name, recipe, options, origin, packages };
}

/** Drops the version of another vendor's build or of a namesake, which cannot be compared with the recipe's. */
export function asWanted(
  found: RunningOperator,
  { recipe }: Wanted,
): RunningOperator {
  return recipe && found.recipe !== recipe
    ? { ...found, version: undefined }
    : found;
}

import {
  Assessment,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { once } from 'lodash';
import { builtInRecipes } from '../recipes/builtInRecipes';
import { Recipes } from '../recipes/Recipes';
import { HealthRules } from './HealthRules';

export const builtInRules = once(
  () => new HealthRules(new Recipes(builtInRecipes())),
);

/**
 * Judges a live object by the built-in rule for its kind or, with none, by the
 * conventions of Kubernetes controllers. With no evidence, it is `unknown`.
 *
 * @public
 */
export function assessHealth(object: KubernetesObject): Assessment {
  // Judgements are remembered by identity, and a caller may change its object.
  const { verdict, reason } = builtInRules().judge({ ...object });
  return { verdict, reason };
}

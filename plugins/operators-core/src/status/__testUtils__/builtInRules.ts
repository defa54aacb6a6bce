import { once } from 'lodash';
import { builtInRecipes } from '../../recipes/__testUtils__/builtInRecipes';
import { Recipes } from '../../recipes/Recipes';
import { HealthRules } from '../HealthRules';

export const builtInRules = once(
  () => new HealthRules(new Recipes(builtInRecipes())),
);

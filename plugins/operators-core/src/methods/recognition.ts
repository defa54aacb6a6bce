import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { shortName } from '../base/shortName';
import { Recipes } from '../recipes/Recipes';
import { Recipe } from '../recipes/types';
import { textOf } from '../repository/fields';
import { Snapshot } from '../repository/Snapshot';
import { Cluster } from '../repository/types';
import { Fields } from '../yaml/pointer';
import { InstalledOperator, Origin } from './InstalledOperator';

export interface RecognitionContext {
  snapshot: Pick<Snapshot, 'has' | 'yaml'>;
  cluster: Cluster;
  recipes: Recipes;
}

/** Finds the operators, and the candidates for that, which a cluster installs in one way. */
export type Recogniser = (context: RecognitionContext) => InstalledOperator[];

type OperatorIdentity = Pick<
  InstalledOperator,
  'name' | 'recipe' | 'origin' | 'candidate' | 'owner' | 'system'
>;

/** Whether a package's name says nothing, because its publisher leaves that to the repository's URL. */
export const isAnonymous = (packageName: string): boolean =>
  /^(operator|controller|helm|charts?|base)$/.test(packageName);

function nameAfter({ type, name, release }: Origin): string {
  return type === 'package'
    ? name
    : shortName((isAnonymous(name) && release) || name);
}

/**
 * Which operator an object installs: the one whose recipe matches, whatever
 * the object is called, or else the one that our annotation names. Failing
 * both, it is named after its origin, and is a mere candidate unless it is an
 * OLM package.
 */
export function identify(
  recipes: Recipes,
  matches: (recipe: Recipe) => boolean,
  annotations: Record<string, string> | undefined,
  origin?: Origin,
): OperatorIdentity | undefined {
  const annotated = textOf(annotations?.[ANNOTATIONS.operator]);
  const recipe =
    (annotated ? recipes.named(annotated) : undefined) ??
    recipes.all.find(matches);
  const declared = recipe?.name ?? annotated;
  const name = declared ?? (origin && nameAfter(origin));
  return name === undefined
    ? undefined
    : {
        name,
        recipe,
        origin,
        candidate: !declared && origin?.type !== 'package',
        owner: textOf(annotations?.[ANNOTATIONS.owner]),
        system: textOf(annotations?.[ANNOTATIONS.system]),
      };
}

/** An annotation of a manifest, whose author may have left it out or mistyped it. */
export function annotationOf(
  holder: Fields | undefined,
  key: string,
): string | undefined {
  return textOf(holder?.metadata?.annotations?.[key]);
}

import {
  GroupKind,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../base/kinds';
import { isKind } from '../base/objects';
import { inventoryOf } from '../inventory/inventoryOf';
import { isDistributionOf } from '../inventory/operators';
import { InstalledOperator } from '../methods/InstalledOperator';
import { RecipeVersion } from '../recipes/types';
import { versionOf } from '../recipes/versionOf';
import { isArgoKind } from '../repository/argocd/applications';
import { Cluster, DeployedObject, Repository } from '../repository/types';
import { CheckInput } from './ClusterDiff';

type SchemaInput = Pick<CheckInput, 'before' | 'after' | 'recipes' | 'facts'>;

export function defines(
  crd: KubernetesObject,
  { group, kind }: GroupKind,
): boolean {
  return (
    isKind(crd, KINDS.crd) &&
    crd.spec?.group === group &&
    crd.spec.names?.kind === kind
  );
}

export function crdInGit(
  { objects }: Cluster,
  kind: GroupKind,
): DeployedObject | undefined {
  return objects.find(({ object }) => defines(object, kind));
}

/** The operators in a repository that bring a kind's API group. */
export function operatorsOf(
  { recipes }: SchemaInput,
  repository: Repository,
  cluster: string,
  { group }: GroupKind,
): InstalledOperator[] {
  return inventoryOf(repository, cluster, recipes).operators.filter(
    operator =>
      (operator.name === 'olm' && group === KINDS.subscription.group) ||
      (
        operator.recipe ??
        recipes.all.find(recipe => isDistributionOf(operator, recipe))
      )?.kinds.some(kind => kind.group === group),
  );
}

function published(
  { facts }: SchemaInput,
  version: RecipeVersion | undefined,
  kind: GroupKind,
) {
  return version?.crds
    ?.map(url => facts.published(url))
    .flatMap(fact => (fact.proven ? fact.value : []))
    .find(crd => defines(crd, kind));
}

export interface JudgingCrd {
  crd: KubernetesObject;
  /** It is that of the recipe's newest version, since nothing tells which one runs. */
  isAssumed: boolean;
}

/**
 * The CRD that will judge a kind once the change is applied: the one in Git or
 * of the version that the change installs, else the cluster's, else the recipe's.
 */
export function crdFor(
  input: SchemaInput,
  cluster: string,
  kind: GroupKind,
): JudgingCrd | undefined {
  const [was] = operatorsOf(input, input.before, cluster, kind);
  const [will] = operatorsOf(input, input.after, cluster, kind);
  const recipe = will?.recipe ?? input.recipes.kind(kind)?.recipe;
  // Another vendor's build has versions of its own.
  const version = will?.recipe && will.version;
  const pinned = recipe && versionOf(recipe, version);
  const moves = will && (!was || was.version !== will.version);
  const live = () => {
    const fact = input.facts.crd(cluster, kind);
    return fact.proven ? fact.value : undefined;
  };
  const known =
    crdInGit(input.after.cluster(cluster)!, kind)?.object ??
    (moves ? published(input, pinned, kind) : undefined) ??
    live();
  // Another version's CRD would refuse what this one accepts.
  const crd =
    known ?? published(input, version ? pinned : recipe?.versions[0], kind);
  return crd && { crd, isAssumed: !known && !version };
}

/** The kinds of Flux and Argo CD, which are there wherever the engine runs. */
export function isEngineKind(kind: GroupKind): boolean {
  return kind.group.endsWith('.toolkit.fluxcd.io') || isArgoKind(kind);
}

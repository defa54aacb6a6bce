import { CelInput } from '@bufbuild/cel';
import {
  GroupKind,
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, memoize, uniqBy } from 'lodash';
import { KINDS } from '../base/kinds';
import { ApiKind, sameKind } from '../base/objects';
import { lazyMap, toCel } from '../cel/values';
import { inventoryOf } from '../inventory/inventoryOf';
import { InstalledOperator } from '../methods/InstalledOperator';
import { Surroundings } from '../recipes/rules/Judge';
import { json } from '../recipes/rules/RuleScope';
import { Recipe } from '../recipes/types';
import { versionOf } from '../recipes/versionOf';
import { Cluster } from '../repository/types';
import { ClusterDiff, Side } from './ClusterDiff';
import { liveObject } from './liveObject';

/** The kinds of Kubernetes itself that are among every recipe's neighbours. */
const CORE_KINDS = [KINDS.volumeClaim];

/** Only Git is asked for these, because the portal may not read them in a cluster. */
const GIT_KINDS = [{ group: 'networking.k8s.io', kind: 'NetworkPolicy' }];

const kindId = ({ kind, group }: GroupKind) => `${kind}.${group}`;

/** The kinds that a recipe describes, or has rules for. */
export const kindsOf = ({ kinds, rules }: Recipe): GroupKind[] =>
  uniqBy([...kinds, ...rules.flatMap(set => set.kinds)], kindId);

export function installsOf(
  { input, after }: ClusterDiff,
  side: Side,
  { name }: Recipe,
): InstalledOperator[] {
  return inventoryOf(input[side], after.name, input.recipes).operators.filter(
    ({ recipe }) => recipe?.name === name,
  );
}

/** An operator as CEL sees it. What Git does not tell is left out. */
export function operatorVariable(
  recipe: Recipe,
  install?: Pick<InstalledOperator, 'version' | 'values' | 'valueLayers'>,
): object {
  return {
    version: install?.version,
    supports: versionOf(recipe, install?.version)?.supports ?? {},
    values: install?.valueLayers.length ? install.values : undefined,
  };
}

/** The objects around a recipe's resources on each side of a change. */
export class Neighbourhood {
  readonly #byKind = memoize((cluster: Cluster) =>
    groupBy(cluster.objects, ({ ref }) => kindId(ref)),
  );

  constructor(
    private readonly diff: ClusterDiff,
    private readonly recipe: Recipe,
  ) {}

  /** Git's objects of a kind, and those that only the cluster has, in one namespace or in all. */
  objects(side: Side, kind: GroupKind, namespace?: string): KubernetesObject[] {
    const inGit = this.#inGit(side, kind).filter(
      ({ metadata }) =>
        !namespace || (metadata.namespace ?? namespace) === namespace,
    );
    return [...inGit, ...this.#outsideGit(kind, namespace)];
  }

  /** Lists of objects by the name of their kind. A list is read only when CEL reaches it. */
  byKind(side: Side, namespace?: string): CelInput {
    return lazyMap(
      [...CORE_KINDS, ...GIT_KINDS, ...kindsOf(this.recipe)].map(kind => [
        kind.kind,
        () => toCel(this.objects(side, kind, namespace)),
      ]),
    );
  }

  surroundings(side: Side): Surroundings {
    const { diff, recipe } = this;
    const installs = installsOf(diff, side, recipe);
    const inNamespace = memoize((namespace?: string) => {
      const [now, old] = [side, 'before' as const].map(each =>
        this.byKind(each, namespace),
      );
      const install =
        installs.length === 1
          ? installs[0]
          : installs.find(each => each.namespace === namespace);
      return {
        neighbours: () => now,
        oldNeighbours: () => old,
        operator: json(() => operatorVariable(recipe, install)),
      };
    });
    const live = (object: KubernetesObject) => {
      const target = { name: diff.after.name, facts: diff.input.facts };
      const fact = liveObject(target, object);
      return fact.proven ? fact.value : undefined;
    };
    return {
      live,
      bindings: object => ({
        ...inNamespace(object.metadata.namespace),
        live: json(() => live(object)),
      }),
      peers: (kind, namespace) => [
        ...this.#inGit(side, kind),
        ...this.#outsideGit(kind, namespace),
      ],
    };
  }

  #inGit(side: Side, kind: GroupKind): KubernetesObject[] {
    const deployed = this.#byKind(this.diff[side])[kindId(kind)] ?? [];
    return deployed.map(({ object }) => object);
  }

  #outsideGit(kind: GroupKind, namespace?: string): KubernetesObject[] {
    const { before, after, input } = this.diff;
    const known: (ApiKind & { scope?: string }) | undefined = [
      ...CORE_KINDS,
      ...this.recipe.kinds,
    ].find(other => sameKind(other, kind));
    const live =
      known &&
      input.facts.list(
        after.name,
        known,
        known.scope === 'Cluster' ? undefined : namespace,
      );
    return (live?.proven ? live.value : []).filter(object => {
      const ref = refOf(object);
      return (
        !object.metadata.deletionTimestamp &&
        !before.find(ref) &&
        !after.find(ref)
      );
    });
  }
}

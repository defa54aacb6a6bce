import {
  GroupKind,
  groupOf,
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { sameKind } from '../base/objects';
import { labelsFrom } from '../recipes/labelsFrom';
import { Recipes } from '../recipes/Recipes';
import { Alert, HealthRule } from '../recipes/types';
import { applyAlerts } from './alerts';
import { applyRule } from './applyRule';
import { readGenerically } from './generic/readGenerically';
import { healthy, Judge, Judgement, progressing } from './judgement';
import { builtInJudge } from './kinds/builtInJudge';

export interface ConfiguredRule extends GroupKind {
  rule: HealthRule;
  alerts?: Alert[];
}

type Selectors = Partial<Record<'pods' | 'volumes', Record<string, string>>>;

/** Judges an object by the first of these that its kind has: a rule from config, a recipe's, a built-in one, or the generic reading. */
export class HealthRules {
  readonly recipes: Recipes;
  readonly configured: ConfiguredRule[];
  // Kept because a live object is asked about in each round, for each workload and each viewer.
  readonly #judgements = new WeakMap<KubernetesObject, Judgement>();
  readonly #selectors = new WeakMap<KubernetesObject, Selectors>();

  constructor(recipes: Recipes, configured: ConfiguredRule[] = []) {
    this.recipes = recipes;
    this.configured = configured;
  }

  /** Absent for a kind that gets the generic reading. */
  judgeOf(kind: GroupKind): Judge | undefined {
    const known = this.recipes.kind(kind)?.kind;
    const rule =
      this.configured.find(entry => sameKind(entry, kind))?.rule ??
      known?.health;
    if (rule) {
      return object => applyRule(rule, object);
    }
    return known?.statusless
      ? () => healthy('It exists, and its operator reports no fault.')
      : builtInJudge(kind);
  }

  /** A rule from config replaces the recipe's alerts along with its rule. */
  alertsOf(kind: GroupKind): Alert[] {
    const source =
      this.configured.find(entry => sameKind(entry, kind)) ??
      this.recipes.kind(kind)?.kind;
    return source?.alerts ?? [];
  }

  /** Leaves out the alerts, which depend on the time. Only the generic reading uses the CRD. */
  judge(object: KubernetesObject, crd?: KubernetesObject): Judgement {
    if (crd) {
      return this.#judge(object, crd);
    }
    const judgement = this.#judgements.get(object) ?? this.#judge(object);
    this.#judgements.set(object, judgement);
    return judgement;
  }

  /** Judges an object with no cluster at hand, so only by the alerts that need none. */
  assess(
    object: KubernetesObject,
    now: number,
    crd?: KubernetesObject,
  ): Judgement {
    const kind = { group: groupOf(object.apiVersion), kind: object.kind };
    const judgement = this.#judge(object, crd);
    return applyAlerts(judgement, this.alertsOf(kind), object, { now });
  }

  /** The labels that a recipe gives for an object's pods and volume claims. */
  selectorsOf(object: KubernetesObject): Selectors {
    const kind = this.recipes.kind(refOf(object))?.kind;
    const selectors = this.#selectors.get(object) ?? {
      pods: labelsFrom(kind?.pods, object),
      volumes: labelsFrom(kind?.volumes, object),
    };
    this.#selectors.set(object, selectors);
    return selectors;
  }

  #judge(object: KubernetesObject, crd?: KubernetesObject): Judgement {
    const kind = { group: groupOf(object.apiVersion), kind: object.kind };
    const judgement =
      this.judgeOf(kind)?.(object) ?? readGenerically(object, crd);
    const since = object.metadata?.deletionTimestamp;
    return since && judgement.verdict !== 'degraded'
      ? progressing('It is being deleted.', { since })
      : judgement;
  }
}

import { mapValues, pickBy } from 'lodash';
import { selectorOf } from '../../base/labelSelector';
import { sameRef } from '../../base/objects';
import { evaluate } from '../../cel/evaluate';
import { operatorFor } from '../../inventory/watch';
import { joinedWorkload } from '../../inventory/workloads';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { labelsFrom } from '../../recipes/labelsFrom';
import { Deletion } from '../../recipes/types';
import { DeployedObject } from '../../repository/types';
import { getAt } from '../../yaml/pointer';
import { Target } from '../Target';

/** An object in Git, or one that only the cluster has. */
export type Removable = Pick<DeployedObject, 'ref' | 'object'>;

/** What becomes of one thing that an operator made for a resource. */
export interface Fate {
  what: string;
  outcome: 'deleted' | 'stays' | 'unknown';
  /** The words of a command that deletes it. */
  command?: string[];
}

/** A Helm value as the operator gets it. Absent where Git does not show it. */
function settingOf(
  operator: InstalledOperator | undefined,
  { at, default: fallback }: Deletion['settings'][string],
): unknown {
  if (!operator || METHODS[operator.method].watchSetBy !== 'values') {
    return undefined;
  }
  const winner = operator.valueLayers.findLast(
    ({ values }) => !values || getAt(values, at) !== undefined,
  );
  if (!winner) {
    return fallback;
  }
  // A chart that writes its values into a ConfigMap takes them as text too.
  const value = getAt(winner.values, at);
  return value === 'true' || value === 'false' ? value === 'true' : value;
}

/** The command that deletes the objects of a resource type with the labels that CEL gives. */
export function deleteLabelled(
  { ref, object }: Removable,
  resource: string,
  expression: string | undefined,
): string[] | undefined {
  const labels = labelsFrom(expression, object);
  return labels && ref.namespace
    ? [
        'kubectl',
        'delete',
        resource,
        '-n',
        ref.namespace,
        '-l',
        selectorOf(labels),
      ]
    : undefined;
}

/**
 * What the operator does when an object is deleted along with `others`. Absent
 * where no recipe tells.
 */
export function deletionOf(
  { recipes, inventory }: Target,
  deployed: Removable,
  others: Removable[],
): { fates: Fate[]; caveats: string[] } | undefined {
  const { ref, object } = deployed;
  const known = recipes.kind(ref);
  if (!known?.kind.deletion) {
    return undefined;
  }
  const { settings, effects, caveats } = known.kind.deletion;
  const operator = operatorFor(
    inventory.operators,
    known.recipe.name,
    ref.namespace,
  );
  const parent = joinedWorkload(deployed, recipes);
  const variables = {
    ...object,
    alone: !others.some(other => parent && sameRef(other.ref, parent)),
    settings: pickBy(
      mapValues(settings, setting => settingOf(operator, setting)),
      value => value !== undefined,
    ),
  };
  const holds = (expression = 'true') => {
    const result = evaluate(expression, variables);
    return result.ok ? result.value === true : undefined;
  };
  const outcomeOf = (deleted: string | boolean): Fate['outcome'] => {
    const result = holds(String(deleted));
    if (result === undefined) {
      return 'unknown';
    }
    return result ? 'deleted' : 'stays';
  };
  const commandOf = ({
    resource,
    labels,
    name,
  }: NonNullable<Deletion['effects'][number]['find']>) => {
    const named = name ? evaluate(name, object) : undefined;
    return named?.ok && ref.namespace
      ? ['kubectl', 'delete', resource, `${named.value}`, '-n', ref.namespace]
      : deleteLabelled(deployed, resource, labels);
  };
  return {
    fates: effects
      .filter(({ when }) => holds(when))
      .map(({ what, deleted, find }) => ({
        what,
        outcome: outcomeOf(deleted),
        command: find && commandOf(find),
      })),
    caveats: caveats.filter(({ when }) => holds(when)).map(({ text }) => text),
  };
}

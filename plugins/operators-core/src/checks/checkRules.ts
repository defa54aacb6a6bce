import {
  Finding,
  FindingCode,
  GroupKind,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, memoize, omit, uniqBy } from 'lodash';
import { note } from '../base/findings';
import { sameKind } from '../base/objects';
import { rulesOf } from '../recipes/rules/commonRules';
import { Fault, Judge, sameFault } from '../recipes/rules/Judge';
import { withVariables } from '../recipes/rules/RuleScope';
import { Rule } from '../recipes/rules/types';
import { Recipe } from '../recipes/types';
import { DeployedObject } from '../repository/types';
import { isManifest } from '../yaml/readYaml';
import { ClusterDiff } from './ClusterDiff';
import {
  installsOf,
  kindsOf,
  Neighbourhood,
  operatorVariable,
} from './Neighbourhood';
import { placeOfField } from './places';

function codeOf({ rule, pointer }: Fault): FindingCode {
  if (pointer === '/metadata/name' && !rule.unique) {
    return 'name-invalid';
  }
  return (
    rule.code ?? (rule.on === 'change' ? 'change-unsafe' : 'value-guarded')
  );
}

/** A neighbour that this very change writes is put right in the same form, so it needs no link. */
function otherWorkloadOf(diff: ClusterDiff, { changeFirst }: Fault) {
  const other = isManifest(changeFirst) && diff.after.find(refOf(changeFirst));
  return other && !diff.changed.includes(other)
    ? { changeFirst: stringifyObjectRef(other.ref) }
    : {};
}

function findingOf(
  diff: ClusterDiff,
  deployed: DeployedObject,
  fault: Fault,
): Finding {
  const { rule, message, remedy, pointer, failed } = fault;
  const subject = `${deployed.ref.kind} \`${deployed.ref.name}\``;
  const place = placeOfField(diff, deployed, pointer);
  if (failed) {
    return note(
      'recipe-expression-failed',
      `${subject} was not held to a rule on \`${pointer}\`, which failed: ${message}.`,
      'Check the value. If it is right, correct the recipe.',
      place,
    );
  }
  return {
    code: codeOf(fault),
    severity: rule.severity,
    message: `${subject}: ${message}`,
    remedy,
    ...otherWorkloadOf(diff, fault),
    place: rule.field ? { ...place, field: `values.${rule.field}` } : place,
  };
}

/** A value that Flux has yet to fill in cannot be judged. */
const isUnresolved = ({ unit }: DeployedObject, { value, message }: Fault) =>
  Boolean(unit.variables) &&
  `${JSON.stringify(value)}${message}`.includes('${');

/** What a change has moved around the objects of a kind in a namespace, as a pattern for the CEL that reads it. */
function movedAround(
  { changed, removed }: ClusterDiff,
  ref: { kind: string; namespace?: string },
  operatorMoved: boolean,
): RegExp | undefined {
  // A clash within one kind is mutual, and is reported on the object that changed.
  const names = uniqBy(
    [...changed, ...removed],
    other => other.ref.kind + other.ref.namespace,
  )
    .map(other => other.ref)
    .filter(
      ({ kind, namespace = ref.namespace }) =>
        kind !== ref.kind && namespace === ref.namespace && /^\w+$/.test(kind),
    )
    .map(({ kind }) => `neighbours\\.${kind}`)
    .concat(operatorMoved ? ['operator'] : []);
  return names.length > 0
    ? new RegExp(`\\b(${names.join('|')})\\b`)
    : undefined;
}

function checkKind(
  diff: ClusterDiff,
  recipe: Recipe,
  kind: GroupKind,
  objects: DeployedObject[],
  byHand: boolean,
): Finding[] {
  const { variables, validations, guards } = rulesOf(recipe, kind);
  const all = [
    ...validations,
    ...guards.map((rule): Rule =>
      byHand && rule.mayBeMeant ? { ...rule, severity: 'warning' } : rule,
    ),
  ];
  const neighbourhood = new Neighbourhood(diff, recipe);
  const sides = ['before', 'after'] as const;
  const [before, after] = sides.map(
    side => new Judge(kind, variables, neighbourhood.surroundings(side)),
  );
  const [was, is] = sides.map(side =>
    installsOf(diff, side, recipe).map(each => operatorVariable(recipe, each)),
  );
  const changed = new Set(diff.changed);
  const operatorMoved = !isEqual(was, is);
  const stirredIn = memoize((namespace?: string): Rule[] => {
    const moved = movedAround(diff, { ...kind, namespace }, operatorMoved);
    return moved
      ? all.filter(({ refuse = '' }) =>
          moved.test(withVariables(refuse, variables)),
        )
      : [];
  });

  return objects.flatMap(deployed => {
    const { object, ref } = deployed;
    const rules = changed.has(deployed) ? all : stirredIn(ref.namespace);
    if (rules.length === 0) {
      return [];
    }
    const old = diff.before.find(ref)?.object;
    const faults = after
      .faults(rules, object, old)
      .filter(fault => !isUnresolved(deployed, fault));
    // An annotation must still be able to prepare a broken workload for removal.
    const isUpdated = !isEqual(omit(object, 'metadata'), omit(old, 'metadata'));
    const forgiven = [...new Set(faults.map(({ rule }) => rule))].filter(
      rule => !(isUpdated && validations.includes(rule)),
    );
    const oldFaults = old ? before.faults(forgiven, old, old) : [];
    return uniqBy(
      faults.filter(fault => !oldFaults.some(each => sameFault(each, fault))),
      'message',
    ).map(fault => findingOf(diff, deployed, fault));
  });
}

/**
 * Custom resources keep to the rules of their recipes: those that the change
 * writes, and those whose neighbours or operator it changes.
 */
export function checkRules(
  diff: ClusterDiff,
  { byHand = false } = {},
): Finding[] {
  return diff.input.recipes.all.flatMap(recipe =>
    kindsOf(recipe).flatMap(kind => {
      const objects = diff.after.objects.filter(
        ({ ref, object }) => sameKind(ref, kind) && !object.sops,
      );
      return objects.length > 0
        ? checkKind(diff, recipe, kind, objects, byHand)
        : [];
    }),
  );
}

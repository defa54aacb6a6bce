import { JsonValue } from '@backstage/types';
import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, differenceWith } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { sameRef } from '../../base/objects';
import { operatorFor, watches } from '../../inventory/watch';
import { allowInProject } from '../../layouts/argocd/allowInProject';
import { Draft } from '../../layouts/Draft';
import { titleOf } from '../../methods/describeInstall';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { stringsIn } from '../../repository/fields';
import { clustersIncluding } from '../../repository/sharing';
import { getAt, parsePointer, toPointer } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { setOperatorValue } from '../edit/setOperatorValue';
import { ensureNamespaces } from '../ensureNamespaces';
import { currentOperator } from '../operators';
import { RunningOperator } from '../Target';
import { Widening } from './widening';

const unitOfValues = ({ unit, overridesUnit = unit }: InstalledOperator) =>
  overridesUnit;

const unitsOf = ({ unit, overridesUnit }: InstalledOperator) =>
  compact([unit.ref, overridesUnit?.ref]);

const placeOfList = ({ valueLayers }: InstalledOperator, pointer: string) =>
  valueLayers.findLast(({ values }) => getAt(values, pointer) !== undefined)!
    .at!;

/**
 * Makes the operator wait for a namespace, on every cluster that shares its values.
 * Its chart writes a RoleBinding into each one that it watches, and fails without it.
 */
function putNamespaceFirst(
  draft: ClusterDraft,
  operator: InstalledOperator,
  pointer: string,
  namespace: string,
): void {
  for (const name of clustersIncluding(
    draft.repository,
    placeOfList(operator, pointer).path,
  )) {
    const sharer = draft.plan.on(name);
    const there = operatorFor(
      sharer.inventory.operators,
      operator.name,
      namespace,
    );
    if (there) {
      ensureNamespaces(sharer, [namespace]).forEach(unit =>
        sharer.addDependency(unitOfValues(there).ref, unit),
      );
    }
  }
}

/** The AppProject of a chart's Application must allow the RoleBinding in a namespace that it watches. */
function allowWatched(
  draft: ClusterDraft,
  { unit }: InstalledOperator,
  namespace: string,
): void {
  if (unit.engine === 'argocd') {
    const edit = new Draft(draft.repository, draft.name, draft.facts);
    allowInProject(edit, { namespace }, unit, [unit.ref]);
    draft.apply(edit);
  }
}

function addToList(
  draft: ClusterDraft,
  before: InstalledOperator,
  pointer: string,
  namespace: string,
): Widening {
  const { snapshot } = draft.repository;
  const namespaces = ensureNamespaces(draft, [namespace]);
  setOperatorValue(draft, before, pointer, [
    ...([getAt(before.values, pointer) ?? []].flat() as JsonValue[]),
    namespace,
  ]);
  putNamespaceFirst(draft, currentOperator(draft, before), pointer, namespace);
  const after = currentOperator(draft, before);
  allowWatched(draft, after, namespace);
  draft.say(`Lets ${titleOf(after)} watch \`${namespace}\``);
  draft.step(
    unitOfValues(after).ref,
    `Let ${titleOf(after)} watch \`${namespace}\``,
    namespaces,
  );

  const at = placeOfList(after, pointer);
  const keys = parsePointer(at.pointer + pointer);
  const written = snapshot.yaml(at.path)?.documents[at.document];
  const overrides = after.overridesUnit !== undefined && !before.overridesUnit;
  return {
    levels: keys.filter(
      (_, index) =>
        getAt(written, toPointer(keys.slice(0, index + 1))) === undefined,
    ).length,
    overrides,
    dependency: overrides
      ? undefined
      : differenceWith(
          unitOfValues(after).dependsOn,
          unitOfValues(before).dependsOn,
          sameRef,
        )[0]?.name,
  };
}

/** Makes an operator watch a namespace, and returns the units that a workload there must wait for. */
export function widenWatch(
  draft: ClusterDraft,
  running: RunningOperator,
  namespace: string | undefined,
): { units: ObjectRef[]; widening?: Widening } {
  const pointer = running.recipe?.methods.helm?.watch?.namespaces;
  const operator = operatorFor(
    draft.inventory.operators,
    running.name,
    namespace,
  );
  const watchSetBy = operator && METHODS[operator.method].watchSetBy;
  if (
    !pointer ||
    !namespace ||
    namespace === running.namespace ||
    watchSetBy === 'installer'
  ) {
    return { units: running.units };
  }
  if (!operator || watchSetBy === 'hand') {
    draft.report(
      warning(
        'namespace-not-watched',
        `${titleOf(running)} watches only \`${running.namespace}\` unless it is told otherwise, and its settings are not Helm values in this repository.`,
        `Make sure that it watches \`${namespace}\`.`,
        { field: 'namespace' },
      ),
    );
    return { units: running.units };
  }
  if (!watches(operator, namespace)) {
    const widening = addToList(draft, operator, pointer, namespace);
    return { units: unitsOf(currentOperator(draft, operator)), widening };
  }
  if (
    draft.installed.has(operator.name) &&
    stringsIn(getAt(operator.values, pointer)).includes(namespace)
  ) {
    putNamespaceFirst(draft, operator, pointer, namespace);
  }
  return { units: unitsOf(operator) };
}

/** An OperatorGroup serves every operator in its namespace, so we leave its targets alone. */
export function requireTarget(
  operator: RunningOperator,
  namespace: string | undefined,
): void {
  if (namespace && operator.targets && !operator.targets.includes(namespace)) {
    throw new Refusal(
      error(
        'namespace-not-watched',
        `The OperatorGroup in \`${operator.namespace}\` lets ${titleOf(operator)} serve only ${operator.targets.join(', ')}.`,
        `Choose one of those, or add \`${namespace}\` to the group's \`targetNamespaces\`.`,
        { field: 'namespace' },
      ),
    );
  }
}

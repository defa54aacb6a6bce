import {
  ObjectRef,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { sameKind, sameRef } from '../../base/objects';
import { isAccessory, isOperand } from '../../inventory/workloads';
import { isInside } from '../../layouts/paths';
import { titleOf } from '../../methods/describeInstall';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { Recipes } from '../../recipes/Recipes';
import { parentOf } from '../../repository/paths';
import { DeployedObject, Unit } from '../../repository/types';
import { ClusterDraft } from '../ClusterDraft';
import { holdsData } from '../create/workloadStage';

/** Each of these installs or runs something. */
const RUNNING_KINDS = [
  KINDS.helmRelease,
  KINDS.subscription,
  KINDS.clusterExtension,
  KINDS.kustomization,
  KINDS.application,
  KINDS.deployment,
  ...['StatefulSet', 'DaemonSet'].map(kind => ({ group: 'apps', kind })),
  { group: 'batch', kind: 'CronJob' },
];

/** Whether an object of the operator's unit is there only for the operator. */
function serves(
  operator: InstalledOperator,
  deployed: DeployedObject,
  recipes: Recipes,
): boolean {
  const { ref, object, declaredAt } = deployed;
  const { installer, method, namespace } = operator;
  if (installer && sameRef(ref, installer)) {
    return true;
  }
  const isCopiedBundle =
    METHODS[method].uninstall.isCopiedBundle?.(operator) &&
    ref.namespace === namespace;
  return (
    isInside(declaredAt.path, parentOf(operator.declaredAt.path)) &&
    // A kind that no recipe knows may hold data.
    !holdsData(
      recipes,
      object,
      isOperand(deployed, recipes) && !isAccessory(ref),
    ) &&
    (isCopiedBundle || !RUNNING_KINDS.some(kind => sameKind(kind, ref)))
  );
}

/** Whether a unit applies nothing but this operator: one release, from one folder. */
function isDedicated(
  { cluster, inventory, recipes }: ClusterDraft,
  operator: InstalledOperator,
): boolean {
  const { unit } = operator;
  return (
    unit.parent !== undefined &&
    [...inventory.operators, ...inventory.otherInstalls].every(
      other => other === operator || other.unit !== unit,
    ) &&
    cluster.objects.every(
      other => other.unit !== unit || serves(operator, other, recipes),
    )
  );
}

/** The units and the objects that are the operator's alone. */
export function partsOf(
  draft: ClusterDraft,
  operator: InstalledOperator,
): { units: Unit[]; objects: ObjectRef[] } {
  const { unit, overridesUnit, installer, policy, declaredAt } = operator;
  const registries = draft.cluster.units.find(
    ({ ref }) =>
      ref.name === unit.ref.name.replace(/-base$/, '-registries') &&
      ref.name !== unit.ref.name,
  );
  // Overrides may come from a unit that applies other things too.
  const overrides = draft.cluster.objects.filter(
    other => other.unit === overridesUnit,
  );
  const ownOverrides = overrides.every(
    ({ ref, object }) =>
      ref.namespace === operator.namespace &&
      !holdsData(draft.recipes, object, false) &&
      !RUNNING_KINDS.some(kind => sameKind(kind, ref)),
  );
  const ownPolicy =
    policy?.metadata.name === operator.name ? refOf(policy) : undefined;
  if (isDedicated(draft, operator)) {
    return {
      units: compact([ownOverrides && overridesUnit, registries, unit]),
      objects: compact([ownPolicy]),
    };
  }
  if (!installer) {
    throw new Refusal(
      error(
        'edit-unsafe',
        `${titleOf(operator)} shares \`${unit.ref.name}\` with other things, and which of them are its own cannot be told.`,
        'Remove it by hand.',
        { path: declaredAt.path },
      ),
    );
  }
  return { units: [], objects: compact([installer, ownPolicy]) };
}

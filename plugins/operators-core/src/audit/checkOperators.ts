import {
  Finding,
  Place,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, warning } from '../base/findings';
import { sameRef } from '../base/objects';
import { evaluate } from '../cel/evaluate';
import { opaqueUnits } from '../checks/checkCrds';
import { ClusterDiff } from '../checks/ClusterDiff';
import { operatorVariable } from '../checks/Neighbourhood';
import { placeOfField } from '../checks/places';
import { crdInGit } from '../checks/schemaFor';
import { inventoryOf } from '../inventory/inventoryOf';
import { titleOf } from '../methods/describeInstall';
import { InstalledOperator } from '../methods/InstalledOperator';
import { METHODS } from '../methods/methods';
import { ClusterDraft } from '../plan/ClusterDraft';
import { PlanDraft } from '../plan/PlanDraft';
import { resourcesOf } from '../plan/remove/dependantsOf';
import { isDeleted, isTornDown } from '../plan/remove/pruning';
import { listed } from '../plan/remove/requireUnneeded';
import { keepsCrds } from '../plan/remove/prunedWithOperator';
import {
  fateOf,
  isLost,
  isSuspendedRelease,
  leavesItsUnit,
  leavingOwnerOf,
  reinstallingField,
} from './losses';
import { placeOfRemoved } from './places';
import { hasUnrenderedChart, isOutOfSight } from './unrenderedCharts';

/** Whether the change brings a chart, a package or a remote folder, which may be the operator in another form. */
function bringsUnknown({ input, before, after }: ClusterDiff): boolean {
  const [was, is] = [input.before, input.after].map(repository => {
    const found = inventoryOf(repository, after.name, input.recipes);
    return [...found.operators, ...found.otherInstalls];
  });
  return (
    is.some(
      ({ name, recipe }) => !recipe && was.every(old => old.name !== name),
    ) ||
    opaqueUnits(after).some(
      unit => unit.external && !before.unit(unit.ref)?.external,
    )
  );
}

/** Whether more than a likeness of names ties any of an operator's resources to it. */
const isProven = (resources: string[]) =>
  resources.some(phrase => !phrase.includes('only assumed'));

function checkRemoval(
  diff: ClusterDiff,
  draft: ClusterDraft,
  operator: InstalledOperator,
): Finding[] {
  const { before, after } = diff;
  const { installer, unit, declaredAt } = operator;
  const { found } = resourcesOf(
    draft,
    operator,
    after.unit(unit.ref) ? [] : [unit],
    ({ ref }) => !after.find(ref),
  );
  if (found.length === 0) {
    return [];
  }
  const manifest = installer
    ? before.find(installer)
    : before.objects.find(
        each =>
          !after.find(each.ref) &&
          (sameRef(each.ref, unit.ref) ||
            (each.unit === unit && each.ref.kind === 'Deployment')),
      );
  const keepsRunning =
    manifest &&
    (isSuspendedRelease(manifest) || !isDeleted(before, after, manifest));
  const isSure =
    !keepsRunning &&
    !bringsUnknown(diff) &&
    !hasUnrenderedChart(diff) &&
    isProven(found);
  return [
    (isSure ? error : warning)(
      'still-needed',
      `${titleOf(operator)} would leave Git${keepsRunning ? ', though nothing prunes it,' : ''} while \`${after.name}\` still needs it for ${listed(found)}.`,
      'Keep the operator, or remove those first.',
      placeOfRemoved(diff, manifest ?? { declaredAt, via: [], unit }),
    ),
  ];
}

/** What makes the engine uninstall an operator that stays in Git. */
interface Reinstall {
  cause: string;
  remedy: string;
  place: Place;
}

function reinstallOf(
  diff: ClusterDiff,
  { installer, unit, method, declaredAt }: InstalledOperator,
): Reinstall | undefined {
  const { before, after } = diff;
  const { leftBehind, crdsDeletedBy } = METHODS[method].uninstall;
  // An operator outlives its Subscription, so a new one finds it running.
  if (leftBehind && crdsDeletedBy !== 'installer') {
    return undefined;
  }
  const remedy =
    'Keep its name and its place, or protect it from pruning first.';
  const old = installer && before.find(installer);
  if (!old) {
    const manifest = before.find(unit.ref) ?? { declaredAt, via: [], unit };
    return isTornDown(before, after, unit)
      ? {
          cause: `The ${unit.ref.kind} \`${unit.ref.name}\` would be deleted`,
          remedy,
          place: placeOfRemoved(diff, manifest),
        }
      : undefined;
  }
  const field = reinstallingField(diff, old);
  if (field) {
    return {
      cause: `The HelmRelease \`${old.ref.name}\` would get another \`${field}\``,
      remedy: `Keep \`${field}\` as it is.`,
      place: placeOfField(diff, after.find(old.ref)!, `/spec/${field}`),
    };
  }
  const lost = leavesItsUnit(diff, old) ? old : leavingOwnerOf(diff, old);
  return lost && !isSuspendedRelease(old) && isLost(diff, lost)
    ? {
        cause: `The ${lost.ref.kind} \`${lost.ref.name}\` ${fateOf(diff, lost)}`,
        remedy,
        place: placeOfRemoved(diff, lost),
      }
    : undefined;
}

/** Whether an operator's CRDs go when it is uninstalled. Absent where only its chart knows. */
function deletesCrds(
  draft: ClusterDraft,
  operator: InstalledOperator,
): boolean | undefined {
  const { recipe, method } = operator;
  // A CRD that is in Git is judged as an object of its own.
  const isInGit = recipe?.kinds.some(kind => crdInGit(draft.cluster, kind));
  if (isInGit || keepsCrds(draft, operator)) {
    return false;
  }
  if (METHODS[method].uninstall.crdsDeletedBy !== 'hand') {
    return recipe ? true : undefined;
  }
  const rule = recipe?.methods.helm?.deletesCrds;
  if (typeof rule !== 'string') {
    return rule;
  }
  const isAllRead = operator.valueLayers.every(({ values }) => values);
  const result = evaluate(rule, {
    operator: operatorVariable(recipe!, operator),
  });
  return isAllRead && result.ok ? result.value === true : undefined;
}

function checkReinstall(
  { after }: ClusterDiff,
  draft: ClusterDraft,
  operator: InstalledOperator,
  { cause, remedy, place }: Reinstall,
): Finding[] {
  const { found } = resourcesOf(
    draft,
    operator,
    [],
    ({ ref }) => !after.find(ref),
  );
  if (found.length === 0) {
    return [];
  }
  const lead = `${cause}. That uninstalls ${titleOf(operator)}`;
  const resources = listed(found);
  const deletes = deletesCrds(draft, operator);
  if (deletes) {
    const message = `${lead} with its CRDs, and so deletes ${resources}.`;
    const report = isProven(found) ? error : warning;
    return [report('data-destroyed', message, remedy, place)];
  }
  const risk =
    deletes === undefined
      ? ' If its CRDs go with it, so do those resources.'
      : '';
  const message = `${lead}, which leaves ${resources} unmanaged until it is back.${risk}`;
  return [warning('still-needed', message, remedy, place)];
}

/** No operator is uninstalled under its workloads, for good or to come back under another name. */
export function checkOperators(diff: ClusterDiff): Finding[] {
  const { input, after } = diff;
  const { before: repository, recipes, facts } = input;
  const [earlier, remaining] = [input.before, input.after].map(side => {
    const { operators, otherInstalls } = inventoryOf(side, after.name, recipes);
    return [...operators, ...otherInstalls];
  });
  const isGone = ({ name, installer }: InstalledOperator) =>
    !(installer && after.find(installer)) &&
    remaining.every(other => other.name !== name);
  const isUninstalled = (operator: InstalledOperator) =>
    !isOutOfSight(diff, operator.unit) &&
    (isGone(operator) || reinstallOf(diff, operator));
  if (!earlier.some(isUninstalled)) {
    return [];
  }
  // A draft's inventory also asks the cluster which charts are operators.
  const draft = new ClusterDraft(
    new PlanDraft({ repository, recipes, facts }),
    after.name,
  );
  return draft.inventory.operators
    .filter(isUninstalled)
    .flatMap(operator =>
      isGone(operator)
        ? checkRemoval(diff, draft, operator)
        : checkReinstall(diff, draft, operator, reinstallOf(diff, operator)!),
    );
}

import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error, warning } from '../base/findings';
import { KINDS } from '../base/kinds';
import { sameKind } from '../base/objects';
import { ClusterDiff, placeOf } from '../checks/ClusterDiff';
import { defines } from '../checks/schemaFor';
import { DeployedObject } from '../repository/types';
import { destroysData, firstFew } from './data';
import { fateOf, isLost, keepingLineOf, leavingOwnerOf } from './losses';
import { placeOfRemoved } from './places';

/** Deleting a Namespace or a CRD deletes all that it holds, whatever protects that. */
function contains(holder: DeployedObject, { ref }: DeployedObject): boolean {
  return sameKind(holder.ref, KINDS.namespace)
    ? ref.namespace === holder.ref.name
    : defines(holder.object, ref);
}

/**
 * Data that stays in Git is not deleted with something else: its Namespace, its
 * CRD, a unit that moves to another parent, or a renamed ApplicationSet.
 */
export function checkHolders(
  diff: ClusterDiff,
  leaving: DeployedObject[],
  survivors: DeployedObject[],
): Finding[] {
  const { after } = diff;
  // Data whose own unit is gone has been judged as moved or deleted.
  const owners = new Map(
    survivors
      .filter(({ unit }) => after.unit(unit.ref))
      .map(each => [each, leavingOwnerOf(diff, each)]),
  );
  return leaving.flatMap(holder => {
    const held = survivors.filter(
      each => contains(holder, each) || owners.get(each) === holder,
    );
    if (held.length === 0 || !isLost(diff, holder)) {
      return [];
    }
    const { kind, name } = holder.ref;
    const moved = after.find(holder.ref);
    return (held.some(each => destroysData(diff, each)) ? error : warning)(
      'data-destroyed',
      `The ${kind} \`${name}\` ${fateOf(diff, holder)}, and with it ${firstFew(held)}.`,
      `First annotate the ${kind} with \`${keepingLineOf(holder)}\`, and let the cluster apply that.`,
      moved ? placeOf(diff, moved) : placeOfRemoved(diff, holder),
    );
  });
}

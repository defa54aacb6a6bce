import {
  Finding,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { takeWhile } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { sameRef } from '../../base/objects';
import { dependency } from '../../engines/flux/fluxKustomization';
import { Cluster, Unit } from '../../repository/types';
import { waitsFor } from '../../repository/waitsFor';
import { appendValue } from '../../yaml/editYaml';
import { Draft } from '../Draft';
import { isOrWaitsFor, lineage } from '../units';

/** Whether a unit is applied only after another, or once a parent is ready that has `wait` for that other. */
function isHeldUpBy(cluster: Cluster, unit: Unit, other: Unit): boolean {
  const waiting = takeWhile(
    lineage(other.parent),
    ({ object }) => object?.spec?.wait,
  );
  return (
    isOrWaitsFor(cluster, unit, other.ref) ||
    [unit, ...waitsFor(cluster, unit)]
      .flatMap(({ dependsOn }) => dependsOn)
      .some(on => waiting.some(({ ref }) => sameRef(ref, on)))
  );
}

/** Why a unit cannot be made to wait for another, if it cannot. */
function orderProblem(
  cluster: Cluster,
  unit: Unit,
  on: ObjectRef,
): string | undefined {
  const other = cluster.unit(on);
  if (other && isHeldUpBy(cluster, other, unit)) {
    return `\`${on.name}\` itself comes after \`${unit.ref.name}\``;
  }
  return unit.parent && unit.declaredAt
    ? undefined
    : `\`${unit.ref.name}\` is the cluster's entry point`;
}

/** Refuses to put a stage in a Kustomization that cannot wait for what the stage needs. */
export function refuseDeadlock(
  cluster: Cluster,
  host: Unit,
  after: ObjectRef[],
) {
  for (const on of after.filter(ref => !isOrWaitsFor(cluster, host, ref))) {
    const problem = orderProblem(cluster, host, on);
    if (problem) {
      throw new Refusal(
        error(
          'order-not-guaranteed',
          `The Kustomization \`${host.ref.name}\` cannot wait for \`${on.name}\`, because ${problem}.`,
          'Give this a folder of its own, or one that a later Kustomization applies.',
          { path: host.declaredAt?.path },
        ),
      );
    }
  }
}

/** Edits a unit's manifest. Returns the reason if the cluster would not get the edit. */
function appendDependency(
  draft: Draft,
  { ref, declaredAt }: Unit,
  on: ObjectRef,
): string | undefined {
  const { path, document, chart } = declaredAt!;
  if (chart !== undefined) {
    return `the Helm chart \`${chart}\` renders it`;
  }
  draft.edit(path, text =>
    appendValue(text, document, '/spec/dependsOn', dependency(on)),
  );
  return draft.clusterAfter.unit(ref)?.dependsOn.some(each => sameRef(each, on))
    ? undefined
    : 'a patch sets its `dependsOn`, or it is an item of a List';
}

/** Adds a unit to a Kustomization's `dependsOn`, or warns that it cannot. */
export function orderFluxUnit(
  draft: Draft,
  unit: Unit,
  on: ObjectRef,
): Finding[] {
  const { cluster } = draft;
  const problem =
    orderProblem(cluster, unit, on) ?? appendDependency(draft, unit, on);
  return problem
    ? [
        warning(
          'order-not-guaranteed',
          `The Kustomization \`${unit.ref.name}\` cannot wait for \`${on.name}\`, because ${problem}.`,
          'It may fail at first. If it stays so, apply the two from separate Kustomizations, in order.',
          { cluster: cluster.name, path: unit.declaredAt?.path },
        ),
      ]
    : [];
}

import {
  Finding,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import { error, warning } from '../base/findings';
import { KINDS } from '../base/kinds';
import { Cluster, Unit } from '../repository/types';
import { waitsFor } from '../repository/waitsFor';
import { ClusterDiff } from './ClusterDiff';

function placeOfUnit(unit: Unit) {
  return {
    path: unit.declaredAt?.path,
    object: stringifyObjectRef(unit.ref),
    pointer: '/spec/dependsOn',
  };
}

function unresolved(
  { input, before, after }: ClusterDiff,
  unit: Unit,
): Finding[] {
  const old = before.unit(unit.ref)?.dependsOn.map(stringifyObjectRef) ?? [];
  return unit.dependsOn
    .filter(
      ref =>
        !after.unit(ref) &&
        (before.unit(ref) || !old.includes(stringifyObjectRef(ref))),
    )
    .flatMap(ref => {
      const live = before.unit(ref)
        ? undefined
        : input.facts.object(after.name, KINDS.kustomization, ref);
      const unseen =
        live && !live.proven && after.units.some(each => each.external);
      return live?.proven && live.value
        ? []
        : (unseen ? warning : error)(
            'dependency-missing',
            `\`${unit.ref.name}\` would wait for the Kustomization \`${ref.namespace}/${ref.name}\`, which the repository does not give this cluster.`,
            'Add that Kustomization, or take it out of `dependsOn`.',
            placeOfUnit(unit),
          );
    });
}

/** A bootstrap may apply the top unit's children by hand, along with it. */
const parentBelowTop = ({ parent }: Unit) =>
  parent?.parent?.object ? parent : undefined;

/** A parent with `wait` is not ready before its children, so they cannot depend on it. */
function cycle(cluster: Cluster, unit: Unit, byHand: boolean): Finding[] {
  const blockerOf = (parentOf?: typeof parentBelowTop) =>
    unit.dependsOn
      .flatMap(ref => cluster.unit(ref) ?? [])
      .find(
        other =>
          other === unit ||
          waitsFor(cluster, other, parentOf).has(unit) ||
          (unit.parent?.object?.spec?.wait === true &&
            (other === unit.parent ||
              other.dependsOn.some(ref => cluster.unit(ref) === unit.parent))),
      );
  const blocker = blockerOf();
  return blocker
    ? [
        (byHand && !blockerOf(parentBelowTop) ? warning : error)(
          'dependency-cycle',
          `\`${unit.ref.name}\` would wait for \`${blocker.ref.name}\`, which in turn waits for it, so neither would apply.`,
          'Take one of them out of the `dependsOn` of the other.',
          placeOfUnit(unit),
        ),
      ]
    : [];
}

function neverReady(cluster: Cluster, unit: Unit): Finding[] {
  return [...waitsFor(cluster, unit)]
    .filter(other => other.pathMissing)
    .map(other =>
      error(
        'dependency-missing',
        `The change would wait for \`${other.ref.name}\`, which never becomes ready: its path \`${other.object?.spec?.path}\` does not exist.`,
        cluster.findings.find(
          ({ place }) => place.object === stringifyObjectRef(other.ref),
        )?.remedy ?? 'Correct its path.',
        { path: other.declaredAt?.path },
      ),
    );
}

/** Every `dependsOn` resolves to something that can become ready, with no cycle. */
export function checkDependencies(
  diff: ClusterDiff,
  { byHand = false } = {},
): Finding[] {
  const { before, after } = diff;
  const waiting = after.units.filter(unit => unit.dependsOn.length > 0);
  const rewired = waiting.filter(
    unit => !isEqual(before.unit(unit.ref)?.dependsOn, unit.dependsOn),
  );
  return [
    ...(diff.removed.length > 0 ? waiting : rewired).flatMap(unit =>
      unresolved(diff, unit),
    ),
    ...rewired.flatMap(unit => [
      ...cycle(after, unit, byHand),
      ...neverReady(after, unit),
    ]),
  ];
}

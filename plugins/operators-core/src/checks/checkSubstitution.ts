import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '../base/findings';
import { leavesOf } from '../repository/fields';
import { isSubstituted } from '../repository/flux/substitute';
import { Snapshot } from '../repository/Snapshot';
import { DeployedObject } from '../repository/types';
import { toPointer } from '../yaml/pointer';
import { ClusterDiff, placeOf } from './ClusterDiff';

/** Each `${...}` in an object's manifest that is not escaped as `$${...}`. */
function expressionsIn(
  snapshot: Snapshot,
  { path, document }: DeployedObject['declaredAt'],
) {
  if (!snapshot.read(path)?.includes('${')) {
    return [];
  }
  return [...leavesOf(snapshot.yaml(path)!.documents[document])].flatMap(
    ({ keys, value }) =>
      (`${value}`.replaceAll('$$', '').match(/\$\{[^}]*\}?/g) ?? []).map(
        text => ({ text, pointer: toPointer(keys) }),
      ),
  );
}

/** A user's `${...}` reaches the cluster as it was typed. */
export function checkSubstitution(diff: ClusterDiff): Finding[] {
  const { before, after } = diff.input;
  return diff.changed
    .filter(({ object, unit }) => isSubstituted(object, unit))
    .flatMap(deployed => {
      const { declaredAt, ref, unit } = deployed;
      const was = diff.before.find(ref)?.declaredAt ?? declaredAt;
      const old = new Set(
        expressionsIn(before.snapshot, was).map(({ text }) => text),
      );
      return expressionsIn(after.snapshot, declaredAt)
        .filter(({ text }) => !old.has(text))
        .map(({ text, pointer }) =>
          error(
            'text-substituted',
            `\`${unit.ref.name}\` substitutes variables, so Flux would replace \`${ref.kind === 'Secret' ? '${...}' : text}\` or fail on it.`,
            'Write `$${` for `${`, or annotate the object with `kustomize.toolkit.fluxcd.io/substitute: disabled`.',
            placeOf(diff, deployed, pointer),
          ),
        );
    });
}

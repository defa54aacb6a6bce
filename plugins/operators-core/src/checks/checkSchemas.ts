import {
  Finding,
  GroupKind,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { differenceBy, memoize, uniqBy } from 'lodash';
import { isError, note } from '../base/findings';
import { leavesOf } from '../repository/fields';
import { isBuiltInGroup } from '../repository/scope';
import { DeployedObject } from '../repository/types';
import { validateResource } from '../schema/validateResource';
import { getAt } from '../yaml/pointer';
import { ClusterDiff, placeOf } from './ClusterDiff';
import { crdFor, isEngineKind } from './schemaFor';

/** A value that Flux has yet to fill in cannot be judged. A rule may read any value below it. */
function isUnresolved(
  { object, unit }: DeployedObject,
  { code, place }: Finding,
): boolean {
  const value = getAt(object, place.pointer ?? '');
  const values =
    code === 'rule-failed'
      ? [...leavesOf(value)].map(leaf => leaf.value)
      : [value];
  return (
    Boolean(unit.variables) &&
    code !== 'unknown-field' &&
    values.some(each => typeof each === 'string' && each.includes('${'))
  );
}

function validate(
  diff: ClusterDiff,
  deployed: DeployedObject,
  crd: KubernetesObject,
): Finding[] {
  const previous = diff.before.find(deployed.ref)?.object;
  return differenceBy(
    validateResource(crd, deployed.object, previous),
    previous ? validateResource(crd, previous) : [],
    ({ message, place }) => `${place.pointer} ${message}`,
  )
    .filter(finding => !isUnresolved(deployed, finding))
    .map(finding => ({
      ...finding,
      place: {
        ...finding.place,
        ...placeOf(diff, deployed, finding.place.pointer),
      },
    }));
}

/** Versions of an operator differ in their fields, values and APIs, but a field keeps its type. */
function inDoubt(finding: Finding): Finding {
  return isError(finding) && finding.code !== 'wrong-type'
    ? {
        ...finding,
        severity: 'warning',
        message: `${finding.message} That goes by the newest CRD that its recipe knows, and the cluster may have another.`,
      }
    : finding;
}

/** Every new or changed custom resource is valid against its CRD. */
export function checkSchemas(
  diff: ClusterDiff,
  { byHand = false } = {},
): Finding[] {
  const custom = diff.changed.filter(
    ({ ref, object }) => !isBuiltInGroup(ref.group) && !object.sops,
  );
  const crdOf = memoize(
    (kind: GroupKind) => crdFor(diff.input, diff.after.name, kind),
    ({ kind, group }) => `${kind}.${group}`,
  );
  const judged = custom.map(deployed => ({
    deployed,
    ...crdOf(deployed.ref),
  }));
  const unchecked = judged.filter(
    ({ deployed, crd }) => !crd && !isEngineKind(deployed.ref),
  );
  return [
    ...judged.flatMap(({ deployed, crd, isAssumed }) => {
      const found = crd ? validate(diff, deployed, crd) : [];
      return byHand && isAssumed ? found.map(inDoubt) : found;
    }),
    ...uniqBy(unchecked, ({ deployed }) => deployed.ref.kind).map(
      ({ deployed }) =>
        note(
          'schema-unavailable',
          `\`${deployed.ref.kind}\` was not checked against its CRD, which neither the cluster nor a recipe's URL gave.`,
          'Run `kubectl apply --dry-run=server` on it once its CRD is installed.',
          { path: deployed.declaredAt.path },
        ),
    ),
  ];
}

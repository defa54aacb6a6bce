import {
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { intersection } from 'lodash';
import { listOf } from '../../status/conditions';
import { FieldPath, managersOf } from './specDifferences';

const FLUX = 'kustomize.toolkit.fluxcd.io';

/** Whether Flux is told to leave an object alone once it exists. */
export function isLeftAlone({ metadata }: KubernetesObject): boolean {
  const marks = { ...metadata.labels, ...metadata.annotations };
  return (
    /^disabled$/i.test(marks[`${FLUX}/reconcile`]) ||
    /^(ignore|ifnotpresent)$/i.test(marks[`${FLUX}/ssa`])
  );
}

const fromPointer = (pointer: unknown): FieldPath =>
  String(pointer)
    .split('/')
    .slice(1)
    .map(key => key.replaceAll('~1', '/').replaceAll('~0', '~'));

/** The plain keys that a jq expression starts with. All below them counts as ignored. */
const fromJq = (expression: unknown): FieldPath =>
  /^(\.\w+)*/.exec(String(expression).trim())![0].split('.').slice(1);

const overlap = (a: FieldPath, b: FieldPath) =>
  a.every((key, index) => index >= b.length || key === b[index]);

/** Whether an Application's `ignoreDifferences`, or a Kustomization's `ignore`, covers a field. */
export function isIgnored(
  unit: KubernetesObject,
  live: KubernetesObject,
  path: FieldPath,
): boolean {
  const ref = refOf(live);
  const selects = (target: Record<string, string> = {}) =>
    (['group', 'kind', 'namespace', 'name'] as const).every(
      key => !target[key] || target[key] === '*' || target[key] === ref[key],
    );
  return listOf(unit.spec?.ignoreDifferences ?? unit.spec?.ignore)
    .filter(rule => selects(rule.target ?? rule))
    .some(
      ({ paths, jsonPointers, jqPathExpressions, managedFieldsManagers }) =>
        [
          ...listOf(jsonPointers ?? paths).map(fromPointer),
          ...listOf(jqPathExpressions).map(fromJq),
        ].some(ignored => overlap(ignored, path)) ||
        intersection(managedFieldsManagers, managersOf(live, path)).length > 0,
    );
}

import { JsonObject } from '@backstage/types';
import {
  KubernetesObject,
  UpdateRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, union } from 'lodash';
import { isError, Refusal } from '../../base/findings';
import { Workload } from '../../inventory/types';
import { changePreset } from '../../recipes/changePreset';
import { asTyped } from '../../recipes/presets/asTyped';
import { readPreset } from '../../recipes/readPreset';
import { PresetContext } from '../../recipes/types';
import { existingSecretNames } from '../../secrets/providers';
import { ClusterDraft } from '../ClusterDraft';
import { findOperator } from '../install/findOperator';
import { settingsOf } from '../Target';
import { manifestsOf } from '../workloads';
import { changeSecrets } from './changeSecrets';
import { mergeChanges } from './mergeChanges';
import { WorkloadChange } from './WorkloadChange';

const changedFields = (before: JsonObject, after: JsonObject): string[] =>
  union(Object.keys(before), Object.keys(after)).filter(
    key => !isEqual(before[key], after[key]),
  );

export function presetContextOf(
  draft: ClusterDraft,
  { ref, recipe }: Workload,
): PresetContext {
  return {
    name: ref.name,
    namespace: ref.namespace,
    values: {},
    recipe: recipe!,
    operatorVersion: findOperator(draft, recipe!.name, ref.namespace)?.version,
    cluster: settingsOf(draft),
  };
}

/** The change to a workload whose values are a preset's fields. */
export function changeByPreset(
  draft: ClusterDraft,
  workload: Workload,
  {
    values = {},
    previous,
    secrets,
  }: Pick<UpdateRequest, 'values' | 'previous' | 'secrets'>,
): WorkloadChange {
  const { primary, members, preset, recipe } = workload;
  const objects = manifestsOf(workload);
  const current = readPreset(
    preset!,
    recipe!,
    objects.primary,
    objects.members,
  );
  const merged =
    previous &&
    (mergeChanges({
      previous: asTyped(preset!.fields, previous),
      wanted: asTyped(preset!.fields, values),
      current,
    }) as JsonObject);
  const change = changePreset(
    preset!,
    {
      ...presetContextOf(draft, workload),
      values: merged
        ? Object.fromEntries(
            changedFields(current, merged).map(key => [
              key,
              merged[key] ?? null,
            ]),
          )
        : values,
      secretNames: existingSecretNames(secrets),
    },
    objects,
  );
  if (change.findings.some(isError)) {
    throw new Refusal(...change.findings);
  }
  draft.report(...change.findings);
  const deployedOf = (object: KubernetesObject) =>
    [primary, ...members].find(deployed => deployed.object === object)!;
  const secretChange = changeSecrets(draft, workload, change, secrets);
  return {
    changed: change.changed.map(({ before, after }) => ({
      deployed: deployedOf(before),
      after,
    })),
    added: [
      ...change.added.map(({ file, object }) => ({
        name: file,
        objects: [object],
      })),
      ...secretChange.added,
    ],
    removed: [...change.removed.map(deployedOf), ...secretChange.removed],
    fields: changedFields(change.previous, change.values).filter(
      key => key in values || key in (previous ?? {}),
    ),
  };
}

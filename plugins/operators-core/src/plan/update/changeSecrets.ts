import {
  ANNOTATIONS,
  refOf,
  SecretSource,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal } from '../../base/findings';
import { sameRef } from '../../base/objects';
import { Workload } from '../../inventory/types';
import { annotationOf } from '../../methods/recognition';
import { StageFile } from '../../methods/stage';
import { PresetChange } from '../../recipes/changePreset';
import { parentOf } from '../../repository/paths';
import { DeployedObject } from '../../repository/types';
import { isBlank, secretFile } from '../../secrets/providers';
import { ClusterDraft } from '../ClusterDraft';
import { editObject } from '../edit/editObject';
import { isManifestFor } from '../providedSecret';
import { isAllTyped, rotateSecret, warnOfUnusedValues } from '../rotateSecret';

/** Refuses another workload's Secret. A hand-written one names no workload, so its folder tells whose it is. */
function requireOwn(
  { ref, primary, members }: Workload,
  secret: DeployedObject,
  slot: string,
): void {
  const { path } = secret.declaredAt;
  const beside =
    !annotationOf(secret.object, ANNOTATIONS.workload) &&
    parentOf(path) === parentOf(primary.declaredAt.path);
  if (!beside && !members.some(member => sameRef(member.ref, secret.ref))) {
    throw new Refusal(
      error(
        'name-in-use',
        `The ${secret.ref.kind} \`${secret.ref.name}\`, from ${path}, is not part of \`${ref.name}\`.`,
        'Use it as an existing Secret, or change it there, by hand.',
        { field: `secrets.${slot}`, path },
      ),
    );
  }
}

/** Brings a workload's Secrets in line with its new values. One that is not mentioned stays as it is. */
export function changeSecrets(
  draft: ClusterDraft,
  workload: Workload,
  {
    secrets,
    previousSecrets,
  }: Pick<PresetChange, 'secrets' | 'previousSecrets'>,
  sources: Record<string, SecretSource> = {},
): { added: StageFile[]; removed: DeployedObject[] } {
  const { ref, members } = workload;
  const owned = (name: string) =>
    members.filter(member => isManifestFor(member, name));
  const added: StageFile[] = [];
  const removed = previousSecrets
    .filter(
      ({ secretName }) =>
        !secrets.some(needed => needed.secretName === secretName),
    )
    .flatMap(({ secretName }) => owned(secretName));
  for (const { slot, secretName } of secrets) {
    const source = sources[slot.name];
    const stays =
      previousSecrets.some(had => had.secretName === secretName) &&
      isBlank(source);
    const file = stays
      ? undefined
      : secretFile(
          draft,
          slot,
          { name: secretName, namespace: ref.namespace },
          source,
        );
    const existing = file && draft.cluster.find(refOf(file.objects[0]));
    if (existing) {
      requireOwn(workload, existing, slot.name);
    }
    if (file && !existing) {
      added.push(file);
      removed.push(...owned(secretName));
    } else if (file && (file.rotate || isAllTyped(file))) {
      rotateSecret(draft, file);
    } else if (file?.encrypt) {
      warnOfUnusedValues(draft, file);
    } else if (file && existing) {
      editObject(draft, existing, {
        ...existing.object,
        spec: { ...existing.object.spec, ...file.objects[0].spec },
      });
    }
  }
  return { added, removed };
}

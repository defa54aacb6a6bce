import {
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal } from '../base/findings';
import { KINDS } from '../base/kinds';
import { sameKind, sameRef } from '../base/objects';
import { clustersIncluding } from '../repository/sharing';
import { filesUnder } from '../repository/SourceTree';
import { DeployedObject, Repository } from '../repository/types';
import { removeItem, undoAmendments } from './amendments';
import { Draft } from './Draft';
import { isInside } from './paths';
import { Pruning, pruningOf } from './pruning/pruningOf';
import { removeIdlePatches } from './pruning/removeIdlePatches';
import { removeObjects } from './pruning/removeObjects';
import { ProposedEdits } from './types';

const AMENDED = [KINDS.kustomization, KINDS.helmRelease, KINDS.appProject];

/** Drops what was added for the removed objects, and each `dependsOn` on them. */
function removeReferences(draft: Draft, { units, objects }: Pruning): void {
  const gone = [...units, ...objects].map(({ ref }) => ref);
  const holders = new Set(gone.map(stringifyObjectRef));
  const stays = (object: DeployedObject) =>
    !objects.has(object) && AMENDED.some(kind => sameKind(object.ref, kind));
  for (const { ref, declaredAt } of draft.cluster.objects.filter(stays)) {
    undoAmendments(draft, declaredAt, holder => holders.has(holder));
    const dangles = ({ name, namespace = ref.namespace }: ObjectRef) =>
      gone.some(other => sameRef(other, { ...ref, name, namespace }));
    const dependsOn: ObjectRef[] =
      draft.document(declaredAt)?.spec?.dependsOn ?? [];
    dependsOn
      .filter(dangles)
      .forEach(() => removeItem(draft, declaredAt, 'dependsOn', dangles));
  }
}

/** Deletes the files that no cluster reads any more, in the given places. */
function deleteUnread(draft: Draft, places: string[]): void {
  const { after, clusterAfter, cluster } = draft;
  [...cluster.reached]
    .filter(path => !clusterAfter.reached.has(path))
    .filter(path => places.some(place => isInside(path, place)))
    .filter(path => clustersIncluding(after, path).length === 0)
    .forEach(path => draft.write(path, undefined));
}

/** A list or a cluster generator goes on making an Application whose folder is gone. */
function refuseStillGenerated(draft: Draft, { units }: Pruning): void {
  const unit = [...units].find(
    ({ generator, ref }) => generator && draft.clusterAfter.unit(ref),
  );
  if (unit?.generator) {
    throw new Refusal(
      error(
        'engine-unsupported',
        `The ApplicationSet \`${unit.generator.ref.name}\` would go on generating \`${unit.ref.name}\`.`,
        "Take it out of the set's generators by hand.",
        { cluster: draft.cluster.name, path: unit.generator.declaredAt.path },
      ),
    );
  }
}

/**
 * The inverse of `deliver`: takes objects or whole units out of a cluster, with
 * the units, sources, folders and list entries that only they used. What is
 * gone already, as on the second cluster of a shared folder, is no change.
 */
export function pruneObjects(
  repository: Repository,
  clusterName: string,
  { objects }: { objects: ObjectRef[] },
): ProposedEdits {
  const draft = new Draft(repository, clusterName);
  const pruning = pruningOf(draft, objects);
  removeReferences(draft, pruning);
  const cut = removeObjects(draft, pruning);
  const folders = [...pruning.units].flatMap(({ directory, generator }) => {
    if (generator && directory) {
      filesUnder(draft.snapshot, directory).forEach(path =>
        draft.write(path, undefined),
      );
    }
    return directory ? [directory] : [];
  });
  removeIdlePatches(draft);
  const inputs = [...pruning.objects].flatMap(({ generatedFrom, patches }) => [
    ...Object.values(generatedFrom ?? {}),
    ...patches.filter(p => !p.pointer).map(p => p.definedAt.path),
  ]);
  deleteUnread(draft, [...cut, ...folders, ...inputs]);
  refuseStillGenerated(draft, pruning);
  return { edits: draft.edits, findings: draft.findings };
}

import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import { RenderedPreset, WorkloadObjects } from '../types';
import { applyDraft } from './applyDraft';
import { Draft } from './draftsOf';
import { PresetReader } from './PresetReader';

export interface ManifestChanges {
  /** `before` is the very object that was passed in. */
  changed: { before: KubernetesObject; after: KubernetesObject }[];
  added: RenderedPreset['manifests'];
  removed: KubernetesObject[];
}

/** What turns a workload from one set of drafts into another. */
export function changesBetween(
  reader: PresetReader,
  old: Draft[],
  next: Draft[],
): ManifestChanges {
  const twinIn = (drafts: Draft[], { manifest, item }: Draft) =>
    drafts.find(draft => draft.manifest === manifest && draft.item === item);
  const changes: ManifestChanges = {
    changed: [],
    added: [],
    removed: old
      .filter(draft => !twinIn(next, draft))
      .flatMap(({ manifest, item }) => reader.objectFor(manifest, item) ?? []),
  };
  for (const draft of next) {
    const twin = twinIn(old, draft);
    const before = reader.objectFor(draft.manifest, draft.item);
    if (before) {
      const after = applyDraft(
        before,
        twin ?? { ...draft, assignments: [] },
        draft,
      );
      if (!isEqual(before, after)) {
        changes.changed.push({ before, after });
      }
    } else if (!twin || !isEqual(twin.object, draft.object)) {
      changes.added.push({ file: draft.file, object: draft.object });
    }
  }
  return changes;
}

export function withChanges(
  { primary, members }: WorkloadObjects,
  { changed, added, removed }: ManifestChanges,
): WorkloadObjects {
  const now = (object: KubernetesObject) =>
    changed.find(({ before }) => before === object)?.after ?? object;
  return {
    primary: now(primary),
    members: [
      ...members.filter(member => !removed.includes(member)).map(now),
      ...added.map(({ object }) => object),
    ],
  };
}

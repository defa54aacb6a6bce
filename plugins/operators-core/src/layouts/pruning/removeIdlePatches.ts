import {
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { differenceBy, groupBy, orderBy, partition, uniqBy } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { clustersIncluding } from '../../repository/sharing';
import { AppliedPatch, Cluster, Unit } from '../../repository/types';
import { removeDocument, setValue } from '../../yaml/editYaml';
import { getAt } from '../../yaml/pointer';
import { readYaml } from '../../yaml/readYaml';
import { clusterOf, Draft } from '../Draft';
import { removeEntries } from './removeEntries';

const unmetIn = ({ kustomizations }: Cluster) =>
  kustomizations.flatMap(({ path, unit, unmet }) =>
    unmet.map(field => ({ path, field, unit: stringifyObjectRef(unit.ref) })),
  );

/** Kustomize fails on a replacement, a variable or a merging generator whose object is gone. */
function refuseLostSources(before: Cluster, after: Cluster): void {
  const [lost] = differenceBy(unmetIn(after), unmetIn(before), JSON.stringify);
  if (lost) {
    const { path, field } = lost;
    throw new Refusal(
      error(
        'still-needed',
        `\`${field}\` in \`${path}\` names what would be removed, and the build would fail without it.`,
        'Take that out first, by hand.',
        { path },
      ),
    );
  }
}

/** A patch, and the object that it was applied to. */
interface Use extends AppliedPatch {
  ref: ObjectRef;
  unit: Unit;
}

const usesIn = ({ objects, kustomizations }: Cluster): Use[] => [
  ...objects.flatMap(({ patches, ref, unit }) =>
    patches.map(patch => ({ ...patch, ref, unit })),
  ),
  ...kustomizations.flatMap(({ deletions, unit }) =>
    deletions.map(patch => ({ ...patch, unit })),
  ),
];

/** Names the file, or the string in a file, that holds a patch. */
const textKey = ({ definedAt, pointer = '' }: Use) => definedAt.path + pointer;
const partKey = (use: Use) => `${textKey(use)} ${use.part}`;
const entryKey = ({ listedAt }: Use) => JSON.stringify(listedAt);
const useKey = (use: Use) => `${entryKey(use)} ${partKey(use)}`;

function dangling({ definedAt, listedAt, ref, unit }: Use): Refusal {
  // A unit that only the cluster shows keeps its patches in no file.
  const path = unit.liveOnly && !listedAt ? undefined : definedAt.path;
  const holder = path
    ? `in \`${path}\``
    : `of the ${unit.ref.kind} \`${unit.ref.name}\`, which is not in Git,`;
  return new Refusal(
    error(
      'still-needed',
      `A patch ${holder} names \`${stringifyObjectRef(ref)}\`, and the build would fail without it.`,
      'Take that out first, by hand.',
      { path },
    ),
  );
}

/** Whether a patch is for one object. One for a kind, a label or a pattern of names is a rule, which stays. */
const namesOne = ({ target }: Use) =>
  !target || /^[\w.-]+$/.test(target.name ?? '');

/** The patches that a cluster still reads, and that name an object which it has lost. */
function idleIn(before: Cluster, after: Cluster): Use[] {
  const busy = new Set(usesIn(after).map(useKey));
  return usesIn(before).filter(
    use =>
      use.part !== undefined &&
      namesOne(use) &&
      !busy.has(useKey(use)) &&
      (use.listedAt
        ? after.reached.has(use.listedAt.path)
        : !use.target && after.unit(use.unit.ref)),
  );
}

function partCount(draft: Draft, { definedAt, pointer }: Use): number {
  const file = pointer
    ? readYaml(getAt(draft.document(definedAt), pointer) as string)
    : draft.snapshot.yaml(definedAt.path)!;
  return file.documents.length;
}

function removePart(draft: Draft, { definedAt, pointer, part }: Use): void {
  const held = pointer && (getAt(draft.document(definedAt), pointer) as string);
  draft.edit(definedAt.path, text =>
    held
      ? setValue(text, definedAt.document, pointer, removeDocument(held, part!))
      : removeDocument(text, part!),
  );
}

/** The patches that no other cluster still applies. A shared one must stay, which fails the build unless it has a `target`. */
function unshared(
  uses: Use[],
  busy: Use[],
  keyOf: (use: Use) => string,
): Use[] {
  const taken = new Set(busy.map(keyOf));
  const [shared, free] = partition(
    uses,
    use => !use.listedAt || taken.has(keyOf(use)),
  );
  const fatal = shared.find(({ target }) => !target);
  if (fatal) {
    throw dangling(fatal);
  }
  return uniqBy(free, keyOf);
}

/**
 * Kustomize fails on a patch that names an object which is not there. Such
 * patches go, on every cluster that the edits so far take an object from.
 */
export function removeIdlePatches(draft: Draft): void {
  const { before, after } = draft;
  const clusters = before.clusterNames.map(name => ({
    was: clusterOf(before, name),
    is: clusterOf(after, name),
  }));
  const changed = clusters.filter(({ was, is }) => was !== is);
  changed.forEach(({ was, is }) => refuseLostSources(was, is));
  const idle = uniqBy(
    changed.flatMap(({ was, is }) => idleIn(was, is)),
    useKey,
  );
  if (idle.length === 0) {
    return;
  }
  const byEntry = groupBy(idle, entryKey);
  const [whole, partial] = partition(
    idle,
    use =>
      !use.listedAt || byEntry[entryKey(use)].length === partCount(draft, use),
  );
  const busy = clusters.flatMap(({ is }) => usesIn(is));
  const parts = unshared(partial, busy, partKey);
  const entries = unshared(whole, busy, entryKey);

  orderBy(parts, 'part', 'desc').forEach(use => removePart(draft, use));
  for (const { listedAt } of orderBy(entries, 'listedAt.index', 'desc')) {
    const { path, field, index } = listedAt!;
    removeEntries(draft, path, field, (_, at) => at === index);
  }
  entries
    .map(({ definedAt }) => definedAt.path)
    .filter(path => clustersIncluding(draft.after, path).length === 0)
    .forEach(path => draft.write(path, undefined));
}

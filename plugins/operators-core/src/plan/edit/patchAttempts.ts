import { JsonObject } from '@backstage/types';
import { escapeRegExp, isEqual, isObject, uniqWith } from 'lodash';
import { note } from '../../base/findings';
import { sourcePointer, sourcesOf } from '../../repository/argocd/applications';
import { leavesOf, mappingsIn } from '../../repository/fields';
import { joinPath, nameOf } from '../../repository/paths';
import { AppliedPatch, Unit } from '../../repository/types';
import { appendValue, setValue } from '../../yaml/editYaml';
import { getAt, overlap } from '../../yaml/pointer';
import { readYaml } from '../../yaml/readYaml';
import { writeYaml } from '../../yaml/writeYaml';
import { amendPatch, listAround, PatchBody } from './amendPatch';
import { Attempt, EditScope } from './attempts';
import { FieldEdit } from './FieldEdit';
import { manifestOf } from './manifestOf';
import { setInGenerator } from './setInGenerator';

/** An object that is to be patched. */
type Patching = Pick<FieldEdit, 'draft' | 'deployed' | 'setOn'>;

/** The last patch that sets or removes the field, or something in it. */
export function decidingPatch({
  deployed,
  pointer,
}: FieldEdit): AppliedPatch | undefined {
  return deployed.patches.findLast(({ touches = [] }) =>
    touches.some(touched => overlap(pointer, touched)),
  );
}

/** Reads and writes what holds a patch: its file, its kustomization or its unit. */
function holderOf({ draft, deployed, setOn }: FieldEdit, patch: AppliedPatch) {
  const { definedAt, listedAt, pointer = '' } = patch;
  if (pointer && !listedAt) {
    // A unit may get its patches from a patch of its own, so its file need not hold them.
    const { ref } = deployed.unit;
    return {
      held: getAt(draft.cluster.find(ref)?.object, pointer),
      write: (value: unknown) => setOn(ref, pointer, value as string),
    };
  }
  const { path, document } = definedAt;
  const { documents } = draft.repository.snapshot.yaml(path)!;
  return {
    held: getAt(documents[document], pointer),
    write: (value: unknown) =>
      draft.edit(path, text => setValue(text, document, pointer, value)),
  };
}

/** The ways to have a patch that is there set the field. */
export function amendments(edit: FieldEdit, patch: AppliedPatch): Attempt[] {
  const { part, touches } = patch;
  // A replacement has no part, and an encrypted patch tells nothing of what it sets.
  if (part === undefined || !touches) {
    return [];
  }
  const { held, write } = holderOf(edit, patch);
  const isText = typeof held === 'string';
  const body = isText ? readYaml(held).documents[part] : held;
  return isObject(body)
    ? amendPatch(body, edit).map(
        amended => () =>
          write(isText ? setValue(held, part, '', amended) : amended),
      )
    : [];
}

/** The targets that may select an object. Kustomize reads a name as a pattern, and tries it before and after renaming. */
export function targetsOf({ draft, deployed }: Patching): JsonObject[] {
  const { group, kind, name, namespace } = deployed.ref;
  const original = manifestOf(draft, deployed)?.object.metadata;
  const target = (itsName: string, itsNamespace?: string) => ({
    ...(group && { group }),
    kind,
    name: /^[\w.-]+$/.test(itsName) ? itsName : escapeRegExp(itsName),
    ...(itsNamespace && { namespace: itsNamespace }),
  });
  return uniqWith(
    [
      target(original?.name ?? name),
      target(original?.name ?? name, original?.namespace),
      target(name, namespace),
    ],
    isEqual,
  );
}

/** The entries of `patches` that would set the field, the most readable first. */
function newEntries(edit: FieldEdit): JsonObject[] {
  const { draft, deployed } = edit;
  const { apiVersion, kind, metadata } = deployed.object;
  // Kustomize's merge drops an object's empty fields, and merges lists by a schema that it is given.
  const mergesSafely =
    ![...leavesOf(deployed.object)].some(({ value }) => value === null) &&
    !draft.cluster.kustomizations.some(
      ({ unit, content }) => unit === deployed.unit && content.openapi,
    );
  const blanks: PatchBody[] = mergesSafely
    ? [{ apiVersion, kind, metadata: { name: metadata.name } }, []]
    : [[]];
  return blanks.flatMap(blank =>
    targetsOf(edit).map(target => ({
      target,
      patch: writeYaml([amendPatch(blank, edit).at(-1)]),
    })),
  );
}

function reportPatch(edit: FieldEdit, path: string): void {
  const { kind, name } = edit.deployed.ref;
  const list = listAround(edit);
  edit.draft.report(
    note(
      'cluster-patched',
      `${kind} \`${name}\` is changed by a patch in ${path}, and its manifest stays as it is.`,
      list
        ? `A later change to the list \`${list}\` in the manifest must be made in this patch too.`
        : 'A later change edits this patch.',
      { path },
    ),
  );
}

/** A patch that selects by kind or label is a rule, which must not gain one object's values. */
const namesItsObject = ({ target }: AppliedPatch) => !target || target.name;

function inOneList(
  edit: FieldEdit,
  { path, isListed, add }: PatchList,
): Attempt[] {
  const existing = edit.deployed.patches
    .filter(isListed)
    .filter(namesItsObject);
  return [
    ...existing.toReversed().flatMap(patch => amendments(edit, patch)),
    ...newEntries(edit).map(entry => () => {
      add(entry);
      reportPatch(edit, path);
    }),
  ];
}

/** The `patches` of a kustomization or of a unit. */
interface PatchList {
  path: string;
  isListed(patch: AppliedPatch): boolean;
  add(entry: JsonObject): void;
}

/** Where an Application keeps the source that names its folder. */
function folderPointerOf({ object, directory }: Unit): string {
  const index = sourcesOf(object!).findIndex(
    ({ path }) => path !== undefined && joinPath(`${path}`) === directory,
  );
  return sourcePointer(object!, Math.max(index, 0));
}

/** A generated Application has no manifest to hold a patch, so its generator is pointed at a new overlay. */
function newOverlay(edit: FieldEdit, scope: EditScope): PatchList[] {
  const { draft, deployed } = edit;
  const { unit, via } = deployed;
  const folder = `${unit.directory}-${draft.name.replace(/[^\w.-]+/g, '-')}`;
  const path = `${folder}/kustomization.yaml`;
  if (
    !unit.generator ||
    !unit.directory ||
    via.length === 0 ||
    draft.repository.snapshot.isDirectory(folder)
  ) {
    return [];
  }
  const overlay = {
    apiVersion: 'kustomize.config.k8s.io/v1beta1',
    kind: 'Kustomization',
    resources: [`../${nameOf(unit.directory)}`],
  };
  const add = (entry: JsonObject) => {
    draft.apply({ edits: new Map([[path, writeYaml([overlay])]]) });
    setInGenerator(
      edit,
      unit.ref,
      `${folderPointerOf(unit)}/path`,
      folder,
      scope,
    );
    draft.edit(path, text => appendValue(text, 0, '/patches', entry));
  };
  return [{ path, isListed: () => false, add }];
}

function listOfUnit({ draft, deployed, setOn }: Patching): PatchList[] {
  const { ref, engine, parent } = deployed.unit;
  const unit = draft.cluster.find(ref);
  // `flux bootstrap` overwrites the Kustomization of the entry point.
  if (!unit || (engine === 'flux' && !parent)) {
    return [];
  }
  const pointer =
    engine === 'flux'
      ? '/spec/patches'
      : `${folderPointerOf(deployed.unit)}/kustomize/patches`;
  return [
    {
      path: unit.declaredAt.path,
      isListed: ({ listedAt }) => !listedAt,
      add: entry =>
        setOn(ref, pointer, [
          ...mappingsIn(getAt(unit.object, pointer)),
          entry,
        ]),
    },
  ];
}

/** Where an object can be patched: in each overlay from the base outwards, then in the unit. */
export function patchListsOf(edit: Patching): PatchList[] {
  const overlays = edit.deployed.via.toReversed().map((path): PatchList => ({
    path,
    isListed: ({ listedAt }) => listedAt?.path === path,
    add: entry =>
      edit.draft.edit(path, text => appendValue(text, 0, '/patches', entry)),
  }));
  return [...overlays, ...listOfUnit(edit)];
}

/** The ways to patch the field. */
export function patchAttempts(edit: FieldEdit, scope: EditScope): Attempt[] {
  return [...patchListsOf(edit), ...newOverlay(edit, scope)].flatMap(list =>
    inOneList(edit, list),
  );
}

import { JsonValue } from '@backstage/types';
import {
  KubernetesObject,
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { cloneDeep, isEqual, noop, set, uniq, unset } from 'lodash';
import { warning } from '../../base/findings';
import { sameRef } from '../../base/objects';
import { isSubstituted } from '../../repository/flux/substitute';
import { variableHoldersOf } from '../../repository/flux/variablesOf';
import { requireManifest } from '../../repository/helm/buildChart';
import { Cluster, DeployedObject, Unit } from '../../repository/types';
import { Difference, differences } from '../../yaml/differences';
import { requireFewEdits, setValue } from '../../yaml/editYaml';
import { getAt, parsePointer, setAt, toPointer } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { builtOf } from './amendPatch';
import { Attempt, EditScope, firstThatFits, keptIfOwn } from './attempts';
import { holdsVariable, spelled, variableAttempts } from './editVariable';
import { FieldEdit, overridden } from './FieldEdit';
import { manifestOf } from './manifestOf';
import { amendments, decidingPatch, patchAttempts } from './patchAttempts';

/** Up to this many fields of an object are set, and proved, one by one. */
const FEW_FIELDS = 20;

function setInManifest(edit: FieldEdit): void {
  const { draft, deployed, pointer, written } = edit;
  const { path, document } = deployed.declaredAt;
  const manifest = manifestOf(draft, deployed);
  if (!manifest) {
    throw overridden(edit, `${path} generates it, or renames it in a list`);
  }
  draft.edit(path, text =>
    setValue(text, document, manifest.pointer + pointer, written),
  );
}

/** The objects that may hold an edit for what a unit applies: the unit, its variables, and those of its parents. */
export function steeringObjectsOf(unit?: Unit): ObjectRef[] {
  return unit
    ? [
        unit.generator?.ref ?? unit.ref,
        ...variableHoldersOf(unit),
        ...steeringObjectsOf(unit.parent),
      ]
    : [];
}

/** The first object that differs from before, and that was not meant to. */
export function bystanderOf(
  before: Cluster,
  after: Cluster,
  meant: ObjectRef[],
) {
  const longer = after.objects.length > before.objects.length ? after : before;
  return longer.objects.find(
    ({ ref }, index) =>
      !isEqual(before.objects[index]?.object, after.objects[index]?.object) &&
      !meant.some(other => sameRef(other, ref)),
  );
}

/** Refuses an edit unless the model shows that field changed, and nothing else. */
function prove(edit: FieldEdit, before: Cluster, meant: ObjectRef[]): void {
  const { draft, deployed, pointer, value } = edit;
  const after = draft.cluster.find(deployed.ref)?.object;
  const expected = setAt(deployed.object, pointer, value);
  const suspects = uniq([
    ...deployed.patches.map(patch => patch.definedAt.path),
    ...deployed.via,
  ]).join(' or ');
  if (!isEqual(after, expected)) {
    throw overridden(edit, `something in ${suspects} overrides it`);
  }
  const bystander = bystanderOf(before, draft.cluster, meant);
  if (bystander) {
    throw overridden(
      edit,
      `the patch or variable that sets it also sets \`${stringifyObjectRef(bystander.ref)}\``,
    );
  }
}

/** The ways to write the value out, in place of any variable that gives it now. */
function literalAttempts(edit: FieldEdit, scope?: EditScope): Attempt[] {
  const { draft, deployed, pointer } = edit;
  const { ref, object, unit, declaredAt } = deployed;
  const patch = decidingPatch(edit);
  const built = getAt(builtOf(deployed), pointer);
  const attempts = [
    ...(patch ? amendments(edit, patch) : []),
    () => setInManifest(edit),
    ...(scope ? patchAttempts(edit, scope) : []),
  ];
  if (!isSubstituted(object, unit) || !holdsVariable(built)) {
    return attempts;
  }
  return attempts.map(attempt => () => {
    attempt();
    draft.report(
      warning(
        'value-overridden',
        `\`${pointer}\` of ${ref.kind} \`${ref.name}\` no longer follows \`${built}\`, which cannot be changed for it alone.`,
        'If the variable itself should change, change it by hand instead.',
        { path: declaredAt.path, object: stringifyObjectRef(ref), pointer },
      ),
    );
  });
}

function setOneValue(
  draft: ClusterDraft,
  deployed: DeployedObject,
  change: Pick<FieldEdit, 'pointer' | 'value'>,
  scope?: EditScope,
): void {
  const { ref, object, unit, declaredAt } = deployed;
  const { pointer, value } = change;
  const meant = [ref, ...(scope?.objects ?? [])];
  const edit: FieldEdit = {
    ...change,
    draft,
    deployed,
    written: (isSubstituted(object, unit)
      ? spelled(
          value,
          getAt(object, pointer),
          getAt(builtOf(deployed), pointer),
        )
      : value) as JsonValue,
    setOn(other, ...field) {
      // Without a scope, every cluster that shares the files may change.
      const clusters = scope?.clusters ?? draft.repository.clusterNames;
      setField(draft, other, ...field, { clusters, objects: meant });
    },
  };
  requireManifest(declaredAt, `${ref.kind} \`${ref.name}\``);
  if (object.sops) {
    throw overridden(edit, `${declaredAt.path} is encrypted`);
  }
  const before = draft.cluster;
  const attempts = [
    ...(isSubstituted(object, unit) ? variableAttempts(edit) : []),
    ...literalAttempts(edit, scope),
  ];
  firstThatFits(
    draft,
    attempts.map(attempt => () => {
      attempt();
      prove(edit, before, [...meant, ...steeringObjectsOf(unit)]);
    }),
    scope,
  );
}

/** Sets many fields in one edit of the manifest, where nothing else has a say in them. */
function setAtOnce(
  draft: ClusterDraft,
  ref: ObjectRef,
  parts: Difference[],
  scope?: EditScope,
): boolean {
  if (parts.length <= FEW_FIELDS) {
    return false;
  }
  const deployed = draft.cluster.find(ref)!;
  const { object, unit, patches, declaredAt } = deployed;
  const manifest = manifestOf(draft, deployed);
  if (
    !manifest ||
    declaredAt.chart !== undefined ||
    object.sops ||
    patches.length > 0 ||
    isSubstituted(object, unit)
  ) {
    return false;
  }
  const changed = (original: KubernetesObject) => {
    const copy = cloneDeep(original);
    parts.forEach(({ keys, value }) =>
      value === undefined ? unset(copy, keys) : set(copy, keys, value),
    );
    return copy as JsonValue;
  };
  const edit = {
    draft,
    deployed,
    pointer: '',
    value: changed(object),
    written: changed(manifest.object),
    setOn: noop,
  };
  const before = draft.cluster;
  const attempt = () => {
    setInManifest(edit);
    prove(edit, before, [ref, ...(scope?.objects ?? [])]);
  };
  return keptIfOwn(draft, attempt, scope);
}

function setValues(
  draft: ClusterDraft,
  ref: ObjectRef,
  parts: Difference[],
  scope?: EditScope,
): void {
  if (setAtOnce(draft, ref, parts, scope)) {
    return;
  }
  requireFewEdits(parts.length);
  for (const part of parts) {
    const deployed = draft.cluster.find(ref)!;
    const pointer = toPointer(part.keys);
    const value = part.value as JsonValue | undefined;
    // A variable that was set for an earlier part may give this one too.
    if (!isEqual(getAt(deployed.object, pointer), value)) {
      setOneValue(draft, deployed, { pointer, value }, scope);
    }
  }
}

/**
 * Gives a field of a deployed object a value, or removes it, in the place that
 * wins: a Flux variable, a patch or the manifest. Where that place also serves
 * what is outside the scope, it adds a patch. The model proves each edit.
 */
export function setField(
  draft: ClusterDraft,
  ref: ObjectRef,
  pointer: string,
  value: JsonValue | undefined,
  scope?: EditScope,
): void {
  const current = getAt(draft.cluster.find(ref)!.object, pointer);
  const parts = differences(current, value, parsePointer(pointer));
  setValues(draft, ref, parts, scope);
}

/** Makes a deployed object look like `after`, as `setField` does for each field that differs. */
export function editObject(
  draft: ClusterDraft,
  { ref, object }: DeployedObject,
  after: KubernetesObject,
  scope?: EditScope,
): void {
  setValues(draft, ref, differences(object, after), scope);
}

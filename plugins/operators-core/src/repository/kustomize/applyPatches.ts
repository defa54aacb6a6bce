import {
  groupOf,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, omit } from 'lodash';
import { warning } from '../../base/findings';
import { Fields, isMapping } from '../../yaml/pointer';
import { isManifest, readYaml } from '../../yaml/readYaml';
import { mappingsIn } from '../fields';
import { isBuiltInGroup } from '../scope';
import { AppliedPatch } from '../types';
import { Resource } from './Build';
import { jsonPatch } from './jsonPatch';
import { Kustomization, includeFile } from './Kustomization';
import { readDocuments } from './readManifests';
import { namedBy, targetedBy } from './targetedBy';
import { strategicMerge } from './strategicMerge';

interface Patch extends Omit<AppliedPatch, 'touches'> {
  /** A list of operations or a partial object. Anything else cannot be read. */
  body: unknown;
  options?: Fields;
}

function readEntry(
  kustomization: Kustomization,
  entry: unknown,
  place: Pick<AppliedPatch, 'definedAt' | 'listedAt'> & { pointer: string },
): Patch[] {
  const bare = typeof entry === 'string';
  const { patch, path, target, options }: Fields = bare
    ? { [entry.includes('\n') ? 'patch' : 'path']: entry }
    : { ...(entry as Fields) };
  if (typeof patch === 'string') {
    const pointer = bare ? place.pointer : `${place.pointer}/patch`;
    const { documents, problem } = readYaml(patch);
    return (problem ? [undefined] : documents).map((body, part) => ({
      ...place,
      pointer,
      part,
      body,
      target,
      options,
    }));
  }
  const file = typeof path === 'string' && includeFile(kustomization, path);
  return file
    ? readDocuments(kustomization.tree.files, file, kustomization.build).map(
        (body, part) => ({
          definedAt: { path: file, document: part },
          listedAt: place.listedAt,
          part,
          body,
          target,
          options,
        }),
      )
    : [];
}

function readPatches(kustomization: Kustomization, field: string): Patch[] {
  const { fields, path, overlay } = kustomization;
  const own = { fields, declaredAt: { path, document: 0 }, pointer: '' };
  return (overlay ? [own, overlay] : [own]).flatMap(holder =>
    [holder.fields[field] ?? []].flat().flatMap((entry, index) =>
      readEntry(kustomization, entry, {
        definedAt: holder.declaredAt,
        pointer: `${holder.pointer}/${field}/${index}`,
        listedAt: holder === own ? { path, field, index } : undefined,
      }),
    ),
  );
}

function changeOf(
  { object }: Resource,
  { body, options }: Patch,
): { merged?: Fields; touches?: string[] } {
  if (Array.isArray(body)) {
    return jsonPatch(object, mappingsIn(body));
  }
  if (!isMapping(body) || body.sops) {
    return { merged: object };
  }
  const metadata = omit(
    body.metadata,
    options?.allowNameChange ? [] : 'name',
    'namespace',
  );
  const rest = omit(
    body,
    options?.allowKindChange ? [] : 'kind',
    'apiVersion',
    'metadata',
  );
  return strategicMerge(
    object,
    isEmpty(metadata) ? rest : { ...rest, metadata },
    isBuiltInGroup(groupOf(object.apiVersion)),
  );
}

function patched(
  resource: Resource,
  patch: Patch,
  { build, deletions }: Kustomization,
): Resource[] {
  const { body, options: _options, ...place } = patch;
  if (isMapping(body) && body.$patch === 'delete') {
    deletions.push({ ...place, ref: refOf(resource.object) });
    return [];
  }
  const { merged, touches } = changeOf(resource, patch);
  if (!isManifest(merged)) {
    const object = stringifyObjectRef(refOf(resource.object));
    build.findings.add(
      warning(
        'build-fails',
        `A patch in \`${place.definedAt.path}\` does not apply to \`${object}\`, so the build fails.`,
        "Narrow the patch's `target`, or give the object the fields that the patch expects.",
        { path: place.definedAt.path, object },
      ),
    );
    return [resource];
  }
  return [
    {
      ...resource,
      object: merged,
      formerly: resource.formerly.concat(resource.object.metadata),
      patches: [...resource.patches, { ...place, touches }],
    },
  ];
}

/** Applies the patches in one field of a kustomization. */
export function applyPatches(
  kustomization: Kustomization,
  field: string,
): void {
  const { build } = kustomization;
  for (const patch of readPatches(kustomization, field)) {
    const selected = isMapping(patch.target)
      ? targetedBy(patch.target)
      : namedBy(patch.body);
    const { target, body, definedAt } = patch;
    if (!target && isManifest(body) && !build.resources.some(selected)) {
      kustomization.unmatched?.push({ definedAt, ref: refOf(body) });
    }
    build.resources = build.resources.flatMap(resource =>
      selected(resource) ? patched(resource, patch, kustomization) : resource,
    );
  }
}

import { get } from 'lodash';
import { Fields, getAt, setAt, toPointer } from '../../yaml/pointer';
import { isManifest } from '../../yaml/readYaml';
import { mappingsIn, stringsIn, textOf } from '../fields';
import { DocumentPlace } from '../types';
import { Resource } from './Build';
import { Kustomization, includeFile } from './Kustomization';
import { readDocuments } from './readManifests';
import { targetedBy } from './targetedBy';

/** The pointers that a path such as `spec.env.[name=A].value` stands for. */
function resolve(object: Fields, fieldPath: string): string[] {
  let found: string[][] = [[]];
  for (const part of fieldPath.match(/\[[^\]]*\]|[^.]+/g) ?? []) {
    const [key, wanted] = part.replace(/^\[|\]$/g, '').split('=');
    found = found.flatMap(keys => {
      const list = keys.length > 0 && get(object, keys);
      if (!Array.isArray(list)) {
        return wanted === undefined && key !== '*' ? [[...keys, key]] : [];
      }
      return list.flatMap((item, index) =>
        ['*', `${index}`].includes(key) ||
        (wanted && `${item?.[key]}` === wanted)
          ? [[...keys, `${index}`]]
          : [],
      );
    });
  }
  return found.map(keys => toPointer(keys));
}

function valueOf(source: Fields, resources: Resource[]): unknown {
  const object = resources.find(targetedBy(source))?.object;
  const [pointer] = object
    ? resolve(object, textOf(source.fieldPath) ?? 'metadata.name')
    : [];
  const value = pointer ? getAt(object, pointer) : undefined;
  const { delimiter, index = 0 } = source.options ?? {};
  return delimiter ? textOf(value)?.split(delimiter)[index] : value;
}

function spliced(old: unknown, value: unknown, options?: Fields): unknown {
  if (!options?.delimiter) {
    return typeof old === 'string' ? (textOf(value) ?? value) : value;
  }
  const { delimiter, index = 0 } = options;
  const parts: unknown[] = textOf(old)?.split(delimiter) ?? [];
  parts.splice(Math.max(index, 0), index < 0 ? 0 : 1, value);
  return parts.join(delimiter);
}

function replaced(
  resource: Resource,
  target: Fields,
  value: unknown,
  definedAt: DocumentPlace,
): Resource {
  const touches = stringsIn(target.fieldPaths ?? ['metadata.name'])
    .flatMap(fieldPath => resolve(resource.object, fieldPath))
    .filter(
      at => target.options?.create || getAt(resource.object, at) !== undefined,
    );
  const object = touches.reduce<unknown>(
    (result, at) =>
      setAt(result, at, spliced(getAt(result, at), value, target.options)),
    resource.object,
  );
  return isManifest(object)
    ? {
        ...resource,
        object,
        patches: [...resource.patches, { definedAt, touches }],
      }
    : resource;
}

function readReplacements(kustomization: Kustomization) {
  const { fields, tree, build } = kustomization;
  return mappingsIn(fields.replacements).flatMap((entry, position) => {
    const file =
      textOf(entry.path) && includeFile(kustomization, `${entry.path}`);
    const definedAt = { path: file || kustomization.path, document: 0 };
    return mappingsIn(
      file ? readDocuments(tree.files, file, build).flat() : [entry],
    ).map(({ source, targets }) => ({ source, targets, definedAt, position }));
  });
}

/** Copies values between objects, as a kustomization's `replacements` ask. */
export function applyReplacements(kustomization: Kustomization): void {
  const { build } = kustomization;
  for (const { source, targets, definedAt, position } of readReplacements(
    kustomization,
  )) {
    const value = source ? valueOf(source, build.resources) : undefined;
    if (source && value === undefined) {
      kustomization.unmet.push(`replacements[${position}]`);
    }
    for (const target of value === undefined ? [] : mappingsIn(targets)) {
      const selected = targetedBy(target.select ?? {});
      const rejections = mappingsIn(target.reject).map(targetedBy);
      build.resources = build.resources.map(resource =>
        selected(resource) && !rejections.some(rejects => rejects(resource))
          ? replaced(resource, target, value, definedAt)
          : resource,
      );
    }
  }
}

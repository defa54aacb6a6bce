import { JsonObject, JsonValue } from '@backstage/types';
import {
  groupOf,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { cloneDeep, isEmpty, isObject } from 'lodash';
import { Field, Fields, PresetManifest } from './types';
import { RenderedPreset } from '../types';
import { versionOf } from '../versionOf';
import { applies, itemsOf } from './fields';
import { splitPlace, withValueAt } from './places';
import { PresetScope } from './PresetScope';

/** A value for a manifest. We write at the first path; others may use any. */
export interface Assignment {
  paths: string[];
  value: JsonValue;
  createOnly?: boolean;
}

/** A manifest, and what these values put into it. */
export interface Draft {
  manifest: PresetManifest;
  /** The item's name, for a repeated manifest. */
  item?: string;
  assignments: Assignment[];
  file: string;
  object: KubernetesObject;
}

export function draftsOf(scope: PresetScope): Draft[] {
  return scope.preset.manifests.flatMap(manifest => {
    const items = manifest.forEach
      ? itemsOf(scope.context.values[manifest.forEach])
      : [undefined];
    return items
      .filter(item => scope.holds(manifest.when, { item: item ?? null }))
      .map(item => draftOf(scope, manifest, item));
  });
}

export function secretsOf(scope: PresetScope): RenderedPreset['secrets'] {
  const { name, values, secretNames } = scope.context;
  return scope.preset.secrets
    .filter(slot => applies(slot, values))
    .map(slot => ({
      slot,
      secretName: secretNames?.[slot.name] ?? `${name}-${slot.name}`,
    }));
}

export function nameOf(
  scope: PresetScope,
  manifest: PresetManifest,
  item?: JsonObject,
): string {
  const { name } = scope.context;
  if (item) {
    return manifest.prefixed ? `${name}-${item.name}` : String(item.name);
  }
  return manifest.name ? String(scope.value(manifest.name)) : name;
}

function draftOf(
  scope: PresetScope,
  manifest: PresetManifest,
  item?: JsonObject,
): Draft {
  const name = nameOf(scope, manifest, item);
  const assignments = assignmentsOf(scope, manifest, item);
  const { apiVersion, kind, metadata, ...body } = manifest.object;
  const namespace = !manifest.clusterScoped && scope.context.namespace;
  const literal: KubernetesObject = {
    apiVersion: servedVersion(scope, apiVersion),
    kind,
    metadata: { name, ...(namespace && { namespace }), ...Object(metadata) },
    ...body,
  };
  const object = assignments.reduce(
    (soFar, { paths, value }) => withValueAt(soFar, paths[0], value),
    literal,
  );
  return {
    manifest,
    item: item && String(item.name),
    assignments,
    file: `${kind.toLowerCase()}-${name}.yaml`,
    // Recipes are shared, and their literals must not be changed through it.
    object: cloneDeep(object),
  };
}

function servedVersion({ context }: PresetScope, apiVersion: string): string {
  const { recipe, operatorVersion } = context;
  const serves = versionOf(recipe, operatorVersion)?.serves;
  const group = groupOf(apiVersion);
  const isOurs = recipe.kinds.some(kind => kind.group === group);
  return isOurs && serves && !serves.includes(apiVersion.split('/')[1])
    ? `${group}/${serves[0]}`
    : apiVersion;
}

function assignmentsOf(
  scope: PresetScope,
  manifest: PresetManifest,
  item?: JsonObject,
): Assignment[] {
  const { preset, context } = scope;
  const extra = { item: item ?? null };
  const parts = manifest.parts
    .filter(part => scope.holds(part.when, extra))
    .map(({ at, foundAt = [], value, from, createOnly }) => ({
      paths: [at, ...foundAt],
      value: from ? scope.value(from, extra) : value,
      createOnly,
    }));
  const here = (
    { sets = [], foundAt = [] }: { sets?: string[]; foundAt?: string[] },
    home: PresetManifest,
    value: JsonValue | undefined,
  ) =>
    sets.flatMap((place, index) => {
      const { manifest: id = home.id, path } = splitPlace(place);
      const paths = index === 0 ? [path, ...foundAt] : [path];
      return id === manifest.id ? [{ paths, value }] : [];
    });
  const set = (fields: Fields, values: JsonObject, home: PresetManifest) =>
    Object.entries(fields).flatMap(([key, field]) =>
      here(field, home, written(scope, field, values[key])),
    );
  const [primary] = preset.manifests;
  return [
    ...parts,
    ...set(preset.fields, context.values, primary),
    ...(item
      ? set(preset.fields[manifest.forEach!].items!, item, manifest)
      : []),
    ...secretsOf(scope).flatMap(({ slot, secretName }) =>
      here(slot, primary, secretName),
    ),
  ].filter((entry): entry is Assignment => entry.value !== undefined);
}

function written(
  scope: PresetScope,
  { write, asMap }: Field,
  value: JsonValue | undefined,
): JsonValue | undefined {
  if (value === undefined) {
    return undefined;
  }
  if (write) {
    return scope.value(write, { value });
  }
  if (isObject(value) && isEmpty(value)) {
    return undefined;
  }
  return asMap
    ? Object.fromEntries(
        itemsOf(value).map(entry => [
          entry[asMap.key],
          entry[asMap.value] ?? [],
        ]),
      )
    : value;
}

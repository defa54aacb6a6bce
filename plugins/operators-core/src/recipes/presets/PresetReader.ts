import { JsonObject, JsonValue } from '@backstage/types';
import {
  groupOf,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isKind } from '../../base/objects';
import { Field, Fields, PresetManifest } from './types';
import { Preset, Recipe, WorkloadObjects } from '../types';
import { nameOf } from './draftsOf';
import { applies } from './fields';
import { pathIn, splitPlace, valueAt } from './places';
import { PresetScope } from './PresetScope';

/** Finds a preset's manifests and values in a workload, whoever wrote it. */
export class PresetReader {
  readonly #scope: PresetScope;

  constructor(
    private readonly preset: Preset,
    recipe: Recipe,
    private readonly workload: WorkloadObjects,
  ) {
    const { name, namespace } = workload.primary.metadata;
    this.#scope = new PresetScope(
      preset,
      { name, namespace, recipe, values: {}, cluster: { name: '' } },
      workload.primary,
    );
  }

  values(): JsonObject {
    return this.#read(this.preset.fields, this.workload.primary);
  }

  /** The name of the Secret that each slot refers to now. */
  secretNames(): Record<string, string> {
    return Object.fromEntries(
      this.preset.secrets.flatMap(({ name, sets }) => {
        const found = this.#held({ sets }, this.workload.primary);
        return typeof found === 'string' ? [[name, found]] : [];
      }),
    );
  }

  objectFor(
    manifest: PresetManifest,
    item?: string,
  ): KubernetesObject | undefined {
    if (manifest === this.preset.manifests[0]) {
      return this.workload.primary;
    }
    if (item !== undefined) {
      return this.#items(manifest).get(item);
    }
    const candidates = this.#membersLike(manifest);
    const name = nameOf(this.#scope, manifest);
    return (
      candidates.find(({ metadata }) => metadata.name === name) ??
      (manifest.anyName ? candidates[0] : undefined)
    );
  }

  #membersLike({ object }: PresetManifest): KubernetesObject[] {
    const kind = { group: groupOf(object.apiVersion), kind: object.kind };
    return this.workload.members.filter(member => isKind(member, kind));
  }

  #items(manifest: PresetManifest): Map<string, KubernetesObject> {
    const members = this.#membersLike(manifest);
    const names = members.map(({ metadata }) => metadata.name);
    const prefix = `${this.workload.primary.metadata.name}-`;
    return new Map(
      names.map((name, index) => {
        const short = name.slice(prefix.length);
        const isShortened =
          manifest.prefixed &&
          name.startsWith(prefix) &&
          !names.includes(short);
        return [isShortened ? short : name, members[index]];
      }),
    );
  }

  #read(fields: Fields, home: KubernetesObject, item?: string): JsonObject {
    const values: JsonObject = item === undefined ? {} : { name: item };
    for (const [key, field] of Object.entries(fields)) {
      const value = field.items ? this.#list(key) : this.#value(field, home);
      if (value !== undefined && applies(field, values)) {
        values[key] = value;
      }
    }
    return values;
  }

  #list(key: string): JsonObject[] {
    const manifest = this.preset.manifests.find(
      ({ forEach }) => forEach === key,
    );
    return [...this.#items(manifest!)].map(([name, object]) =>
      this.#read(this.preset.fields[key].items!, object, name),
    );
  }

  #value(field: Field, home: KubernetesObject): JsonValue | undefined {
    const { read, asMap, schema } = field;
    const value = this.#held(field, home);
    if (read) {
      return this.#scope.attempt(read, {
        value: value ?? null,
        self: home,
        found: this.#found(),
      });
    }
    if (asMap) {
      return Object.entries(value ?? {}).map(([key, entry]) => ({
        [asMap.key]: key,
        [asMap.value]: entry ?? [],
      }));
    }
    if (schema.type === 'string' && typeof value === 'number') {
      // People write `cpu: 1`, which Kubernetes takes as the quantity "1".
      return String(value);
    }
    return (
      value ?? (schema.type === 'array' && field.sets.length ? [] : undefined)
    );
  }

  #held(
    { sets = [], foundAt = [] }: { sets?: string[]; foundAt?: string[] },
    home: KubernetesObject,
  ): JsonValue | undefined {
    if (sets.length === 0) {
      return undefined;
    }
    const { manifest, path } = splitPlace(sets[0]);
    const object = manifest ? this.#found()[manifest] : home;
    return (object &&
      valueAt(object, pathIn(object, [path, ...foundAt]))) as JsonValue;
  }

  /** The manifests that are there and do not repeat, by id. */
  #found(): Record<string, KubernetesObject> {
    return Object.fromEntries(
      this.preset.manifests.flatMap(manifest => {
        const object = !manifest.forEach && this.objectFor(manifest);
        return object ? [[manifest.id, object]] : [];
      }),
    );
  }
}

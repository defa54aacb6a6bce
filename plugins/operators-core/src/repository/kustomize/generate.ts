import { mapValues, merge } from 'lodash';
import { Fields } from '../../yaml/pointer';
import { mappingsIn, stringsIn, textOf } from '../fields';
import { nameOf } from '../paths';
import { Resource, resourceOf } from './Build';
import { Kustomization, includeFile } from './Kustomization';
import { namedBy } from './targetedBy';

const GENERATORS = {
  configMapGenerator: 'ConfigMap',
  secretGenerator: 'Secret',
};

function splitPair(pair: string): [string, string] {
  const [key, ...value] = pair.split('=');
  return [key, value.join('=')];
}

function readData(kustomization: Kustomization, generator: Fields) {
  const { files } = kustomization.tree;
  const data: Record<string, string> = {};
  const generatedFrom: Record<string, string> = {};
  for (const entry of stringsIn([generator.env, generator.envs].flat())) {
    const path = includeFile(kustomization, entry);
    for (const line of (path && files.read(path))?.split(/\r?\n/) ?? []) {
      const [key, value] = splitPair(line.trimStart());
      if (key && !key.startsWith('#')) {
        data[key] = value;
        generatedFrom[key] = path!;
      }
    }
  }
  for (const [key, value] of stringsIn(generator.literals).map(splitPair)) {
    data[key] = value.replace(/^(["'])(.*)\1$/s, '$2');
  }
  for (const entry of stringsIn(generator.files)) {
    const [key, file] = entry.includes('=')
      ? splitPair(entry)
      : [nameOf(entry), entry];
    const path = includeFile(kustomization, file);
    if (path) {
      data[key] = files.read(path)!;
      generatedFrom[key] = path;
    }
  }
  return { data, generatedFrom };
}

function generated(
  kustomization: Kustomization,
  kind: string,
  generator: Fields,
): Resource {
  const { data, generatedFrom } = readData(kustomization, generator);
  const { labels, annotations } = merge(
    {},
    kustomization.fields.generatorOptions,
    generator.options,
  );
  const namespace = textOf(generator.namespace);
  const metadata = {
    name: textOf(generator.name) ?? '',
    ...(namespace && { namespace }),
    ...(labels && { labels }),
    ...(annotations && { annotations }),
  };
  const content =
    kind === 'Secret'
      ? {
          type: generator.type ?? 'Opaque',
          data: mapValues(data, text => Buffer.from(text).toString('base64')),
        }
      : { data };
  const object = { apiVersion: 'v1', kind, metadata, ...content };
  const declaredAt = { path: kustomization.path, document: 0 };
  return { ...resourceOf({ object, declaredAt }), generatedFrom };
}

function combine(base: Resource, own: Resource, behavior: string): Resource {
  const kept = behavior === 'merge' ? base : undefined;
  return {
    ...base,
    object: {
      ...base.object,
      data: { ...kept?.object.data, ...own.object.data },
    },
    generatedFrom: { ...kept?.generatedFrom, ...own.generatedFrom },
  };
}

/** Adds the ConfigMaps and Secrets that a kustomization generates. */
export function generate(kustomization: Kustomization): void {
  const { resources } = kustomization.build;
  for (const [field, kind] of Object.entries(GENERATORS)) {
    const generators = mappingsIn(kustomization.fields[field]);
    for (const [position, generator] of generators.entries()) {
      const own = generated(kustomization, kind, generator);
      const hasBase = ['merge', 'replace'].includes(generator.behavior);
      const index = hasBase ? resources.findIndex(namedBy(own.object)) : -1;
      if (hasBase && index < 0) {
        kustomization.unmet.push(`${field}[${position}]`);
      }
      if (index < 0) {
        resources.push(own);
      } else {
        resources[index] = combine(resources[index], own, generator.behavior);
      }
    }
  }
}

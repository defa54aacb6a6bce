import { readFileSync } from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { get, isObject, mapKeys, merge, omit, uniq } from 'lodash';
import { Manifest } from '../../kubernetes/manifests';
import {
  BuildContext,
  dataOf,
  filesIn,
  isOwn,
  matchesFlatGlob,
} from '../BuildContext';
import { mergeLayers } from '../mergeLayers';
import { Built } from '../offlineCopy';
import { fillTemplate, Parameters } from './fillTemplate';

interface Selector {
  matchLabels?: Record<string, string>;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
}

interface Generation {
  set: Manifest;
  context: BuildContext;
  /** Collects the repositories that a generator would have read. */
  remote: string[];
}

const IN_CLUSTER = {
  name: 'in-cluster',
  server: 'https://kubernetes.default.svc',
};

const GENERATORS: Record<
  string,
  (settings: any, generation: Generation) => Promise<Parameters[]>
> = { list, git, clusters, matrix, merge: mergeByKeys };

/** The Applications of an ApplicationSet, from the generators that need nothing but Git. */
export async function generateApplications(
  set: Manifest,
  context: BuildContext,
): Promise<Built> {
  const generation: Generation = { set, context, remote: [] };
  const objects: Manifest[] = [];
  for (const generator of set.spec.generators) {
    const { template } = generator[typeOf(generator)] ?? {};
    const filled = await fillTemplate(
      {
        template: merge({}, set.spec.template, template),
        patch: set.spec.templatePatch ?? '',
      },
      await generate(generator, generation),
      set,
    );
    for (const each of filled) {
      const { metadata, spec } = mergeLayers(each.template, load(each.patch));
      if (objects.some(other => other.metadata.name === metadata.name))
        throw new Error(`it generates two Applications named ${metadata.name}`);
      objects.push({
        apiVersion: set.apiVersion,
        kind: 'Application',
        metadata: { ...metadata, namespace: set.metadata.namespace },
        spec,
      });
    }
  }
  return { objects, remote: generation.remote };
}

function typeOf(generator: object): string {
  const type = Object.keys(generator).find(key => key in GENERATORS);
  if (type) return type;
  throw new Error(
    `The sandbox cannot run this generator: ${JSON.stringify(generator)}`,
  );
}

async function generate(
  generator: any,
  generation: Generation,
): Promise<Parameters[]> {
  const { set } = generation;
  const type = typeOf(generator);
  const settings = generator[type] ?? {};
  const shaped = (each: Parameters) =>
    set.spec.goTemplate ? each : flatten(each);
  const all = (await GENERATORS[type](settings, generation)).map(shaped);
  const values = await fillTemplate(settings.values ?? {}, all, set);
  return all
    .map((each, index) =>
      settings.values
        ? { ...each, ...shaped({ values: values[index] }) }
        : each,
    )
    .filter(each => selects(generator.selector, flatten(each)));
}

async function list({
  elements = [],
  elementsYaml = '',
}): Promise<Parameters[]> {
  return [...elements, ...((load(elementsYaml) as Parameters[]) ?? [])];
}

async function git(
  settings: any,
  { set, context, remote }: Generation,
): Promise<Parameters[]> {
  const { repoURL, revision, directories, files, pathParamPrefix } = settings;
  if (!isOwn(context, repoURL, revision)) {
    remote.push(repoURL);
    return [];
  }
  const pathParameters = (dir: string, filename?: string) => {
    const found = parametersOfPath(dir, filename, set.spec.goTemplate);
    return pathParamPrefix ? { [pathParamPrefix]: found } : found;
  };
  const all = filesIn(context.root);
  if (directories) {
    const visible = uniq(all.flatMap(ancestorsOf)).filter(
      dir => !/(^|\/)\./.test(dir),
    );
    // Go's path.Match has no `**`.
    return chosen(visible, directories, (dir, pattern) =>
      path.matchesGlob(dir, pattern.replace(/\*+/g, '*')),
    ).map(dir => pathParameters(dir));
  }
  return chosen(all, files, matchesFlatGlob).flatMap(name => {
    const text = readFileSync(path.join(context.root, name), 'utf8');
    return [load(text, { json: true }) ?? {}].flat().map(content => ({
      ...content,
      ...pathParameters(path.dirname(name), path.basename(name)),
    }));
  });
}

/** Argo CD's own cluster, and those whose Secrets are in Git. */
async function clusters(
  { selector }: { selector?: Selector },
  { context }: Generation,
): Promise<Parameters[]> {
  const registered = context.known
    .filter(
      ({ kind, metadata }) =>
        kind === 'Secret' &&
        metadata.labels?.['argocd.argoproj.io/secret-type'] === 'cluster',
    )
    .map(secret => {
      const { name, server, project = '' } = dataOf(secret);
      const { labels = {}, annotations = {} } = secret.metadata;
      return { name, server, project, metadata: { labels, annotations } };
    });
  const hasSelector = selector?.matchLabels ?? selector?.matchExpressions;
  const isImplied =
    !hasSelector && !registered.some(each => each.server === IN_CLUSTER.server);
  return [
    ...registered.filter(each => selects(selector, each.metadata.labels)),
    ...(isImplied ? [IN_CLUSTER] : []),
  ].map(each => ({ ...each, nameNormalized: normalize(each.name ?? '') }));
}

async function matrix(
  { generators: [first, second] }: { generators: object[] },
  generation: Generation,
): Promise<Parameters[]> {
  const outer = await generate(first, generation);
  // The second generator's `values` may refer to its own parameters, so they wait.
  const type = typeOf(second);
  const values = get(second, [type, 'values']);
  const filled = await fillTemplate(
    omit(second, `${type}.values`),
    outer,
    generation.set,
  );
  const all: Parameters[] = [];
  for (const [index, each] of outer.entries()) {
    const generator = merge(filled[index], { [type]: { values } });
    for (const inner of await generate(generator, generation))
      all.push(merge({}, inner, each));
  }
  return all;
}

async function mergeByKeys(
  { generators, mergeKeys }: { generators: object[]; mergeKeys: string[] },
  generation: Generation,
): Promise<Parameters[]> {
  const keyOf = (each: Parameters) =>
    JSON.stringify(mergeKeys.map(key => get(each, key)));
  const base = await generate(generators[0], generation);
  for (const generator of generators.slice(1)) {
    for (const override of await generate(generator, generation))
      merge(base.find(each => keyOf(each) === keyOf(override)) ?? {}, override);
  }
  return base;
}

function chosen(
  names: string[],
  patterns: { path: string; exclude?: boolean }[],
  matches: (name: string, pattern: string) => boolean,
): string[] {
  return names.filter(name => {
    const matching = patterns.filter(pattern => matches(name, pattern.path));
    return matching.length > 0 && !matching.some(pattern => pattern.exclude);
  });
}

function selects(
  { matchLabels = {}, matchExpressions = [] }: Selector = {},
  labels: Record<string, string>,
): boolean {
  return (
    Object.entries(matchLabels).every(
      ([key, value]) => labels[key] === value,
    ) &&
    matchExpressions.every(({ key, operator, values }) => {
      const holds = values?.length
        ? values.includes(labels[key])
        : key in labels;
      return holds === ['In', 'Exists'].includes(operator);
    })
  );
}

function ancestorsOf(name: string): string[] {
  const parent = path.dirname(name);
  return parent === '.' ? [] : [...ancestorsOf(parent), parent];
}

function normalize(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9.-]/g, '-')
    .replace(/^[.-]+|[.-]+$/g, '');
}

function parametersOfPath(
  dir: string,
  filename: string | undefined,
  goTemplate: boolean,
): Parameters {
  const segments = dir.split('/');
  const basename = path.basename(dir);
  const names = {
    basename,
    basenameNormalized: normalize(basename),
    ...(filename && { filename, filenameNormalized: normalize(filename) }),
  };
  if (goTemplate) return { path: { path: dir, segments, ...names } };
  return {
    path: dir,
    ...mapKeys(names, (_, key) => `path.${key}`),
    ...mapKeys({ ...segments }, (_, index) => `path[${index}]`),
  };
}

function flatten(value: object, prefix = ''): Record<string, string> {
  const parts = Object.entries(value).map(([key, each]) =>
    isObject(each)
      ? flatten(each, `${prefix}${key}.`)
      : { [prefix + key]: `${each}` },
  );
  return Object.assign({}, ...parts);
}

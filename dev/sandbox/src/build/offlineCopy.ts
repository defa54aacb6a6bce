import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { dump, load } from 'js-yaml';
import { escapeRegExp, isEmpty, partition, remove } from 'lodash';
import {
  groupOf,
  Manifest,
  parseRendered,
  stringifyManifests,
} from '../kubernetes/manifests';
import { listFiles, makeTempDir, writeFiles } from '../process/files';

/** A chart that a build would have fetched, with what it would have been given. */
export interface RemoteChart {
  chart: string;
  version?: string;
  namespace?: string;
  values?: Record<string, any>;
}

/** What a build gives. */
export interface Built {
  objects: Manifest[];
  /** The remote resources and charts that were not fetched. */
  remote: string[];
  charts?: RemoteChart[];
}

/** Objects to take the place of a remote resource. */
export type StandIn = (url: string) => Manifest[];

/** The type of the object that a build gives in place of what is remote. */
export const MARKER = {
  apiVersion: 'sandbox.invalid/v1',
  kind: 'RemoteResource',
};
/** The file, beside a kustomization, that holds its marker and its stand-ins. */
export const MARKER_FILE = 'remote.sandbox';

const KUSTOMIZATION_FILES = [
  'kustomization.yaml',
  'kustomization.yml',
  'Kustomization',
];
const REMOTE = /^([a-z+]+:\/\/|git@|git::|github\.com[/:])/;
const INCLUDES = ['resources', 'bases', 'components'];
/** The lists in which kustomize also takes a URL, alone or as an entry's `path`. */
const OTHER_LISTS = [
  'configurations',
  'crds',
  'generators',
  'patches',
  'patchesJson6902',
  'patchesStrategicMerge',
  'replacements',
  'transformers',
  'validators',
];

interface KustomizationFile {
  file: string;
  content: any;
  /** Whether it names a remote resource that nothing stands in for. */
  hasGap: boolean;
  isChanged: boolean;
}

/** The kustomization file of a folder, if it has one. */
export function kustomizationIn(dir: string): string | undefined {
  return KUSTOMIZATION_FILES.map(name => path.join(dir, name)).find(existsSync);
}

/**
 * Copies a checkout, and swaps each remote resource for a marker object. So no
 * build fetches anything, and each tells what it left out.
 */
export async function offlineCopy(
  dir: string,
  standIn: StandIn = () => [],
): Promise<string> {
  const copy = await makeTempDir('tree');
  await cp(dir, copy, {
    recursive: true,
    verbatimSymlinks: true,
    filter: source => path.basename(source) !== '.git',
  });
  const byFolder = new Map<string, KustomizationFile>();
  for (const name of listFiles(copy)) {
    if (!KUSTOMIZATION_FILES.includes(path.basename(name))) continue;
    const file = path.join(copy, name);
    const content = tryLoad(readFileSync(file, 'utf8'));
    if (!content) continue;
    const each = { file, content, hasGap: false, isChanged: false };
    await swapRemotes(each, name, standIn);
    byFolder.set(path.dirname(file), each);
  }

  const reachesGap = (folder: string, above: string[] = []): boolean => {
    const found = above.includes(folder) ? undefined : byFolder.get(folder);
    return Boolean(
      found?.hasGap ||
      INCLUDES.flatMap(field => found?.content[field] ?? []).some(entry =>
        reachesGap(path.resolve(folder, `${entry}`), [...above, folder]),
      ),
    );
  };
  for (const [folder, each] of byFolder) {
    if (reachesGap(folder)) makePatchesOptional(each);
    if (each.isChanged)
      await writeFiles(folder, {
        [path.basename(each.file)]: dump(each.content),
      });
  }
  return copy;
}

/** Reads the output of a build of an offline copy. */
export function parseBuilt(text: string): Built {
  const [markers, objects] = partition(
    parseRendered(text),
    object => object.apiVersion === MARKER.apiVersion,
  );
  return {
    objects,
    remote: markers.flatMap(marker => marker.urls),
    charts: markers.flatMap(marker => marker.charts ?? []),
  };
}

/** Several builds as one. */
export function joinBuilt(all: Built[]): Built {
  return {
    objects: all.flatMap(each => each.objects),
    remote: all.flatMap(each => each.remote),
    charts: all.flatMap(each => each.charts ?? []),
  };
}

async function swapRemotes(
  kustomization: KustomizationFile,
  name: string,
  standIn: StandIn,
): Promise<void> {
  const { file, content } = kustomization;
  const urlOf = (entry: any) =>
    `${entry?.path ?? entry}`.replace(/^[\w.-]+=/, '');
  const generators = [content.configMapGenerator, content.secretGenerator];
  const urls = [
    ...[...INCLUDES, ...OTHER_LISTS].map(field => content[field]),
    ...generators.flat().flatMap(each => [each?.files, each?.envs]),
  ]
    .filter(Array.isArray)
    .flatMap(list => remove(list, entry => REMOTE.test(urlOf(entry))))
    .map(urlOf);
  if (REMOTE.test(content.openapi?.path)) {
    urls.push(content.openapi.path);
    delete content.openapi;
  }
  const inflated: any[] = [content.helmCharts ?? []].flat();
  urls.push(...inflated.map(chart => `${chart.repo}/${chart.name}`));
  if (urls.length === 0) return;

  const charts = inflated.map(chart => ({
    chart: chart.name,
    version: chart.version,
    namespace: chart.namespace ?? content.namespace,
    values: chart.valuesInline,
  }));
  const id = createHash('sha256').update(name).digest('hex').slice(0, 16);
  const standIns = urls.map(standIn);
  const objects = [
    { ...MARKER, metadata: { name: `remote-${id}` }, urls, charts },
    ...standIns.flat(),
  ];
  delete content.helmCharts;
  content.resources = [MARKER_FILE, ...(content.resources ?? [])];
  kustomization.hasGap = standIns.some(isEmpty);
  kustomization.isChanged = true;
  await writeFiles(path.dirname(file), {
    [MARKER_FILE]: stringifyManifests(objects),
  });
}

/**
 * A patch with no `target` fails where its object is absent, which here may only
 * mean that it was not fetched. With a `target` it applies if it can.
 */
function makePatchesOptional(kustomization: KustomizationFile): void {
  const { file, content } = kustomization;
  const entries = [
    ...(content.patchesStrategicMerge ?? []).map((entry: string) =>
      `${entry}`.includes('\n') ? { patch: entry } : { path: entry },
    ),
    ...(content.patches ?? []),
  ];
  if (entries.length === 0) return;
  delete content.patchesStrategicMerge;
  content.patches = entries.flatMap(entry => {
    const patches = entry?.target ? [] : readPatches(path.dirname(file), entry);
    if (patches.length === 0) return entry;
    return patches.map(patch => ({
      patch: dump(patch),
      options: entry.options ?? {},
      target: {
        group: groupOf(patch),
        kind: patch.kind,
        name: escapeRegExp(patch.metadata?.name),
        namespace: patch.metadata?.namespace ?? '',
      },
    }));
  });
  kustomization.isChanged = true;
}

/** A broken patch is left for kustomize to report, should a build reach it. */
function readPatches(
  dir: string,
  entry: { patch?: string; path: string },
): Manifest[] {
  try {
    return parseRendered(
      entry.patch ?? readFileSync(path.join(dir, entry.path), 'utf8'),
    );
  } catch {
    return [];
  }
}

/** A broken file is left for kustomize to report, should a build reach it. */
function tryLoad(text: string): any {
  try {
    return load(text, { json: true });
  } catch {
    return undefined;
  }
}

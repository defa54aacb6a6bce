import { warning } from '../../base/findings';
import { LIMITS } from '../../base/limits';
import { isRemote } from '../../yaml/kustomizeResources';
import { Fields, isMapping } from '../../yaml/pointer';
import { mappingsIn, stringsIn, textOf } from '../fields';
import { joinPath } from '../paths';
import { hasDirectory, SourceTree } from '../SourceTree';
import { addBuild, Build, emptyBuild } from './Build';
import { generate } from './generate';
import {
  Kustomization,
  kustomizationIn,
  Overlay,
  includeFile,
  reportMissing,
} from './Kustomization';
import { readDocuments, readManifests } from './readManifests';
import { transform } from './transform';

/** The kustomization files that are being built, and how many components they took in. */
interface Trail {
  paths: string[];
  components: { count: number };
}

const MAX_COMPONENTS = 10_000;

function fail({ build, path }: Kustomization, reason: string): void {
  build.findings.add(
    warning(
      'build-fails',
      `\`${path}\` does not build: ${reason}.`,
      'Run `kustomize build` on its folder, and repair what it lists.',
      { path },
    ),
  );
}

function open(
  tree: SourceTree,
  directory: string,
  path: string,
  build: Build,
): Kustomization {
  const [document] = readDocuments(tree.files, path, build);
  const content = isMapping(document) ? document : {};
  const remotes = resourcesOf(content).filter(isRemote);
  const noted = { deletions: [], unmet: [], unmatched: [] };
  build.kustomizations.add({ path, content, remotes, ...noted });
  return { tree, directory, path, fields: content, build, ...noted };
}

function resourcesOf(fields: Fields): string[] {
  return [...stringsIn(fields.resources), ...stringsIn(fields.bases)];
}

/** The folder that an entry names, where it can be built. */
function enter(parent: Kustomization, entry: string, trail: Trail) {
  const directory = joinPath(parent.directory, entry);
  const path = kustomizationIn(parent.tree, directory);
  // A remembered failure must lapse once a file on the way here is mended.
  const dependOnTrail = () =>
    trail.paths.forEach(each => parent.tree.files.read(each));
  if (!path && hasDirectory(parent.tree, directory)) {
    fail(parent, `\`${entry}\` has no \`kustomization.yaml\``);
  } else if (!path) {
    reportMissing(parent, entry);
  } else if (trail.paths.includes(path)) {
    dependOnTrail();
    fail(parent, `\`${entry}\` leads back to it`);
  } else if (
    trail.paths.length > LIMITS.nesting ||
    trail.components.count > MAX_COMPONENTS
  ) {
    dependOnTrail();
    fail(parent, 'its bases and components go too deep to follow');
  } else {
    return { directory, path };
  }
  return undefined;
}

function addResource(parent: Kustomization, entry: string, trail: Trail) {
  const { tree, build } = parent;
  const file = tree.locate(joinPath(parent.directory, entry));
  if (file) {
    readManifests(tree.files, file, build);
    return;
  }
  const base = enter(parent, entry, trail);
  if (base) {
    addBuild(build, buildBase(tree, base.directory, base.path, trail));
  }
  if (build.resources.length > LIMITS.clusterObjects / 2) {
    fail(parent, 'it expands to too many objects');
    build.resources = [];
  }
}

/** A component works on all that its parent has gathered so far. */
function addComponent(parent: Kustomization, entry: string, trail: Trail) {
  const component = enter(parent, entry, trail);
  if (component) {
    const { directory, path } = component;
    trail.components.count++;
    run(open(parent.tree, directory, path, parent.build), trail);
  }
}

function includeOtherInputs(kustomization: Kustomization): void {
  const { fields } = kustomization;
  [
    ...['configurations', 'crds', 'generators', 'transformers'].flatMap(field =>
      stringsIn(fields[field]),
    ),
    ...mappingsIn(fields.helmCharts).flatMap(chart => [
      textOf(chart.valuesFile) ?? '',
      ...stringsIn(chart.additionalValuesFiles),
    ]),
  ]
    .filter(entry => entry && !entry.includes('\n') && !isRemote(entry))
    .forEach(entry => includeFile(kustomization, entry));
}

function run(kustomization: Kustomization, outer: Trail): void {
  const { fields, overlay, build, path } = kustomization;
  const trail = { ...outer, paths: [...outer.paths, path] };
  const inherited = new Set(build.resources.map(each => each.declaredAt));
  resourcesOf(fields)
    .filter(entry => !isRemote(entry))
    .forEach(entry => addResource(kustomization, entry, trail));
  generate(kustomization);
  [...stringsIn(fields.components), ...stringsIn(overlay?.fields.components)]
    .filter(entry => !isRemote(entry))
    .forEach(entry => addComponent(kustomization, entry, trail));
  includeOtherInputs(kustomization);
  transform(kustomization);
  if (build.reached.has(path) && path !== overlay?.declaredAt.path) {
    build.resources = build.resources.map(resource =>
      inherited.has(resource.declaredAt)
        ? resource
        : { ...resource, via: [path].concat(resource.via) },
    );
  }
}

function buildBase(
  tree: SourceTree,
  directory: string,
  path: string,
  trail: Trail,
): Build {
  return tree.files.remember(`kustomize\0${directory}\0${tree.id}`, () => {
    const build = emptyBuild();
    run(open(tree, directory, path, build), {
      ...trail,
      components: { count: 0 },
    });
    return build;
  });
}

/**
 * Builds a folder as kustomize would, with an engine's overlay. `entries`
 * gives the resources of a folder that has no kustomization file.
 */
export function buildKustomization(
  tree: SourceTree,
  directory: string,
  options: { overlay?: Overlay; entries?: () => string[] } = {},
): Build {
  const { overlay, entries } = options;
  const trail = { paths: [], components: { count: 0 } };
  const path = kustomizationIn(tree, directory);
  if (path && !overlay) {
    return buildBase(tree, directory, path, trail);
  }
  const build = emptyBuild();
  const kustomization = path
    ? open(tree, directory, path, build)
    : {
        tree,
        directory,
        build,
        path: overlay?.declaredAt.path ?? directory,
        fields: { resources: entries?.() },
        deletions: [],
        unmet: [],
      };
  run({ ...kustomization, overlay }, trail);
  return build;
}

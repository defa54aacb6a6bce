import { groupBy, uniqBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind } from '../../base/objects';
import { textOf } from '../fields';
import { artifactRootOf } from '../flux/artifactRoot';
import {
  bootstrapOf,
  buildRoot,
  followedBy,
  syncsIn,
  syncTree,
} from '../flux/sync';
import { emptyBuild, resourceOf } from '../kustomize/Build';
import { FLUX_SYSTEM } from '../namespaces';
import { joinPath, nameOf, parentOf, pathBelow, pathInSource } from '../paths';
import { Snapshot } from '../Snapshot';
import { repositoryTree } from '../SourceTree';
import { Surroundings } from '../Surroundings';
import { handAppliedUnits } from './handAppliedUnits';
import { CLUSTER_FOLDER, findLookalikes } from './lookalikes';
import { patchedBootstraps } from './patchedBootstraps';
import { Candidate, Found, rootsAmong } from './roots';
import { asDeclared, Sighting, survey } from './survey';

function candidate(
  path: string,
  evidence: string[],
  bootstrap?: Candidate['bootstrap'],
): Candidate {
  return { engine: 'flux', path, evidence, bootstrap };
}

const pathOf = ({ object }: Sighting) =>
  pathInSource(textOf(object.spec?.path));

function syncsAmong(sightings: Sighting[], { files }: Surroundings) {
  const resources = sightings.map(asDeclared).map(resourceOf);
  const tree = repositoryTree(files);
  const place = { tree, near: parentOf(sightings[0]?.path ?? '') };
  return syncsIn({ ...emptyBuild(), resources }, tree)
    .map(sync => {
      const root = artifactRootOf(sync.sourceRef, [sync.path], place);
      return root
        ? { ...sync, artifactRoot: root, path: joinPath(root, sync.path) }
        : sync;
    })
    .filter(({ path }) => path && files.snapshot.isDirectory(path));
}

/** `flux bootstrap` writes `<entry point>/<namespace>/gotk-sync.yaml`. */
function fromSyncFile(snapshot: Snapshot, file: string): Candidate {
  const objects = survey(snapshot, [file], /kind/).map(({ object }) => object);
  const sync = objects.find(object => isKind(object, KINDS.kustomization));
  const source = objects.find(object => isKind(object, KINDS.gitRepository));
  const declared = sync && joinPath(textOf(sync.spec?.path) ?? '');
  const path =
    declared !== undefined && snapshot.isDirectory(declared)
      ? declared
      : parentOf(parentOf(file));
  return candidate(path, [file], {
    namespace: sync?.metadata.namespace ?? FLUX_SYSTEM,
    name: sync?.metadata.name ?? FLUX_SYSTEM,
    url: textOf(source?.spec?.url),
    revision: source && followedBy(source),
  });
}

/** A FluxInstance, or the values of the chart that makes one. */
function fromInstance(seen: Sighting, surroundings: Surroundings): Candidate[] {
  return isKind(seen.object, KINDS.kustomization)
    ? []
    : syncsAmong([seen], surroundings).map(sync =>
        candidate(sync.path, [seen.path], bootstrapOf(sync)),
      );
}

/** A Kustomization in the folder that it applies. An app's may lie there too, but its source does not. */
function fromSelfApplying(
  unit: Sighting,
  { files, identity }: Surroundings,
): Candidate[] {
  const tree = syncTree(files);
  const path = pathOf(unit);
  return syncsIn(buildRoot(tree, path), tree)
    .filter(
      sync =>
        sync.path === path &&
        (identity.isRepository(sync.url) || sync.ref.name === FLUX_SYSTEM),
    )
    .map(sync => candidate(path, [unit.path], bootstrapOf(sync)));
}

/** A source for this repository and its one Kustomization, which someone applies by hand. */
function fromSyncPairs(
  units: Sighting[],
  surroundings: Surroundings,
): Candidate[] {
  const { snapshot } = surroundings.files;
  return Object.entries(groupBy(units, ({ path }) => parentOf(path)))
    .filter(
      ([folder, { length }]) => length === 1 && !CLUSTER_FOLDER.test(folder),
    )
    .flatMap(([folder, [unit]]) => {
      const beside = survey(
        snapshot,
        snapshot.list(folder).files,
        /\.fluxcd\./,
      );
      return syncsAmong(beside, surroundings)
        .filter(({ url }) => surroundings.identity.isRepository(url))
        .map(sync =>
          candidate(sync.path, [unit.path], {
            ...bootstrapOf(sync)!,
            unit: asDeclared(unit),
          }),
        );
    });
}

/** The entry points that Flux's bootstrap manifests name, and the folders that only look like one. */
export function findFlux(paths: string[], surroundings: Surroundings): Found {
  const { snapshot } = surroundings.files;
  const patched = patchedBootstraps(paths, surroundings.files);
  // A bootstrap that other folders include and patch may be only their base.
  const isBase = ({ path, evidence: [file] }: Candidate) =>
    patched.some(({ reached }) => reached.has(file)) &&
    !survey(snapshot, [file], /kind/).some(
      ({ object }) => joinPath(textOf(object.spec?.path) ?? '-') === path,
    );
  const declared = uniqBy(
    [
      ...patched,
      ...paths
        .filter(path => nameOf(path) === 'gotk-sync.yaml')
        .map(path => fromSyncFile(snapshot, path))
        .filter(each => !isBase(each)),
      ...survey(snapshot, paths, /FluxInstance|flux-instance/).flatMap(seen =>
        fromInstance(seen, surroundings),
      ),
    ],
    'path',
  );
  const units = survey(
    snapshot,
    paths.filter(path => !path.endsWith('gotk-components.yaml')),
    /kustomize\.toolkit/,
  ).filter(
    ({ object }) =>
      isKind(object, KINDS.kustomization) && !object.spec?.kubeConfig,
  );
  const taken = new Set(declared.map(({ path }) => path));
  const selfApplying = uniqBy(
    units.filter(
      unit =>
        unit.object.spec?.path &&
        pathBelow(pathOf(unit), unit.path) !== undefined &&
        !taken.has(pathOf(unit)),
    ),
    pathOf,
  ).flatMap(unit => fromSelfApplying(unit, surroundings));
  const inPlace = [
    ...declared,
    ...rootsAmong(uniqBy(selfApplying, 'path'), surroundings, declared),
  ];
  const bootstraps =
    inPlace.length > 0
      ? inPlace
      : rootsAmong(
          uniqBy(fromSyncPairs(units, surroundings), 'path'),
          surroundings,
        );
  const lookalikes = findLookalikes(paths, units, bootstraps, surroundings);
  if (bootstraps.length !== 1 || lookalikes.length > 0) {
    return { bootstraps, lookalikes };
  }
  const [only] = bootstraps;
  const handApplied = handAppliedUnits(only, units, surroundings);
  return { bootstraps: [{ ...only, handApplied }], lookalikes };
}

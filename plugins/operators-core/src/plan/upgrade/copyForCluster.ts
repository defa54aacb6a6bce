import { isEqual } from 'lodash';
import { posix } from 'node:path';
import { Refusal, warning } from '../../base/findings';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { sourcePointer, sourcesOf } from '../../repository/argocd/applications';
import { stringsIn } from '../../repository/fields';
import { KUSTOMIZATION_FILES } from '../../repository/kustomize/Kustomization';
import { joinPath, nameOf, parentOf, pathBelow } from '../../repository/paths';
import { Cluster, Unit } from '../../repository/types';
import { ClusterDraft } from '../ClusterDraft';
import { EditScope } from '../edit/attempts';
import { setField } from '../edit/editObject';
import { setAtPlace } from '../edit/setAtPlace';
import { otherReaders } from '../otherClusters';
import { INCLUDING_FIELDS } from '../strayOverlays';

interface Copying {
  draft: ClusterDraft;
  unit: Unit;
  scope: EditScope;
  /** Why the shared files could not be edited. It stands if no copy can be made. */
  refusal: Refusal;
}

/** The unit's kustomizations that list a folder, each with the place of its entry. */
function entriesFor({ draft, unit }: Copying, folder: string) {
  return draft.cluster.kustomizations
    .filter(file => isEqual(file.unit.ref, unit.ref))
    .flatMap(({ path, content }) =>
      INCLUDING_FIELDS.flatMap(field =>
        stringsIn(content[field]).flatMap((entry, index) =>
          joinPath(parentOf(path), entry) === folder
            ? { path, document: 0, pointer: `/${field}/${index}` }
            : [],
        ),
      ),
    );
}

const renamed = (written: string, suffix: string) =>
  `${written.replace(/\/+$/, '')}${suffix}`;

function repointUnit(copying: Copying, folder: string, suffix: string): void {
  const { draft, unit, scope, refusal } = copying;
  const object = draft.cluster.find(unit.ref)?.object;
  const sources =
    unit.engine === 'flux' ? [object?.spec] : sourcesOf(object ?? {});
  const index = sources.findIndex(
    source => joinPath(`${source?.path}`) === folder,
  );
  if (!object || index < 0) {
    throw refusal;
  }
  const holder =
    unit.engine === 'flux' ? '/spec' : sourcePointer(object, index);
  const path = renamed(sources[index].path, suffix);
  setField(draft, unit.ref, `${holder}/path`, path, scope);
}

/** The copy lies beside the original, so that the relative paths in it still hold. */
function copyFolder(copying: Copying, folder: string): string {
  const { draft, unit, scope, refusal } = copying;
  const { snapshot } = draft.repository;
  const suffix = `-${draft.name.replace(/[^\w.-]+/g, '-')}`;
  const copy = folder + suffix;
  const files = (
    unit.chart === folder ? snapshot.paths() : [...draft.cluster.reached]
  ).filter(path => pathBelow(folder, path));
  // Of a file that is neither YAML nor JSON, a snapshot holds only the path.
  const unread = files.some(path => snapshot.read(path) === '');
  if (!folder || unread || snapshot.isDirectory(copy)) {
    throw refusal;
  }
  const entries = entriesFor(copying, folder);
  draft.apply({
    edits: new Map(
      files.map(path => [
        joinPath(copy, pathBelow(folder, path)!),
        snapshot.read(path),
      ]),
    ),
  });
  if (entries.length === 0) {
    repointUnit(copying, folder, suffix);
  }
  for (const place of entries) {
    const isShared = otherReaders(draft, place.path, scope.clusters).length > 0;
    const home = parentOf(place.path);
    const own = isShared ? copyFolder(copying, home) : home;
    const path = joinPath(own, nameOf(place.path));
    const entry = posix.relative(`/${own}`, `/${copy}`);
    setAtPlace(draft, { ...place, path }, entry, scope);
  }
  return copy;
}

/** Whether a kustomization or a local chart installs it, and no object that a patch could change. */
export function isInstalledByFolder({
  declaredAt,
}: InstalledOperator): boolean {
  return [...KUSTOMIZATION_FILES, 'Chart.yaml'].includes(
    nameOf(declaredAt.path),
  );
}

const refsIn = ({ objects, units }: Cluster) =>
  [...objects, ...units].map(({ ref }) => ref);

/**
 * No patch reaches a remote URL, a `helmCharts` entry or a chart's dependency.
 * To move one alone, a cluster gets its own copy of the folder that holds it.
 */
export function copyForCluster(
  draft: ClusterDraft,
  { declaredAt, unit }: InstalledOperator,
  scope: EditScope,
  refusal: Refusal,
): void {
  const folder = parentOf(declaredAt.path);
  const others = otherReaders(draft, declaredAt.path, scope.clusters);
  const before = draft.repository;
  const copy = copyFolder({ draft, unit, scope, refusal }, folder);
  // A generator, or a unit that applies all below its path, may pick up the new folder.
  const isPickedUp = before.clusterNames.some(
    name =>
      !isEqual(
        refsIn(before.cluster(name)!),
        refsIn(draft.repository.cluster(name)!),
      ),
  );
  if (others.length === 0 || isPickedUp) {
    throw refusal;
  }
  draft.report(
    warning(
      'cluster-patched',
      `No patch can change what ${declaredAt.path} pins, so \`${draft.name}\` gets its own copy of that folder, ${copy}.`,
      `A later change to ${folder} must be made in the copy too. To do without a copy, ask for all the clusters.`,
      { path: copy },
    ),
  );
}

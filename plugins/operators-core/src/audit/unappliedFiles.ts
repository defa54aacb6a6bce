import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { escapeRegExp, groupBy, memoize, once } from 'lodash';
import { error, warning } from '../base/findings';
import { folderSourceOf } from '../repository/argocd/applications';
import { textOf } from '../repository/fields';
import { KUSTOMIZATION_FILES } from '../repository/kustomize/Kustomization';
import {
  ancestorsOf,
  joinPath,
  nameOf,
  parentOf,
  pathInSource,
} from '../repository/paths';
import { Repository } from '../repository/types';
import { isManifest } from '../yaml/readYaml';

/** Hidden files, and those whose path says that they are not for a cluster. */
export const isSetAside = (path: string): boolean =>
  /(^|\/)\.|(^|[/._-])(docs?|examples?|samples?|templates?|tmpl|tests?|testdata|fixtures|archived?|disabled|bak|bootstrap|hack|scripts?)([/._-]|$)/i.test(
    path,
  );

/** Manifests that tools read from the repository, and no cluster does. */
const TOOL_GROUPS =
  /^(backstage\.io|skaffold|kind\.x-k8s\.io|k3d\.io|operator-onboarding\.io|.*\.config\.k8s\.io)\//;

const isKustomization = (path: string) =>
  KUSTOMIZATION_FILES.includes(nameOf(path));

/** Whether a file holds the unit of its own folder. Such a one is applied by hand. */
const appliesItsFolder = ({ snapshot }: Repository, path: string) =>
  snapshot
    .yaml(path)!
    .documents.filter(isManifest)
    .some(object => {
      const folder = textOf(object.spec?.path ?? folderSourceOf(object)?.path);
      return folder !== undefined && pathInSource(folder) === parentOf(path);
    });

/** Those of some files that hold manifests, and that no cluster applies. */
export function unappliedFiles(
  repository: Repository,
  paths: string[],
): Finding[] {
  const { snapshot } = repository;
  const candidates = paths.filter(
    path => /\.ya?ml$/.test(path) && !isSetAside(path),
  );
  if (candidates.length === 0 || repository.clusterNames.length === 0) {
    return [];
  }
  const clusters = repository.clusterNames.map(name =>
    repository.cluster(name)!,
  );
  const isReached = (path: string) =>
    clusters.some(({ reached }) => reached.has(path));
  const isChart = memoize((folder: string) =>
    snapshot.has(joinPath(folder, 'Chart.yaml')),
  );
  const unapplied = candidates.filter(
    path =>
      !isReached(path) &&
      !ancestorsOf(path).some(isChart) &&
      snapshot
        .yaml(path)!
        .documents.some(
          each => isManifest(each) && !TOOL_GROUPS.test(each.apiVersion),
        ),
  );
  const indexOf = (path: string) =>
    KUSTOMIZATION_FILES.map(name => joinPath(parentOf(path), name)).find(
      isReached,
    );
  const allText = once(() =>
    snapshot
      .paths()
      .filter(path => /\.ya?ml$/.test(path) || isKustomization(path))
      .map(path => snapshot.read(path))
      .join('\n'),
  );
  // A line that is commented out shows a choice. A plugin, a pipeline or another overlay may read the file.
  const isMentioned = (path: string) => {
    const name = new RegExp(`(?<![\\w.-])${escapeRegExp(nameOf(path))}`);
    return (
      snapshot
        .list(parentOf(path))
        .files.some(
          other => other !== path && name.test(snapshot.read(other)!),
        ) || allText().includes(path.split('/').slice(-2).join('/'))
    );
  };
  const { forgotten = [], elsewhere = [] } = groupBy(unapplied, path =>
    indexOf(path) && !isMentioned(path) && !appliesItsFolder(repository, path)
      ? 'forgotten'
      : 'elsewhere',
  );
  const isAllSeen =
    repository.lookalikes.length === 0 &&
    clusters.every(
      ({ findings, units }) =>
        findings.length === 0 && units.every(unit => !unit.otherRevision),
    );
  const used = once(
    () =>
      new Set(
        clusters
          .flatMap(({ reached }) => [...reached].map(parentOf))
          .flatMap(folder => [folder, ...ancestorsOf(folder)]),
      ),
  );
  const outermostUnused = (path: string) =>
    ancestorsOf(path).findLast(folder => !used().has(folder)) ?? path;
  return [
    ...forgotten.map(path =>
      error(
        'file-not-reached',
        `No cluster applies \`${path}\`: the kustomization beside it does not list it.`,
        `List it in \`${indexOf(path)}\`, or delete it.`,
        { path, line: 1 },
      ),
    ),
    ...Object.entries(groupBy(isAllSeen ? elsewhere : [], outermostUnused)).map(
      ([where, [path]]) =>
        warning(
          'file-not-reached',
          `No cluster applies ${where === path ? '' : 'anything in '}\`${where}\`.`,
          "List it in a kustomization that a cluster's entry point reaches, or delete it.",
          { path, line: 1 },
        ),
    ),
  ];
}

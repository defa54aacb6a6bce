import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  ancestorsOf,
  buildKustomization,
  Cluster,
  KUSTOMIZATION_FILES,
  nameOf,
  parentOf,
  pathBelow,
  repositoryTree,
  Snapshot,
  TrackedFiles,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { difference, uniq } from 'lodash';
import { BuildFault } from '../fleet/Fleet';

/** Whether the engine would stop at what a finding names. */
const isBreakage = ({ code }: Finding): boolean =>
  code === 'build-fails' ||
  code === 'file-unreadable' ||
  code === 'path-missing';

/** The folder of the repository's chart whose units a finding says are not seen. */
const unseenChartOf = ({ code, place: { path = '' } }: Finding): string[] =>
  code === 'not-followed' && nameOf(path) === 'Chart.yaml'
    ? [parentOf(path)]
    : [];

/** A chart's templates are not meant to be YAML. */
const isPlainYaml = (path: string) =>
  /\.ya?ml$/.test(path) && !/(^|\/)templates\//.test(path);

/** The line that holds the last thing that a finding quotes, such as an entry that leads nowhere. */
function lineOf(snapshot: Snapshot, { message, place }: Finding) {
  const quoted = message.match(/(?<=`)[^`\s]+(?=`)/g)?.at(-1);
  const lines = snapshot.read(place.path ?? '')?.split('\n') ?? [];
  const index = lines.findIndex(line => quoted && line.includes(quoted));
  return place.line ?? (index < 0 ? undefined : index + 1);
}

export function faultsAmong(
  snapshot: Snapshot,
  findings: Finding[],
): BuildFault[] {
  return findings.filter(isBreakage).map(finding => ({
    path: finding.place.path,
    line: lineOf(snapshot, finding),
    message: finding.message,
  }));
}

function faultsOfFile(
  snapshot: Snapshot,
  tree: ReturnType<typeof repositoryTree>,
  path: string,
): BuildFault[] {
  if (KUSTOMIZATION_FILES.includes(nameOf(path))) {
    const { findings } = buildKustomization(tree, parentOf(path));
    return faultsAmong(snapshot, [...findings]);
  }
  const problem = isPlainYaml(path) && snapshot.yaml(path)!.problem;
  const message = `\`${path}\` is not valid YAML:`;
  return problem
    ? [{ path, line: problem.line, message: `${message} ${problem.message}` }]
    : [];
}

/** What does not parse or build in a file, or in a folder and below it. */
export function faultsBelow(snapshot: Snapshot, root: string): BuildFault[] {
  const tree = repositoryTree(new TrackedFiles(snapshot));
  return snapshot
    .paths()
    .filter(path => pathBelow(root, path) !== undefined)
    .flatMap(path => faultsOfFile(snapshot, tree, path));
}

/**
 * The files and folders where a cluster may start that detection cannot see,
 * since they hold something that does not parse or build.
 */
export function brokenEntryPoints(
  snapshot: Snapshot,
  clusters: Cluster[],
): string[] {
  const tree = repositoryTree(new TrackedFiles(snapshot));
  const isBroken = (path: string) =>
    faultsOfFile(snapshot, tree, path).length > 0;
  const reached = new Set(clusters.flatMap(cluster => [...cluster.reached]));
  const broken = snapshot
    .paths()
    .filter(path => !reached.has(path) && isBroken(path));
  return difference(
    uniq(broken.flatMap(path => [path, ...ancestorsOf(path)])),
    clusters.map(({ entryPoint }) => entryPoint),
  );
}

/**
 * The files of which it cannot be told whether they are deployed. The engine
 * stops at a broken build and removes nothing, while the model sees less.
 */
export function obscuredPaths(
  snapshot: Snapshot,
  clusters: Cluster[],
  hasFailedChart = false,
): string[] {
  const findings = clusters.flatMap(cluster => cluster.findings);
  const breakages = findings.filter(isBreakage);
  const charts = hasFailedChart ? uniq(findings.flatMap(unseenChartOf)) : [];
  if (breakages.length + charts.length === 0) {
    return [];
  }
  const broken = new Set(breakages.map(({ place }) => place.path));
  return snapshot
    .paths()
    .filter(path => snapshot.read(path))
    .filter(
      path =>
        broken.has(path) ||
        charts.some(chart => pathBelow(chart, path) !== undefined) ||
        !clusters.some(({ reached }) => reached.has(path)),
    );
}

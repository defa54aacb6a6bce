import {
  Finding,
  OperatorsRequest,
  parseObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, escapeRegExp, uniq } from 'lodash';
import { error, isError, Refusal } from '../base/findings';
import { joinPath, nameOf, parentOf, pathBelow } from '../repository/paths';
import { Snapshot } from '../repository/Snapshot';
import { Cluster, Unit } from '../repository/types';
import { isManifest } from '../yaml/readYaml';
import { ClusterDraft } from './ClusterDraft';
import { findWorkload } from './workloads';

interface UnreadableFile {
  path: string;
  problem: { message: string; line?: number };
  /** Whether its text holds one of the names that are looked for. */
  named: boolean;
}

const NO_MANIFEST = {
  message: 'a document has no `apiVersion`, `kind` or `metadata.name`',
};

function unreadableAmong(
  snapshot: Snapshot,
  paths: string[],
  names: string[],
): UnreadableFile[] {
  const patterns = names.map(
    name => new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`),
  );
  return uniq(paths).flatMap(path => {
    const { documents = [], problem: syntax } = snapshot.yaml(path) ?? {};
    const isMaimed = documents.some(
      document =>
        nameOf(path) !== 'Chart.yaml' &&
        !isManifest(document) &&
        patterns.some(pattern => pattern.test(JSON.stringify(document))),
    );
    const problem = syntax ?? (isMaimed ? NO_MANIFEST : undefined);
    // UTF-16 that was read as UTF-8 has a NUL beside each letter.
    const text = snapshot.read(path)?.replaceAll('\0', '') ?? '';
    const named = patterns.some(pattern => pattern.test(text));
    return problem ? { path, problem, named } : [];
  });
}

const suspectsOf = ({ findings, units }: Cluster): string[] =>
  compact([
    ...findings.map(
      ({ code, place }) => code === 'file-unreadable' && place.path,
    ),
    ...units.map(({ chart }) => chart && joinPath(chart, 'Chart.yaml')),
  ]);

function findingOf({ path, problem }: UnreadableFile, effect: string): Finding {
  const where = problem.line ? ` at line ${problem.line}` : '';
  return error(
    'file-unreadable',
    `\`${path}\` cannot be read${where}: ${problem.message}. ${effect}`,
    'Repair the file in Git, then try again.',
    { path, line: problem.line },
  );
}

function hiding(files: UnreadableFile[], name: string): Finding[] {
  const named = files.filter(file => file.named);
  return (named.length > 0 ? named : files)
    .slice(0, 5)
    .map(file => findingOf(file, `It may hold \`${name}\`, or lead to it.`));
}

/** An error for each file that cannot be parsed, and may be why a workload is not seen. */
export function filesHidingWorkload(
  snapshot: Snapshot,
  cluster: Cluster,
  workload: string,
): Finding[] {
  const names = compact([parseObjectRef(workload)?.name]);
  return hiding(
    unreadableAmong(snapshot, suspectsOf(cluster), names),
    workload,
  );
}

/** The same for a cluster, among the files in a folder of its name. */
export function filesHidingCluster(
  snapshot: Snapshot,
  name: string,
): Finding[] {
  const paths = snapshot
    .paths()
    .filter(path => /\.ya?ml$/.test(path) && path.split('/').includes(name));
  return hiding(unreadableAmong(snapshot, paths, []), name);
}

/** The same for an app, among the files that hold one of its names. */
export function filesHidingApp(
  snapshot: Snapshot,
  cluster: Cluster,
  names: string[],
): Finding[] {
  const files = unreadableAmong(snapshot, suspectsOf(cluster), names);
  return hiding(
    files.filter(({ named }) => named),
    names[0],
  );
}

/** Something that a request is about. */
interface Sought {
  label: string;
  /** What a file that holds it would say. */
  names: string[];
  /** The unit that applies it, where the model has it. */
  unit?: Unit;
  /** The request adds it if it is not there. */
  added?: boolean;
}

function soughtBy(draft: ClusterDraft, request: OperatorsRequest): Sought[] {
  const { operators } = draft.inventory;
  const workload = (label: string): Sought => ({
    label,
    names: compact([parseObjectRef(label)?.name]),
    unit: findWorkload(draft, label)?.primary.unit,
  });
  const operator = (label: string, added: boolean): Sought => {
    const { helm, olm } = draft.recipes.named(label)?.methods ?? {};
    const names = compact([label, helm?.chart, olm?.package]);
    const unit = operators.find(({ name }) => name === label)?.unit;
    return { label, names, unit, added };
  };
  if ('operator' in request) {
    return [operator(request.operator, request.verb === 'install')];
  }
  if ('workload' in request) {
    return [workload(request.workload)];
  }
  const { parent, preset, name, manifests = [] } = request;
  return compact([
    parent && workload(parent),
    preset && operator(preset.split('/')[0], true),
    ...compact([name, ...manifests.map(({ metadata }) => metadata?.name)]).map(
      label => ({ label, names: [label], added: true }),
    ),
  ]);
}

function isBuiltBy({ cluster }: ClusterDraft, unit: Unit, path: string) {
  const folders = cluster.kustomizations
    .filter(file => file.unit === unit)
    .map(file => parentOf(file.path));
  return folders.length > 0
    ? folders.includes(parentOf(path))
    : unit.directory !== undefined && pathBelow(unit.directory, path);
}

function findingsFor(draft: ClusterDraft, sought: Sought): Finding[] {
  const { label, names, unit, added } = sought;
  const { cluster, repository } = draft;
  const files = unreadableAmong(
    repository.snapshot,
    suspectsOf(cluster),
    names,
  );
  if (unit) {
    return files
      .filter(({ path }) => isBuiltBy(draft, unit, path))
      .map(file => ({
        ...findingOf(file, `It is built together with \`${label}\`.`),
        severity: file.named && !added ? 'error' : 'warning',
      }));
  }
  return added && !files.some(file => file.named)
    ? files.slice(0, 5).map(file => ({
        ...findingOf(file, 'What it deploys is not seen.'),
        severity: 'warning',
      }))
    : hiding(files, label);
}

/** What cannot be parsed is not absent: refuses a request whose subject such a file may hold. */
export function requireReadable(
  draft: ClusterDraft,
  request: OperatorsRequest,
): void {
  if (suspectsOf(draft.cluster).length === 0) {
    return;
  }
  const findings = soughtBy(draft, request).flatMap(sought =>
    findingsFor(draft, sought),
  );
  if (findings.some(isError)) {
    throw new Refusal(...findings.filter(isError));
  }
  draft.report(...findings);
}

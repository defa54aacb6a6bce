import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, difference, partition } from 'lodash';
import { error, located, warning } from '../base/findings';
import { checkVolumes } from '../checks/checkVolumes';
import { checkUpgradePaths } from '../checks/checkUpgradePaths';
import {
  ClusterDiff,
  diffBetween,
  objectChangesOf,
} from '../checks/ClusterDiff';
import { nameOf, pathBelow } from '../repository/paths';
import { Cluster } from '../repository/types';
import { onOtherBranch } from './auditRepository';
import { checkOperators } from './checkOperators';
import { checkPruning } from './checkPruning';
import { checkVersions } from './checkVersions';
import { fromNothing } from './fromNothing';
import { checkEntryPoint, underNewNames } from './movedClusters';
import { withoutOld } from './oldFaults';
import { placedAndSorted } from './places';
import {
  asWarning,
  Check,
  checkBroken,
  runCheck,
  STANDING_CHECKS,
} from './standingChecks';
import { ChangeInput, Judgement } from './types';
import { unappliedFiles } from './unappliedFiles';
import { isOutOfSight } from './unrenderedCharts';

const reads = ({ reached, units }: Cluster, path: string) =>
  reached.has(path) ||
  nameOf(path) === '.sourceignore' ||
  units.some(({ chart }) => chart !== undefined && pathBelow(chart, path));

function diffOf(
  input: ChangeInput,
  name: string,
  paths: string[],
): ClusterDiff | undefined {
  const { before, after } = input;
  if (!before.clusterNames.includes(name)) {
    return fromNothing({ ...input, repository: after }, name);
  }
  // Only the earlier model can tell who read a deleted file. Other changes are spared its cost.
  const isRead = paths.some(path => reads(after.cluster(name)!, path));
  const mayHaveRead = () =>
    paths.some(path => !after.snapshot.has(path)) &&
    before.cluster(name) !== after.cluster(name);
  return isRead || mayHaveRead()
    ? diffBetween(
        { ...input, clusters: [name], pendingSecrets: new Set() },
        before.cluster(name)!,
        after.cluster(name)!,
      )
    : undefined;
}

/** A check's findings, without the faults that were there before. A new cluster inherits those of all. */
function newFaults(
  input: ChangeInput,
  diff: ClusterDiff,
  check: Check,
): Finding[] {
  const { before, after } = input;
  const { name } = diff.after;
  const found = runCheck(check, diff);
  if (found.length === 0) {
    return [];
  }
  const old = (
    before.clusterNames.includes(name) ? [name] : before.clusterNames
  ).flatMap(cluster => {
    const whole = fromNothing({ ...input, repository: before }, cluster);
    const touched =
      cluster === name
        ? compact(diff.changed.map(({ ref }) => diff.before.find(ref)))
        : whole.changed;
    return runCheck(check, { ...whole, changed: touched, added: touched });
  });
  return withoutOld(found, old, after.snapshot);
}

function judgeCluster(input: ChangeInput, diff: ClusterDiff) {
  const { name } = diff.after;
  // An engine applies nothing of a build that fails, so what seems to be gone from it is not.
  const broken = newFaults(input, diff, checkBroken);
  const builds = broken.length === 0;
  const removed = diff.removed.filter(
    ({ unit }) => builds && !isOutOfSight(diff, unit),
  );
  const seen = { ...diff, removed };
  const ofChanges = [
    checkEntryPoint,
    checkUpgradePaths,
    checkVersions,
    checkVolumes,
    ...(builds ? [checkPruning, checkOperators] : []),
  ];
  const findings = [
    ...broken,
    ...difference(STANDING_CHECKS, [checkBroken]).flatMap(check =>
      newFaults(input, seen, check),
    ),
    ...ofChanges.flatMap(check => runCheck(check, diff)),
  ];
  return {
    name,
    findings: located(findings, { cluster: name }),
    changes: objectChangesOf(seen),
  };
}

/** A cluster whose entry point is no longer found was removed, moved or broken. */
function lostCluster(
  { before, after }: ChangeInput,
  cluster: string,
  paths: string[],
): Finding[] {
  const { reached, entryPoint } = before.cluster(cluster)!;
  const unreadable = paths.flatMap(path => {
    const problem = reached.has(path) && after.snapshot.yaml(path)?.problem;
    return problem
      ? error(
          'file-unreadable',
          `\`${path}\` is not valid YAML, so the build that reads it fails: ${problem.message}`,
          'Repair the file.',
          { cluster, path, line: problem.line },
        )
      : [];
  });
  return unreadable.length > 0
    ? unreadable
    : [
        warning(
          'cluster-not-found',
          `The entry point of \`${cluster}\` is no longer found, so what the change does there was not judged.`,
          'If the cluster still runs, keep its entry point where its engine looks for it.',
          {
            cluster,
            path: paths.find(path => reached.has(path)) ?? entryPoint,
          },
        ),
      ];
}

/** The files that nothing applies, where the change wrote them. One that only moved is an old fault. */
function newlyUnapplied(
  { before, after }: ChangeInput,
  paths: string[],
): Finding[] {
  const added = paths.filter(path => !before.snapshot.has(path));
  const found = unappliedFiles(after, added);
  if (found.length === 0) {
    return [];
  }
  const idle = paths.filter(
    path =>
      !after.snapshot.has(path) &&
      before.clusterNames.every(name => !reads(before.cluster(name)!, path)),
  );
  return found.filter(({ place: { path } }) =>
    idle.every(
      old =>
        nameOf(old) !== nameOf(path!) &&
        before.snapshot.read(old) !== after.snapshot.read(path!),
    ),
  );
}

/**
 * What a change would break, and what it does to each cluster that it reaches.
 * Faults that were there before are left out.
 */
export function judgeChange(change: ChangeInput): Judgement {
  const input = { ...change, before: underNewNames(change) };
  const { before, after } = input;
  const paths = after.snapshot.changedSince(before.snapshot);
  if (paths.length === 0) {
    return { findings: [], clusters: [] };
  }
  const [passedOver, diffs] = partition(
    after.clusterNames.flatMap(name => diffOf(input, name, paths) ?? []),
    diff => onOtherBranch(after, diff.after.name),
  );
  const judged = diffs.map(diff => judgeCluster(input, diff));
  const findings = [
    ...after.findings
      .filter(({ code }) => code === 'no-clusters')
      .map(asWarning),
    ...difference(before.clusterNames, after.clusterNames).flatMap(name =>
      lostCluster(input, name, paths),
    ),
    ...passedOver.map(diff => onOtherBranch(after, diff.after.name)!),
    ...newlyUnapplied(input, paths),
    ...judged.flatMap(each => each.findings),
  ];
  return {
    findings: placedAndSorted(after, findings),
    clusters: judged
      .map(({ name, changes }) => ({ name, changes }))
      .filter(({ changes }) => changes.length > 0),
  };
}

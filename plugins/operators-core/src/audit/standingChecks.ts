import {
  Finding,
  FindingCode,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, uniq } from 'lodash';
import { isError } from '../base/findings';
import { checkBuilds } from '../checks/checkBuilds';
import { checkCrds, opaqueUnits } from '../checks/checkCrds';
import { checkDependencies } from '../checks/checkDependencies';
import { checkNamespaces } from '../checks/checkNamespaces';
import { checkOwnership } from '../checks/checkOwnership';
import { checkPatches } from '../checks/checkPatches';
import { checkProjects } from '../checks/checkProjects';
import { checkRules } from '../checks/checkRules';
import { checkSchemas } from '../checks/checkSchemas';
import { checkSecrets } from '../checks/checkSecrets';
import { checkSources } from '../checks/checkSources';
import { checkStorage } from '../checks/checkStorage';
import { ClusterDiff } from '../checks/ClusterDiff';
import { malformedManifests } from '../plan/malformedManifests';
import { mayInherit } from '../repository/argocd/projectRules';
import { Cluster } from '../repository/types';
import { checkOrder } from './checkOrder';
import { checkProtection } from './checkProtection';

export type Check = (diff: ClusterDiff) => Finding[];

const BROKEN_BUILD: FindingCode[] = [
  'build-fails',
  'file-unreadable',
  'path-missing',
];

export const breaksBuild = ({ code }: Finding): boolean =>
  BROKEN_BUILD.includes(code);

export const asWarning = (finding: Finding): Finding =>
  isError(finding) ? { ...finding, severity: 'warning' } : finding;

/** Whether the cluster gets objects that its model lacks. */
const isPartlySeen = (cluster: Cluster): boolean =>
  cluster.units.some(unit => unit.external) ||
  cluster.kustomizations.some(({ remotes }) => remotes.length > 0) ||
  cluster.findings.some(
    finding => finding.code === 'not-followed' || breaksBuild(finding),
  );

const isRead = ({ input, after }: ClusterDiff): boolean =>
  input.facts.kubernetesVersion(after.name).proven;

const warningsFrom =
  (check: Check): Check =>
  diff =>
    check(diff).map(asWarning);

/** That Git lacks an object proves nothing where part of the cluster is not seen. */
const unlessPartlySeen =
  (check: Check): Check =>
  diff =>
    check(diff).map(finding =>
      finding.code !== 'dependency-cycle' && isPartlySeen(diff.after)
        ? asWarning(finding)
        : finding,
    );

/** Only a cluster that answers can prove these, and a chart or a bundle may yet bring what it lacks. */
const whereProven =
  (code: FindingCode, check: Check): Check =>
  diff =>
    (isRead(diff) ? check(diff) : [])
      .filter(finding => finding.code === code && isError(finding))
      .map(finding =>
        opaqueUnits(diff.after).length > 0 && diff.before.units.length === 0
          ? asWarning(finding)
          : finding,
      );

const withoutNotes =
  (check: Check): Check =>
  diff =>
    check(diff).filter(({ severity }) => severity !== 'note');

const checkOwnProjects: Check = diff => {
  const found = checkProjects(diff);
  return found.length > 0 && mayInherit(diff.input.after.snapshot)
    ? found.map(asWarning)
    : found;
};

/** Two units that apply one object only compete for it, but kustomize refuses it twice in one build. */
const checkDuplicates: Check = diff => {
  const found = checkOwnership(diff);
  // The model does not run `transformers`, which may rename one copy and not the other.
  const transformed = new Set(
    diff.after.kustomizations
      .filter(({ content }) => content.transformers)
      .map(({ path }) => path),
  );
  const built = (found.length > 0 ? diff.after.objects : []).filter(
    ({ unit, via, declaredAt, generatedFrom, object, unsubstituted }) =>
      (unit.engine === 'flux' || via.length > 0) &&
      !generatedFrom &&
      declaredAt.chart === undefined &&
      !JSON.stringify(refOf(unsubstituted ?? object)).includes('${'),
  );
  const copies = groupBy(built, ({ ref }) => stringifyObjectRef(ref));
  return found.map(finding => {
    const builds = (copies[finding.place.object!] ?? []).map(({ unit, via }) =>
      [
        stringifyObjectRef(unit.ref),
        ...via.filter(path => transformed.has(path)),
      ].join(' '),
    );
    return uniq(builds).length < builds.length ? finding : asWarning(finding);
  });
};

export const checkBroken: Check = diff =>
  // What a patch misses may be in a file that is broken or missing.
  diff.after.findings.some(breaksBuild)
    ? checkBuilds(diff).filter(breaksBuild)
    : checkPatches(diff);

/**
 * The checks whose faults stay for as long as the manifests do. The planner
 * must be sure of its own work, and so refuses what is in doubt. People know
 * more of their cluster than Git shows, so here an error takes proof.
 */
export const STANDING_CHECKS: Check[] = [
  checkBroken,
  checkDuplicates,
  unlessPartlySeen(diff => checkDependencies(diff, { byHand: true })),
  unlessPartlySeen(checkSources),
  whereProven('crd-missing', checkCrds),
  whereProven('namespace-missing', checkNamespaces),
  warningsFrom(checkSecrets),
  withoutNotes(diff => checkSchemas(diff, { byHand: true })),
  withoutNotes(diff => checkRules(diff, { byHand: true })),
  checkOwnProjects,
  checkStorage,
  checkOrder,
  checkProtection,
];

/** A check that trips over a manifest of the wrong shape reports that manifest. */
export function runCheck(check: Check, diff: ClusterDiff): Finding[] {
  try {
    return check(diff);
  } catch (cause) {
    const malformed = [diff.after, diff.before].map(cluster =>
      malformedManifests(cluster, diff.input.recipes),
    );
    if (malformed.flat().length === 0) {
      throw cause;
    }
    return malformed[0];
  }
}

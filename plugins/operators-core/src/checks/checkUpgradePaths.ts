import {
  Finding,
  Place,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, once } from 'lodash';
import { error, located, warning } from '../base/findings';
import { KINDS } from '../base/kinds';
import { InstalledOperator } from '../methods/InstalledOperator';
import { METHODS } from '../methods/methods';
import { versionOfDeployment } from '../methods/operatorDeployment';
import { versionIn } from '../methods/versions';
import { compareVersions } from '../recipes/compareVersions';
import { firstStop, nextVersion, skippedMinor } from '../recipes/nextVersion';
import { json, RuleFailure, RuleScope } from '../recipes/rules/RuleScope';
import { UpgradeCondition } from '../recipes/rules/types';
import { Recipe } from '../recipes/types';
import { versionOf } from '../recipes/versionOf';
import { lineOf } from '../yaml/editYaml';
import { ClusterDiff } from './ClusterDiff';
import { installsOf, Neighbourhood, operatorVariable } from './Neighbourhood';

const BY_SEVERITY = { error, warning };

/** Where Git pins no version, the cluster tells which one the move starts from. */
function runningVersionOf(
  { input, after }: ClusterDiff,
  { version, namespace, deployments: [name] }: InstalledOperator,
): string | undefined {
  if (version || !name) {
    return version;
  }
  const live = input.facts.object(after.name, KINDS.deployment, {
    namespace,
    name,
  });
  return live.proven && live.value
    ? versionOfDeployment(live.value)
    : undefined;
}

export function placeOfVersion(
  { input }: ClusterDiff,
  { versionAt, declaredAt }: InstalledOperator,
): Place {
  const { path, document } = versionAt ?? declaredAt;
  const text = input.after.snapshot.read(path) ?? '';
  return { path, line: lineOf(text, document, versionAt?.pointer ?? '') };
}

export function checkSkips(
  recipe: Recipe,
  from: string,
  to: string,
): Finding[] {
  const stop = firstStop(recipe, from, to);
  const severity = stop
    ? 'error'
    : skippedMinor(recipe, from, to) && recipe.upgrades.skippedMinor;
  if (!severity) {
    return [];
  }
  const next = nextVersion(recipe, from, to)!;
  const step =
    next === stop || versionOf(recipe, next)
      ? next
      : `the last patch of ${next.replace(/\.0$/, '')}`;
  const reason = stop
    ? `must stop at ${stop}`
    : 'is made to move one minor version at a time';
  return [
    BY_SEVERITY[severity](
      'upgrade-step-needed',
      `${recipe.title} would go from ${from} straight to ${to}, but it ${reason}.`,
      `Move to ${step} first, and go on once that is healthy.`,
    ),
  ];
}

function applies(
  { across, direction }: UpgradeCondition,
  from?: string,
  to?: string,
): boolean {
  if (!from || !to) {
    return !across && direction === 'both';
  }
  const directions = { up: 1, down: -1, both: compareVersions(to, from) };
  const isBelow = (version: string) => compareVersions(version, across!) < 0;
  return (
    directions[direction] === compareVersions(to, from) &&
    (!across || isBelow(from) !== isBelow(to))
  );
}

function checkCondition(
  scope: RuleScope,
  { refuse, severity, message, remedy }: UpgradeCondition,
): Finding[] {
  try {
    return scope.value(refuse) === true
      ? [
          BY_SEVERITY[severity](
            'upgrade-step-needed',
            scope.fill(message),
            scope.fill(remedy),
          ),
        ]
      : [];
  } catch (cause) {
    if (!(cause instanceof RuleFailure)) {
      throw cause;
    }
    return [
      warning(
        'upgrade-unchecked',
        `A condition of this move could not be checked: ${cause.message}.`,
        "Read the release's upgrade notes before you merge.",
      ),
    ];
  }
}

function checkMove(
  diff: ClusterDiff,
  recipe: Recipe,
  old: InstalledOperator,
  install: InstalledOperator,
): Finding[] {
  const view = { cluster: diff.before, facts: diff.input.facts };
  if (METHODS[old.method].neverInstalled?.(view, old)) {
    return [];
  }
  const from = versionIn(runningVersionOf(diff, old));
  const to =
    old.version === install.version ? from : versionIn(install.version);
  const scope = new RuleScope({
    oldOperator: json(() =>
      operatorVariable(recipe, { ...old, version: from }),
    ),
    operator: json(() => operatorVariable(recipe, { ...install, version: to })),
    objects: once(() => new Neighbourhood(diff, recipe).byKind('after')),
  });
  const findings = [
    ...(from && to ? checkSkips(recipe, from, to) : []),
    ...recipe.upgrades.conditions
      .filter(condition => applies(condition, from, to))
      .flatMap(condition => checkCondition(scope, condition)),
  ];
  return located(findings, {
    field: from === to ? 'values' : 'version',
    ...placeOfVersion(diff, install),
  });
}

/** An operator whose version or values change keeps to the upgrade path of its recipe. */
export function checkUpgradePaths(diff: ClusterDiff): Finding[] {
  return diff.input.recipes.all.flatMap(recipe =>
    installsOf(diff, 'after', recipe).flatMap((install, _, all) => {
      const earlier = installsOf(diff, 'before', recipe);
      // An only install that moves to another namespace keeps its CRDs and workloads.
      const isOnly = earlier.length === 1 && all.length === 1;
      const old = earlier.find(
        ({ namespace }) => isOnly || namespace === install.namespace,
      );
      return old &&
        (old.version !== install.version ||
          !isEqual(old.values, install.values))
        ? checkMove(diff, recipe, old, install)
        : [];
    }),
  );
}

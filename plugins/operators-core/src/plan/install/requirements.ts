import { difference, differenceBy } from 'lodash';
import { error, note, Refusal, warning } from '../../base/findings';
import { inventoryOf } from '../../inventory/inventoryOf';
import { titleOf } from '../../methods/describeInstall';
import { versionIn } from '../../methods/versions';
import { compareVersions } from '../../recipes/compareVersions';
import { Recipe } from '../../recipes/types';
import { versionOf } from '../../recipes/versionOf';
import { Repository } from '../../repository/types';
import { affectedClusters } from '../otherClusters';
import { PlanDraft } from '../PlanDraft';
import { RunningOperator, Target } from '../Target';

export function requireAllowed(
  { name: cluster, cluster: { settings } }: Target,
  operator: string,
  field: string,
): void {
  const allowed = settings.limits?.operators;
  if (allowed && !allowed.includes(operator)) {
    throw new Refusal(
      error(
        'operator-not-allowed',
        `\`${operator}\` is not among the operators allowed on \`${cluster}\`.`,
        `Choose one of ${allowed.join(', ')}, or ask the platform team to add it to \`limits.operators\`.`,
        { field },
      ),
    );
  }
}

/** A cluster's `limits.operators` also holds for what reaches it through a folder that it shares. */
export function requireAllowedOnOthers(
  { repository: after, input: { recipes } }: PlanDraft,
  before: Repository,
  asked: string[],
): void {
  for (const cluster of difference(affectedClusters(before, after), asked)) {
    const allowed = after.cluster(cluster)?.settings.limits?.operators;
    if (!allowed) {
      continue;
    }
    const refused = differenceBy(
      inventoryOf(after, cluster, recipes).operators,
      inventoryOf(before, cluster, recipes).operators,
      'name',
    ).find(({ name }) => !allowed.includes(name));
    if (refused) {
      throw new Refusal(
        error(
          'operator-not-allowed',
          `\`${refused.name}\` is not among the operators allowed on \`${cluster}\`, which would get it through a shared folder.`,
          'Ask the platform team to add it to `limits.operators`, or to set `layout` to `foothold`, which gives each cluster its own folder.',
          { field: 'clusters', path: refused.declaredAt?.path },
        ),
      );
    }
  }
}

export function requireKubernetes(
  target: Target,
  recipe: Recipe | undefined,
  version: string | undefined,
): void {
  const least =
    recipe &&
    (versionOf(recipe, version)?.kubernetes ?? recipe.requires.kubernetes);
  if (!least) {
    return;
  }
  const needs = `${recipe.title} needs Kubernetes ${least}`;
  const running = target.facts.kubernetesVersion(target.name);
  if (!running.proven) {
    target.report(
      note(
        'prerequisite-unproven',
        `${needs}, and the cluster's version is not proven (${running.reason}).`,
        'Check it with `kubectl version`.',
      ),
    );
    // A vendor's suffix, as in `1.28.0-gke.1`, does not make a release earlier.
  } else if (
    compareVersions(versionIn(running.value) ?? running.value, least) < 0
  ) {
    throw new Refusal(
      error(
        'prerequisite-too-old',
        `${needs}, but \`${target.name}\` runs ${running.value}.`,
        'Upgrade the cluster, or choose an earlier version of the operator.',
        { field: 'version' },
      ),
    );
  }
}

export function warnOfUnknownVersion(
  target: Target,
  recipe: Recipe | undefined,
  version: string | undefined,
): void {
  if (recipe && version && !versionOf(recipe, version)) {
    target.report(
      warning(
        'upgrade-unchecked',
        `No recipe describes ${recipe.title} ${version}, so what it needs and what it runs were not checked.`,
        "Read the release's notes before you merge.",
        { field: 'version' },
      ),
    );
  }
}

export function requireVersion(
  target: Target,
  dependant: string,
  prerequisite: RunningOperator,
  least: string | undefined,
): void {
  if (!least) {
    return;
  }
  const needs = `${dependant} needs ${titleOf(prerequisite)} ${least}`;
  if (!prerequisite.version) {
    target.report(
      note(
        'prerequisite-unproven',
        `${needs}, and neither Git nor the cluster tells which version is installed.`,
        'Check it before you merge.',
      ),
    );
  } else if (compareVersions(prerequisite.version, least) < 0) {
    throw new Refusal(
      error(
        'prerequisite-too-old',
        `${needs}, but \`${target.name}\` has ${prerequisite.version}.`,
        `Upgrade ${titleOf(prerequisite)} first.`,
      ),
    );
  }
}

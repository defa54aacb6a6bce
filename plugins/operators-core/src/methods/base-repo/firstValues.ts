import { JsonObject } from '@backstage/types';
import { error, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { Cluster } from '../../repository/types';
import { titleOf } from '../describeInstall';
import { InstalledOperator } from '../InstalledOperator';
import { Stage } from '../stage';
import { baseOf } from './baseRelease';
import { overridesStage } from './install';

/** The stage for the Secret from which the base reads a cluster's values. It refuses where Git has one under a name that the base ignores. */
export function firstValues(
  cluster: Cluster,
  operator: InstalledOperator,
  values: JsonObject,
): Stage {
  const { recipe, namespace } = operator;
  const wanted = baseOf(recipe!).overrideSecret;
  const misnamed = cluster.objects.find(
    ({ ref, declaredAt }) =>
      sameKind(ref, KINDS.secret) &&
      ref.namespace === namespace &&
      ref.name.includes('-values-override') &&
      declaredAt.path.includes(baseOf(recipe!).service),
  );
  if (misnamed) {
    throw new Refusal(
      error(
        'operator-values-locked',
        `The overrides of ${titleOf(operator)} are in the Secret \`${misnamed.ref.name}\`, which the base ignores.`,
        `Rename it to \`${wanted}\`, with \`disableNameSuffixHash: true\`.`,
        { path: misnamed.declaredAt.path },
      ),
    );
  }
  return overridesStage(recipe!, namespace, values);
}

import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { compareVersions } from '../../recipes/compareVersions';
import { Recipe } from '../../recipes/types';
import { Fields, setAt } from '../../yaml/pointer';
import { InstalledOperator } from '../InstalledOperator';
import { annotationOf } from '../recognition';
import { ClusterView } from '../types';
import { pinnedVersion, withoutV } from '../versions';

/**
 * The last version that a ClusterExtension's `catalog` can find, where its recipe
 * says. That holds only for the recipe's own package, in the public catalog.
 */
function lastVersionIn(
  { packageName, selector }: Fields,
  recipe?: Recipe,
): string | undefined {
  const olm = recipe?.methods.olm;
  return !selector && packageName === olm?.package
    ? olm?.lastVersion
    : undefined;
}

/** The version to pin. With one that its catalog lacks, a ClusterExtension never installs. */
export function catalogVersion(
  asked: string | undefined,
  catalog: Fields,
  recipe?: Recipe,
): string {
  const last = lastVersionIn(catalog, recipe);
  const version = withoutV(pinnedVersion(asked ?? last, recipe));
  if (last && compareVersions(version, last) > 0) {
    throw new Refusal(
      error(
        'version-unavailable',
        `OperatorHub's \`${catalog.packageName}\` ends at ${last}, so ${version} would never install.`,
        `Choose ${last} or another method, or have the ClusterExtension select a catalog that has it.`,
        { field: 'version' },
      ),
    );
  }
  return version;
}

export function neverInstalled(
  { cluster, facts }: ClusterView,
  { installer }: InstalledOperator,
): boolean {
  const live = facts.object(cluster.name, KINDS.clusterExtension, {
    name: installer!.name,
  });
  return live.proven && live.value !== undefined && !live.value.status?.install;
}

/** Moves a ClusterExtension of ours from a version that its catalog lacks to the last that it has. */
export function pinToCatalog(view: ClusterView, operator: InstalledOperator) {
  const { installer, recipe, version } = operator;
  const object = view.cluster.find(installer!)?.object;
  if (!object || !annotationOf(object, ANNOTATIONS.operator)) {
    return undefined;
  }
  const last = lastVersionIn(object.spec.source.catalog, recipe);
  const wasDefault = recipe?.versions.some(each => each.version === version);
  if (!last || !wasDefault || compareVersions(version!, last) <= 0) {
    return undefined;
  }
  // Some other catalog may have had it, and then this would be a downgrade.
  return neverInstalled(view, operator)
    ? {
        after: setAt(object, '/spec/source/catalog/version', last),
        does: `pins ${recipe!.title} to ${last}, which OperatorHub has`,
      }
    : undefined;
}

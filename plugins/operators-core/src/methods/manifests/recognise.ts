import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, uniqBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { Recipe } from '../../recipes/types';
import { stringsIn } from '../../repository/fields';
import { parentOf } from '../../repository/paths';
import { DeployedObject } from '../../repository/types';
import { InstalledOperator, Origin } from '../InstalledOperator';
import { runsOperator, versionOfDeployment } from '../operatorDeployment';
import { identify, Recogniser } from '../recognition';
import { versionIn } from '../versions';

/** The `owner/repository` of a URL, which every spelling of a release's URL shares. */
function projectOf(url: string): string | undefined {
  return url
    .replace(/^[\w+]+:\/\//, '')
    .match(/^[^/:]+[/:]([^/]+\/[^/?]+?)(?:\.git)?(?:[/?]|$)/)?.[1]
    .toLowerCase();
}

export function bundleOrigin(url: string): Origin | undefined {
  const name = projectOf(url)?.split('/')[1];
  return name ? { type: 'bundle', name, url } : undefined;
}

/** The version in a URL, whose host may have numbers of its own. */
export const versionInPath = (url: string) =>
  versionIn(url.replace(/^\w+:\/\/[^/]*/, ''));

export const namesCrds = (url: string) => /crds?\b/i.test(url);

export function isPublishedBy(url: string, recipe: Recipe): boolean {
  const pinned = recipe.methods.manifests?.url;
  // A download site may have the version where a Git host has the project.
  if (pinned?.replaceAll('{version}', versionInPath(url) ?? '') === url) {
    return true;
  }
  // People also install a project's CRDs alone, which runs no operator.
  const onlyCrds = namesCrds(url) && !namesCrds(pinned ?? '');
  return (
    pinned !== undefined &&
    !onlyCrds &&
    projectOf(url) !== undefined &&
    // A project keeps its name when it changes hands, as cert-manager did.
    (projectOf(url) === projectOf(pinned) ||
      [url, pinned].every(each => bundleOrigin(each)?.name === recipe.name))
  );
}

export const deploymentsOf = (recipe?: Recipe) =>
  recipe?.methods.manifests?.deployments ?? recipe?.deployments ?? [];

/** Bundle URLs and remote kustomizations. */
export const remoteManifests: Recogniser = ({ cluster, recipes }) =>
  cluster.kustomizations.flatMap(({ path, unit, content, remotes }) => {
    const annotations = {
      ...unit.object?.metadata.annotations,
      ...content.metadata?.annotations,
    };
    const found = remotes.flatMap<InstalledOperator>(url => {
      const identity = identify(
        recipes,
        recipe => isPublishedBy(url, recipe),
        annotations,
        namesCrds(url) ? undefined : bundleOrigin(url),
      );
      if (!identity) {
        return [];
      }
      const { recipe } = identity;
      const declaredAt = { path, document: 0 };
      const index = stringsIn(content.resources).indexOf(url);
      const { targetNamespace, destination } = unit.object?.spec ?? {};
      return {
        ...identity,
        method: 'manifests',
        version: versionInPath(url),
        versionAt:
          index < 0
            ? undefined
            : { ...declaredAt, pointer: `/resources/${index}` },
        namespace:
          targetNamespace ??
          content.namespace ??
          recipe?.methods.manifests?.namespace ??
          recipe?.namespace ??
          annotations[ANNOTATIONS.namespace] ??
          destination?.namespace ??
          'default',
        declaredAt,
        unit,
        deployments: deploymentsOf(recipe),
        valueLayers: [],
      };
    });
    // CRDs come first, so the last URL of an operator is its own.
    return uniqBy(found.toReversed(), operator => operator.name).reverse();
  });

/** Kubebuilder and the Operator SDK name an operator's Deployment like this. */
const CONTROLLER = /(-operator|-controller|-controller-manager)$/;

/** The engines' own bundles hold CRDs and controllers too. */
const ENGINE_CRD = /\.toolkit\.fluxcd\.io$|^applications\.argoproj\.io$/;

/** What the Deployment of a copied bundle tells of its install. */
const copiedInstall = ({ object, ref, unit, declaredAt }: DeployedObject) => ({
  method: 'manifests' as const,
  version: versionOfDeployment(object),
  namespace: ref.namespace ?? 'default',
  declaredAt,
  unit,
  deployments: [ref.name],
  valueLayers: [],
});

/** Bundles with no recipe that were copied into the repository: one controller, in a folder with CRDs. */
export const copiedControllers: Recogniser = ({ cluster, recipes }) => {
  const folders = groupBy(
    cluster.objects.filter(
      ({ ref }) =>
        sameKind(ref, KINDS.crd) ||
        (sameKind(ref, KINDS.deployment) && CONTROLLER.test(ref.name)),
    ),
    ({ declaredAt }) => parentOf(declaredAt.path),
  );
  const isCrd = ({ ref }: DeployedObject) => sameKind(ref, KINDS.crd);
  return Object.values(folders).flatMap(objects => {
    const crds = objects.filter(isCrd).map(({ ref }) => ref.name);
    const [controller, ...others] = objects.filter(each => !isCrd(each));
    const isTaken = (crd: string) =>
      ENGINE_CRD.test(crd) ||
      recipes.all.some(({ kinds }) =>
        kinds.some(({ plural, group }) => crd === `${plural}.${group}`),
      );
    if (!controller || others.length > 0 || !crds[0] || crds.some(isTaken)) {
      return [];
    }
    return {
      name: controller.ref.name.replace(/-controller-manager$/, ''),
      evidence: `its Deployment is in one folder with the CRD ${crds[0]}`,
      crds,
      ...copiedInstall(controller),
    };
  });
};

/** Bundles that were copied into the repository: a recipe's Deployment and one of its CRDs. */
export const copiedManifests: Recogniser = ({ cluster, recipes }) =>
  cluster.objects
    .filter(({ ref }) => sameKind(ref, KINDS.deployment))
    .flatMap(deployment => {
      const recipe = recipes.all.find(
        candidate =>
          runsOperator(deployment.object, candidate) &&
          candidate.kinds.some(({ plural, group }) =>
            cluster.find({ ...KINDS.crd, name: `${plural}.${group}` }),
          ),
      );
      if (!recipe) {
        return [];
      }
      return { name: recipe.name, recipe, ...copiedInstall(deployment) };
    });

import { compact } from 'lodash';
import { KINDS } from '../base/kinds';
import { InstalledOperator } from '../methods/InstalledOperator';
import { versionIn } from '../methods/versions';
import { Recipe } from '../recipes/types';
import { folderSourceOf } from '../repository/argocd/applications';
import { mappingsIn, stringsIn, textOf } from '../repository/fields';
import { Cluster } from '../repository/types';
import { getAt } from '../yaml/pointer';

/** Where Helm's convention has the tag of a chart's main image. */
const USUAL_TAG = '/image/tag';

/** Whether an image is named after an operator, as `jetstack/cert-manager-controller` and `strimzi/operator` are. */
function isImageOf({ name, deployments }: Recipe, image: string): boolean {
  const stem = (text: string) => text.replace(/[-/](operator|controller)$/, '');
  const repository = stem(image.replace(/[:@][^/]*$/, ''));
  return [name, deployments[0]].some(each =>
    `/${repository}`.endsWith(`/${stem(each)}`),
  );
}

/** The images that kustomize puts in place of an install's own, as `name:tag`. The last one wins. */
function replacedImages(
  cluster: Cluster,
  { installer, unit }: InstalledOperator,
): string[] {
  // The kustomizations that lead to a HelmRelease never see what its chart renders.
  const overlays = installer
    ? mappingsIn(cluster.find(installer)?.object.spec?.postRenderers).map(
        ({ kustomize }) => kustomize,
      )
    : [
        ...cluster.kustomizations
          .filter(file => file.unit === unit)
          .map(({ content }) => content)
          .reverse(),
        unit.object?.spec,
        folderSourceOf(unit.object)?.kustomize,
      ];
  return compact(overlays).flatMap(({ images }) => [
    ...mappingsIn(images).map(({ name, newTag }) => `${name}:${newTag}`),
    // Argo CD writes each as `old=new:tag`, or `name:tag`.
    ...stringsIn(images).map(image => image.replace(/=.*?(?=:[^/]*$)/, '')),
  ]);
}

/** The version that Git gives an operator's image, apart from its chart, URL or label. */
export function imageVersionOf(
  cluster: Cluster,
  recipe: Recipe,
  install: InstalledOperator,
): string | undefined {
  const { namespace, deployments, values } = install;
  const { helm, 'base-repo': base } = recipe.methods;
  const deployment = { ...KINDS.deployment, namespace, name: deployments[0] };
  const containers = mappingsIn(
    cluster.find(deployment)?.object.spec?.template?.spec?.containers,
  );
  const tagsOf = (images: string[]) =>
    images
      .filter(image => isImageOf(recipe, image))
      .map(image => image.split('/').at(-1));
  const tags = [
    ...tagsOf(containers.map(({ image }) => `${image}`)),
    textOf(getAt(values, (helm?.imageTag ?? base?.imageTag)?.at ?? USUAL_TAG)),
    ...tagsOf(replacedImages(cluster, install)),
  ];
  return tags.map(versionIn).findLast(Boolean);
}

import { mapKeys, memoize, merge } from 'lodash';
import { Gitea } from '../../gitea/startGitea';
import { Manifest, stringifyManifests } from '../../kubernetes/manifests';
import { Files } from '../../process/files';
import { baseServiceObjects } from '../../simulator/standIns/baseServiceObjects';
import { Recipe } from '../../simulator/standIns/recipes';
import { bundleAt } from './downloads';

const BASE = 'opencenter-cloud/openCenter-gitops-base';

interface Folder {
  /** `owner/name` on GitHub. */
  slug: string;
  tag: string;
  path: string;
  objects: () => Manifest[];
  /** The folder's other files. */
  files?: Files;
}

/**
 * Stands in for the repositories on GitHub that recipes name. The function that it
 * returns makes one on Gitea when first asked, and gives its URL there.
 */
export function standInRepositories(
  gitea: Gitea,
  recipes: Recipe[],
): (slug: string) => Promise<string | undefined> {
  const folders = recipes.flatMap(recipe => [
    ...baseFolders(recipes, recipe),
    ...bundleFolders(recipes, recipe),
  ]);
  return memoize(async (slug: string) => {
    const filesByTag: Record<string, Files> = {};
    for (const { tag, path, objects, files } of folders.filter(
      folder => folder.slug === slug,
    )) {
      merge(filesByTag, {
        [tag]: {
          [`${path}/kustomization.yaml`]: 'resources: [objects.yaml]\n',
          [`${path}/objects.yaml`]: stringifyManifests(objects()),
          ...mapKeys(files, (_, name) => `${path}/${name}`),
        },
      });
    }
    if (Object.keys(filesByTag).length === 0) return undefined;
    const repository = await gitea.createRepository(slug.replace('/', '-'));
    for (const [tag, files] of Object.entries(filesByTag)) {
      const target = await repository.commit({ ...files, VERSION: tag });
      await repository.api('POST', '/tags', { tag_name: tag, target });
    }
    return repository.url;
  });
}

function baseFolders(recipes: Recipe[], recipe: Recipe): Folder[] {
  const { service, releases = [] } = recipe.methods['base-repo'] ?? {};
  const path = `applications/base/services/${service}`;
  return releases.map(({ tag, version }) => {
    const { chart = version } =
      recipe.versions.find(each => each.version === version) ?? {};
    return {
      slug: BASE,
      tag,
      path,
      objects: () => baseServiceObjects(recipes, path, tag),
      files: { [`helm-values/values-${chart}.yaml`]: 'standInForBase: true\n' },
    };
  });
}

function bundleFolders(recipes: Recipe[], recipe: Recipe): Folder[] {
  if (!recipe.methods.manifests) return [];
  return recipe.versions.flatMap(({ version }) => {
    const { url, rest } = bundleAt(recipes, recipe, version);
    const [, slug, path, tag] =
      url.match(/^https:\/\/github\.com\/([^/]+\/[^/]+)\/(.+)\?ref=(.+)$/) ??
      [];
    return slug ? [{ slug, tag, path, objects: rest }] : [];
  });
}

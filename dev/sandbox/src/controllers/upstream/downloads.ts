import { createHash } from 'node:crypto';
import { once } from 'lodash';
import { isCrd } from '../../kubernetes/crds';
import { stringifyManifests } from '../../kubernetes/manifests';
import { bundleObjects } from '../../simulator/standIns/bundleObjects';
import { Recipe } from '../../simulator/standIns/recipes';
import { chartMetadata, packChart } from './packChart';

export interface Download {
  body: string | Buffer;
  type?: string;
}

/** What the recipes name on other people's servers, by URL. Each is made when first asked for. */
export class Downloads {
  private readonly byUrl = new Map<string, () => Promise<Download>>();

  constructor(recipes: Recipe[]) {
    for (const recipe of recipes) {
      const { helm, manifests } = recipe.methods;
      if (helm?.repository.startsWith('oci:')) this.addRegistry(recipe);
      else if (helm) this.addChartRepository(recipe);
      // With a `ref`, the URL names a folder in Git.
      if (manifests && !manifests.url.includes('?ref='))
        this.addBundles(recipes, recipe);
      if (manifests?.crds) this.addCrds(recipes, recipe);
    }
  }

  get hosts(): string[] {
    return [...new Set([...this.byUrl.keys()].map(url => new URL(url).host))];
  }

  get(url: string): Promise<Download> | undefined {
    return this.byUrl.get(url)?.();
  }

  private add(url: string, make: () => Download | Promise<Download>): void {
    this.byUrl.set(
      url,
      once(async () => make()),
    );
  }

  private addChartRepository(recipe: Recipe): void {
    const { repository, chart } = recipe.methods.helm!;
    const entries = recipe.versions.map(release => {
      const metadata = chartMetadata(recipe, release);
      const url = `${repository}/${chart}-${metadata.version}.tgz`;
      this.add(url, async () => ({ body: await packChart(recipe, release) }));
      return { ...metadata, urls: [url] };
    });
    this.add(`${repository}/index.yaml`, () => ({
      body: JSON.stringify({ apiVersion: 'v1', entries: { [chart]: entries } }),
    }));
  }

  /** The pulling half of the OCI distribution API. */
  private addRegistry(recipe: Recipe): void {
    const { repository, chart } = recipe.methods.helm!;
    const { host, pathname } = new URL(repository);
    const root = `https://${host}/v2${pathname}/${chart}`;
    const store = (folder: string, type: string, body: string | Buffer) => {
      const digest = digestOf(body);
      this.add(`${root}/${folder}/${digest}`, () => ({ body, type }));
      return { mediaType: type, digest, size: Buffer.byteLength(body) };
    };
    const tags = recipe.versions.map(release => {
      const metadata = chartMetadata(recipe, release);
      this.add(`${root}/manifests/${metadata.version}`, async () => {
        const type = 'application/vnd.oci.image.manifest.v1+json';
        const helm = 'application/vnd.cncf.helm';
        const config = JSON.stringify(metadata);
        const archive = await packChart(recipe, release);
        const body = JSON.stringify({
          schemaVersion: 2,
          mediaType: type,
          config: store('blobs', `${helm}.config.v1+json`, config),
          layers: [
            store('blobs', `${helm}.chart.content.v1.tar+gzip`, archive),
          ],
        });
        store('manifests', type, body);
        return { body, type };
      });
      return metadata.version;
    });
    this.add(`https://${host}/v2/`, () => ({ body: '{}' }));
    this.add(`${root}/tags/list`, () => ({ body: JSON.stringify({ tags }) }));
  }

  private addBundles(recipes: Recipe[], recipe: Recipe): void {
    for (const { version } of recipe.versions) {
      const { url, rest } = bundleAt(recipes, recipe, version);
      this.add(url, () => ({ body: stringifyManifests(rest()) }));
    }
  }

  private addCrds(recipes: Recipe[], recipe: Recipe): void {
    for (const { version } of recipe.versions) {
      const { url } = bundleAt(recipes, recipe, version);
      this.add(
        recipe.methods.manifests!.crds!.replaceAll('{version}', version),
        () => ({
          body: stringifyManifests(bundleObjects(recipes, url).filter(isCrd)),
        }),
      );
    }
  }
}

/** A release's bundle, less the CRDs where those are published apart. */
export function bundleAt(
  recipes: Recipe[],
  recipe: Recipe,
  version: string,
): { url: string; rest: () => ReturnType<typeof bundleObjects> } {
  const method = recipe.methods.manifests!;
  const url = method.url.replaceAll('{version}', version);
  return {
    url,
    rest: () =>
      bundleObjects(recipes, url).filter(each => !(method.crds && isCrd(each))),
  };
}

export function digestOf(body: string | Buffer): string {
  return `sha256:${createHash('sha256').update(body).digest('hex')}`;
}

import { JsonObject } from '@backstage/types';
import { escapeRegExp } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { mappingsIn, stringsIn } from '../../repository/fields';
import { IncludedKustomization } from '../../repository/types';
import { readYaml } from '../../yaml/readYaml';
import { inlinePatches } from '../stage';
import { Upgrade, Upgrader } from '../Upgrade';
import { pinnedVersion, withoutV } from '../versions';
import { deploymentPatch } from './install';

type Operation = JsonObject & { path: string };

function kustomizationOf({ draft, operator }: Upgrade): IncludedKustomization {
  return draft.cluster.kustomizations.find(
    ({ path }) => path === operator.declaredAt.path,
  )!;
}

function operationsIn(patch: unknown): Operation[] | undefined {
  const [operations] =
    typeof patch === 'string' ? readYaml(patch).documents : [];
  return Array.isArray(operations) ? operations : undefined;
}

/** Replaces the operations for each setting that is given, and keeps the others. */
function patchDeployment(
  upgrade: Upgrade,
  move: (text: string) => string,
): void {
  const { draft, operator, settings } = upgrade;
  const patches = mappingsIn(kustomizationOf(upgrade).content.patches);
  const index = patches.findIndex(
    ({ target, patch }) =>
      target?.kind === 'Deployment' &&
      (operator.deployments.length === 0 ||
        target.name === operator.deployments[0]) &&
      operationsIn(patch),
  );
  const existing = operationsIn(patches[index]?.patch) ?? [];
  const image = existing.find(({ path }) => path.endsWith('/image'))?.value;
  const moved =
    typeof image === 'string' && move(image) !== image
      ? move(image)
      : undefined;
  const wanted = deploymentPatch(
    { ...settings, image: settings.image ?? moved },
    operator.deployments[0] ?? patches[index]?.target.name,
    operator.recipe,
  );
  if (!wanted) {
    return;
  }
  const given = wanted.patch as Operation[];
  const order = [...existing, ...given].map(({ path }) => path);
  const operations = [
    ...existing.filter(
      ({ path }) => !given.some(operation => operation.path === path),
    ),
    ...given,
  ].sort((a, b) => order.indexOf(a.path) - order.indexOf(b.path));
  const [entry] = inlinePatches([{ target: wanted.target, patch: operations }]);
  const at = (pointer: string) => ({ ...operator.declaredAt, pointer });
  if (index < 0) {
    draft.setAtPlace(at('/patches'), [...patches, entry]);
  } else {
    draft.setAtPlace(at(`/patches/${index}/patch`), entry.patch);
  }
}

/** Some projects keep a release on a branch named after its minor version, as in `release-1.22`. */
function moveVersion(text: string, from: string, to: string): string {
  const minorOf = (version: string) => version.split('.', 2).join('.');
  const [whole, minor] = [from, minorOf(from)].map(escapeRegExp);
  return text.replace(
    new RegExp(`(?<!\\d\\.?)(?:(${whole})|${minor})(?!\\.?\\d)`, 'g'),
    (_, isWhole) => (isWhole ? to : minorOf(to)),
  );
}

/** Moves the project's URLs, and the image tags that pin the same version. */
function moveRemotes(upgrade: Upgrade, move: (text: string) => string): void {
  const { draft, operator } = upgrade;
  const { content, remotes } = kustomizationOf(upgrade);
  const at = (pointer: string) => ({ ...operator.declaredAt, pointer });
  const project = (url: string) =>
    url
      .replace(/^[\w+]+:\/\//, '')
      .split(/[/?]/)
      .slice(1, 3)
      .join('/');
  const own = operator.versionAt
    ? String(draft.valueAt(operator.versionAt))
    : remotes.find(url => move(url) !== url)!;
  // CRDs may have a URL of their own. Both engines apply them ahead of the rest.
  for (const field of ['resources', 'bases']) {
    stringsIn(content[field]).forEach((url, index) => {
      if (remotes.includes(url) && project(url) === project(own)) {
        draft.setAtPlace(at(`/${field}/${index}`), move(url));
      }
    });
  }
  mappingsIn(content.images).forEach(({ newTag }, index) => {
    if (withoutV(String(newTag)) === operator.version) {
      draft.setAtPlace(at(`/images/${index}/newTag`), move(newTag));
    }
  });
}

/** Moves the tag of the Flux source that holds the manifests. */
function moveSource({ draft, operator, settings }: Upgrade, version?: string) {
  const { versionAt, source, unit } = operator;
  const { commit, digest, name, semver } =
    draft.cluster.find(source!)!.object.spec.ref ?? {};
  const isPinnedByTag =
    operator.version && !(commit ?? digest ?? name ?? semver);
  const hasOthers = Object.keys(settings).some(key => key !== 'version');
  if (!version || !isPinnedByTag || hasOthers) {
    throw new Refusal(
      error(
        'upgrade-unsupported',
        `The operator's manifests come from the ${source!.kind} \`${source!.name}\`, and only a version that its \`tag\` alone pins can be changed.`,
        `Change that source, or the patches of the Kustomization \`${unit.ref.name}\`, by hand.`,
        { path: versionAt!.path },
      ),
    );
  }
  const tag = String(draft.valueAt(versionAt!));
  draft.setAtPlace(versionAt!, moveVersion(tag, operator.version!, version));
}

export const upgradeManifests: Upgrader = upgrade => {
  const { draft, operator, settings } = upgrade;
  const version = settings.version && withoutV(pinnedVersion(settings.version));
  if (operator.source) {
    moveSource(upgrade, version);
    return version;
  }
  const isRemote = draft.cluster.kustomizations.some(
    ({ path }) => path === operator.declaredAt.path,
  );
  if (!isRemote || (version && !operator.version)) {
    const why = isRemote
      ? 'come from a URL that names no version'
      : 'were copied into the repository';
    throw new Refusal(
      error(
        'upgrade-unsupported',
        `The operator's manifests ${why}.`,
        'Replace them by hand.',
        { path: operator.declaredAt.path },
      ),
    );
  }
  const move = (text: string) =>
    version ? moveVersion(text, operator.version!, version) : text;
  if (version && version !== operator.version) {
    moveRemotes(upgrade, move);
  }
  patchDeployment(upgrade, move);
  return version;
};

import { JsonObject } from '@backstage/types';
import {
  ANNOTATIONS,
  InstallOptions,
  OperatorSettings,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniq } from 'lodash';
import { error, note, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { ApiKind, apiVersionOf } from '../../base/objects';
import { Recipe } from '../../recipes/types';
import { describeInstall } from '../describeInstall';
import { required } from '../required';
import { crdsOfOthers } from '../sharedCrds';
import {
  Footprint,
  KEEP_CRDS_AND_NAMESPACES,
  Patch,
  USUAL_KINDS,
} from '../stage';
import { Installation } from '../types';
import { pinnedVersion } from '../versions';
import { bundleOrigin, versionInPath } from './recognise';

const POD = '/spec/template/spec';
const COMMIT = /\b[0-9a-f]{40}\b/;

/**
 * The patch that gives a Deployment the settings. It is a JSON patch because a
 * strategic merge would replace the arguments that the manifests set.
 */
export function deploymentPatch(
  settings: OperatorSettings,
  deployment: string | undefined,
  recipe?: Recipe,
): Patch | undefined {
  const container = `${POD}/containers/0`;
  const add = (path: string, value: JsonObject[string]) =>
    value !== undefined && { op: 'add', path, value };
  const operations = compact<JsonObject>([
    add(`${container}/image`, settings.image),
    add(`${container}/resources`, settings.resources),
    // A patch can append only to a list that is there.
    ...(recipe?.methods.manifests?.withoutArgs
      ? [add(`${container}/args`, settings.args)]
      : (settings.args ?? []).map(argument =>
          add(`${container}/args/-`, argument),
        )),
    add(
      `${POD}/imagePullSecrets`,
      settings.pullSecrets?.map(name => ({ name })),
    ),
  ]);
  if (operations.length === 0) {
    return undefined;
  }
  // Should a release reorder its containers, fail the build and patch no sidecar.
  const guard = recipe?.container && {
    op: 'test',
    path: `${container}/name`,
    value: recipe.container,
  };
  return {
    target: {
      group: KINDS.deployment.group,
      kind: KINDS.deployment.kind,
      name: required(deployment, 'deployments'),
    },
    patch: compact([guard || undefined, ...operations]),
  };
}

export function bundleFootprint(
  recipe?: Recipe,
  createsNamespace = recipe?.methods.manifests?.createsNamespace,
): Footprint {
  const { renders } = recipe?.methods.manifests ?? {};
  return {
    kinds: [
      ...USUAL_KINDS,
      ...(createsNamespace ? [KINDS.namespace] : []),
      ...(renders?.kinds ?? []),
    ],
    namespaces: renders?.namespaces ?? [],
  };
}

const urlsIn = ({ manifests }: InstallOptions): string[] =>
  uniq(compact([...(manifests?.urls ?? []), manifests?.url]));

function requirePinned(urls: string[], { manifests }: InstallOptions): void {
  const floating = urls.find(url => !versionInPath(url) && !COMMIT.test(url));
  if (floating) {
    const index = manifests?.urls?.indexOf(floating) ?? -1;
    throw new Refusal(
      error(
        'version-unavailable',
        `The URL \`${floating}\` names no version or commit, so what it serves can change with no pull request.`,
        "Use a release's URL, or add `?ref=v1.2.3` to a remote kustomization.",
        { field: index < 0 ? 'manifests.url' : `manifests.urls.${index}` },
      ),
    );
  }
}

/** Leaves an object out of a bundle, so that it has no second owner. Kustomize skips the patch if the bundle lacks it. */
export function leaveOut(api: ApiKind, name: string): Patch {
  const { kind } = api;
  const apiVersion = apiVersionOf(api);
  return {
    target: { kind, name },
    patch: { $patch: 'delete', apiVersion, kind, metadata: { name } },
  };
}

export const manifestsInstall: Installation = {
  takes: ['manifests', 'image', 'pullSecrets', 'resources', 'args'],
  offeredBy: recipe => recipe.methods.manifests !== undefined,
  sourceIn: options => urlsIn(options).length > 0,
  originIn: options => bundleOrigin(urlsIn(options).at(-1) ?? ''),
  render(install) {
    const { name, recipe, options } = install;
    const defaults = recipe?.methods.manifests;
    const given = urlsIn(options);
    const patterns =
      given.length > 0 ? given : [required(defaults?.url, 'manifests.url')];
    const version = patterns.some(pattern => pattern.includes('{version}'))
      ? pinnedVersion(options.version, recipe)
      : versionInPath(patterns.at(-1)!);
    const urls = patterns.map(pattern =>
      pattern.replaceAll('{version}', version ?? ''),
    );
    requirePinned(urls, options);
    const published = given.length > 0 ? undefined : defaults;
    const [crds, image] = [published?.crds, published?.image].map(text =>
      text?.replaceAll('{version}', version ?? ''),
    );
    const home = defaults?.namespace ?? recipe?.namespace;
    if (
      home &&
      options.namespace &&
      options.namespace !== home &&
      given.length === 0
    ) {
      throw new Refusal(
        error(
          'setting-unsupported',
          `These manifests install into \`${home}\`, and name it in more places than kustomize can change.`,
          'Leave the namespace out, or use another method.',
          { field: 'namespace' },
        ),
      );
    }
    const namespace = required(options.namespace ?? home, 'namespace');
    const [deployment] =
      options.deployments ?? defaults?.deployments ?? recipe?.deployments ?? [];
    // A URL from a request is never fetched, so only the requester can tell what it holds.
    const createsNamespace =
      options.manifests?.createsNamespace ??
      (defaults && defaults.createsNamespace === true);
    const mayHoldNamespace = createsNamespace === undefined;
    return {
      namespace,
      version,
      namespaceProvided: createsNamespace === true,
      findings: mayHoldNamespace
        ? [
            note(
              'bundle-namespace',
              `The namespace \`${namespace}\` is kept apart from the bundle. If the bundle holds that Namespace too, its copy is left out, with its labels.`,
              "To use the bundle's own, set `manifests.createsNamespace`.",
              { field: 'manifests.createsNamespace' },
            ),
          ]
        : [],
      stages: [
        {
          name,
          role: 'operator',
          service: name,
          description: describeInstall(install, version),
          namespace,
          content: {
            type: 'manifests',
            files: [],
            remotes: compact([crds, ...urls]),
            // Manifests that were written for `kubectl apply -n` leave it out.
            defaultNamespace: published?.createsNamespace
              ? undefined
              : namespace,
            patches: compact([
              mayHoldNamespace && leaveOut(KINDS.namespace, namespace),
              ...crdsOfOthers(install).map(crd => leaveOut(KINDS.crd, crd)),
              deploymentPatch(
                { ...options, image: options.image ?? image },
                deployment,
                recipe,
              ),
            ]),
          },
          after: [],
          annotations: recipe
            ? undefined
            : { [ANNOTATIONS.namespace]: namespace },
          footprint: bundleFootprint(recipe, createsNamespace),
          keep: KEEP_CRDS_AND_NAMESPACES,
        },
      ],
    };
  },
};

import { JsonObject } from '@backstage/types';
import { compact, isEmpty } from 'lodash';
import { posix } from 'node:path';
import { error, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { Recipe } from '../../recipes/types';
import { describeInstall } from '../describeInstall';
import { chartFootprint, chartOf } from '../helm/install';
import { mergeValues, valuesOf } from '../helm/values';
import { GitSource, KEEP_CRDS_AND_NAMESPACES, Patch, Stage } from '../stage';
import { Install, Installation, Packaging } from '../types';
import { chartVersionOf } from '../versions';
import { baseOf, baseRelease, requireBaseVersion } from './baseRelease';
import { enterpriseCredentials } from './enterpriseCredentials';

const EDITIONS = {
  community: {
    url: 'https://github.com/opencenter-cloud/openCenter-gitops-base',
    path: (service: string) => `./applications/base/services/${service}`,
  },
  enterprise: {
    url: 'https://github.com/opencenter-cloud/opencenter-gitops-enterprise',
    path: (service: string) =>
      `./applications/enterprise/services/${service}/overlays/install`,
  },
};

export const OVERRIDES_KEY = 'override.yaml';

/** Makes the base's HelmRelease upgrade its CRDs, which by default Flux never does. */
export const UPGRADE_CRDS: Patch = {
  target: { group: KINDS.helmRelease.group, kind: KINDS.helmRelease.kind },
  patch: {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: KINDS.helmRelease.kind,
    metadata: { name: 'any' },
    spec: {
      install: { crds: 'CreateReplace' },
      upgrade: { crds: 'CreateReplace' },
    },
  },
};

/** Whether a Kustomization's path is the recipe's service, in either edition. */
export function isBasePath(path: string, recipe: Recipe): boolean {
  const base = recipe.methods['base-repo'];
  return (
    base !== undefined &&
    Object.values(EDITIONS).some(
      edition => posix.relative(edition.path(base.service), path) === '',
    )
  );
}

export function overridesStage(
  recipe: Recipe,
  namespace: string,
  values: JsonObject,
): Stage {
  const { service: path, overrideSecret } = baseOf(recipe);
  const service = posix.basename(path);
  return {
    name: `${service}-override`,
    role: 'overrides',
    service,
    description: `Apply the cluster's values for ${recipe.title}`,
    namespace,
    content: {
      type: 'manifests',
      files: [],
      valuesSecret: {
        name: overrideSecret,
        key: OVERRIDES_KEY,
        file: 'helm-values/override-values.yaml',
        values,
      },
    },
    after: [],
  };
}

interface BaseInstall {
  recipe: Recipe;
  edition: keyof typeof EDITIONS;
  source: GitSource;
  path: string;
  values: JsonObject;
  version?: string;
  stage: Omit<Stage, 'content'> & { namespace: string };
}

type Rendered = Pick<Packaging, 'stages' | 'findings'>;

function asHelmRelease(
  install: Install,
  { recipe, edition, source, path, values, stage }: BaseInstall,
): Rendered {
  const credentials =
    edition === 'enterprise'
      ? enterpriseCredentials(install, { ...stage, url: source.url })
      : undefined;
  const operator: Stage = {
    ...stage,
    name: `${stage.service}-base`,
    content: {
      type: 'git',
      source: { ...source, secretName: credentials?.gitSecretName },
      path,
      patches: [UPGRADE_CRDS],
    },
    after: compact([credentials?.git?.name]),
  };
  // The base creates the namespace that the overrides go to.
  const overrides = !isEmpty(values) && {
    ...overridesStage(recipe, stage.namespace, values),
    after: [operator.name],
  };
  return {
    stages: compact([
      credentials?.git,
      credentials?.registries,
      operator,
      overrides,
    ]),
    findings: credentials?.findings ?? [],
  };
}

/** With no Flux to run the base's HelmRelease, install its chart with its values. */
function asChart(
  install: Install,
  { recipe, edition, source, path, values, version, stage }: BaseInstall,
): Rendered {
  if (edition === 'enterprise') {
    throw new Refusal(
      error(
        'method-unavailable',
        'The enterprise base is a Flux HelmRelease, which only Flux can run.',
        'Use the community edition, or the `helm` method with the enterprise chart repository.',
        { field: 'baseRepo.edition' },
      ),
    );
  }
  const chart = chartOf(
    install,
    chartVersionOf(requireBaseVersion(version), recipe),
  );
  const baseValues = {
    source,
    path: posix.join(path, `helm-values/values-${chart.version}.yaml`),
  };
  return {
    stages: [
      {
        ...stage,
        content: { ...chart, values, baseValues },
        footprint: chartFootprint(recipe, values, baseOf(recipe).renders),
      },
    ],
    findings: [],
  };
}

export const baseRepoInstall: Installation = {
  takes: ['baseRepo', 'values', 'resources', 'args', 'secrets'],
  offeredBy: recipe => recipe.methods['base-repo'] !== undefined,
  sourceIn: () => false,
  render(install) {
    const { recipe, options } = install;
    if (!recipe) {
      throw new Refusal(
        error(
          'method-unavailable',
          'The `base-repo` method needs a recipe, which names the Secret that the base reads.',
          'Add a recipe, or use another method.',
          { field: 'method' },
        ),
      );
    }
    const defaults = baseOf(recipe);
    const namespace = defaults.namespace ?? recipe.namespace;
    if (options.namespace && options.namespace !== namespace) {
      throw new Refusal(
        error(
          'setting-unsupported',
          `The base installs ${recipe.title} into \`${namespace}\`.`,
          'Leave the namespace out, or use the `helm` method.',
          { field: 'namespace' },
        ),
      );
    }
    const edition = options.baseRepo?.edition ?? 'community';
    const service = posix.basename(defaults.service);
    const { ref, version, findings } = baseRelease(recipe, options);
    const url = options.baseRepo?.url ?? EDITIONS[edition].url;
    const rendered = (install.helmReleases ? asHelmRelease : asChart)(install, {
      recipe,
      edition,
      version,
      source: { name: `opencenter-${service}-${edition}`, url, ref },
      path: EDITIONS[edition].path(defaults.service),
      values: mergeValues(defaults.values, valuesOf(options, recipe)),
      stage: {
        name: service,
        role: 'operator',
        service,
        description: describeInstall(install, version),
        namespace,
        after: [],
        keep: KEEP_CRDS_AND_NAMESPACES,
      },
    });
    return {
      namespace,
      version,
      namespaceProvided: install.helmReleases && !defaults.withoutNamespace,
      stages: rendered.stages,
      findings: [...findings, ...rendered.findings],
    };
  },
};

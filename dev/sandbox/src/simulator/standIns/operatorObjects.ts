import { Manifest } from '../../kubernetes/manifests';
import { crdOf } from './crdOf';
import { Recipe } from './recipes';

/** On an operator's Deployment: its recipe, and the namespaces it watches if not all. */
const RUNS_RECIPE = 'sandbox.operator-onboarding.io/recipe';
const WATCHES = 'sandbox.operator-onboarding.io/watches';
/** On a chart's Deployments: the release's values, as JSON in base64. */
export const VALUES = 'sandbox.operator-onboarding.io/values';

export interface Installation {
  recipe: Recipe;
  method: keyof Recipe['methods'];
  namespace: string;
  version: string;
  watches?: string[];
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
}

/** The recipe whose operator a Deployment runs. */
export function recipeRunBy({ metadata }: Manifest): string | undefined {
  return metadata.annotations?.[RUNS_RECIPE];
}

/** The namespaces that a Deployment's operator watches; undefined for all. */
export function watchedBy({ metadata }: Manifest): string[] | undefined {
  const watches = metadata.annotations?.[WATCHES];
  return watches ? watches.split(',') : undefined;
}

/** The Helm values that a Deployment's operator runs with. */
export function valuesOf({ metadata }: Manifest): Record<string, any> {
  const text = Buffer.from(metadata.annotations?.[VALUES] ?? '', 'base64');
  return JSON.parse(text.toString() || '{}');
}

/** What installing an operator leaves in a cluster: its CRDs and its Deployments. */
export function operatorObjects(installation: Installation): Manifest[] {
  const { recipe, method, version } = installation;
  const release = recipe.versions.find(each => each.version === version);
  const named = recipe.methods[method]?.deployments ?? recipe.deployments;
  // A recipe lists none where the name changes with the version.
  const names =
    named.length > 0 ? named : [`${recipe.deployments[0]}-v${version}`];
  return [
    ...(recipe.realCrds ?? recipe.kinds.map(kind => crdOf(kind, release))),
    ...names.map((name, index) => deployment(name, index === 0, installation)),
  ];
}

function deployment(
  name: string,
  isOperator: boolean,
  installation: Installation,
): Manifest {
  const { recipe, namespace, version, watches, labels } = installation;
  const selector = { 'app.kubernetes.io/name': name };
  const container = {
    name: recipe.container ?? recipe.name,
    image: `registry.example.com/${name}:${version}`,
    args: ['--simulated'],
  };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: {
      name,
      namespace,
      labels: { ...selector, 'app.kubernetes.io/version': version, ...labels },
      annotations: isOperator
        ? {
            ...installation.annotations,
            [RUNS_RECIPE]: recipe.name,
            ...(watches && { [WATCHES]: watches.join(',') }),
          }
        : {},
    },
    spec: {
      replicas: 1,
      selector: { matchLabels: selector },
      template: {
        metadata: { labels: selector },
        spec: { containers: [container] },
      },
    },
  };
}

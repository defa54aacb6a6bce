import { load } from 'js-yaml';
import { once } from 'lodash';
import { Manifest } from '../../kubernetes/manifests';
import { readFiles } from '../../process/files';
import { projectPath } from '../../process/paths';
import { HealthCheckExpr } from '../evaluateHealth';

export interface RecipeKind {
  group: string;
  version: string;
  kind: string;
  plural: string;
  scope?: 'Namespaced' | 'Cluster';
  statusless?: boolean;
  health?: Omit<HealthCheckExpr, 'apiVersion' | 'kind'>;
}

interface Method {
  namespace?: string;
  deployments?: string[];
}

/** The parts of a recipe file that say what an install leaves in a cluster. */
export interface Recipe {
  name: string;
  namespace: string;
  deployments: string[];
  container?: string;
  versions: {
    version: string;
    chart?: string;
    serves?: string[];
    stores?: string;
  }[];
  kinds: RecipeKind[];
  /** Not in the file: the real operator's own CRDs, where that operator runs. */
  realCrds?: Manifest[];
  methods: {
    helm?: Method & {
      repository: string;
      chart: string;
      watch?: { namespaces: string; all?: string };
    };
    'base-repo'?: Method & {
      service: string;
      overrideSecret: string;
      releases: { tag: string; version: string }[];
    };
    olm?: Method & {
      package: string;
      channel: string;
      installModes: string[];
      csv?: string;
    };
    manifests?: Method & {
      url: string;
      crds?: string;
      createsNamespace?: boolean;
    };
  };
}

/** The built-in recipes, read as plain YAML. */
export const readRecipes = once((): Recipe[] =>
  Object.entries(readFiles(projectPath('plugins/operators-node/recipes')))
    .filter(([name]) => name.endsWith('.yaml'))
    .map(
      ([, text]) =>
        ({ kinds: [], ...(load(text) as object) }) as unknown as Recipe,
    ),
);

/** For a chart or a package that no recipe describes: one Deployment, and no kinds. */
export function unknownRecipe(name: string): Recipe {
  return {
    name,
    namespace: name,
    deployments: [name],
    versions: [{ version: '1.0.0' }],
    kinds: [],
    methods: {},
  };
}

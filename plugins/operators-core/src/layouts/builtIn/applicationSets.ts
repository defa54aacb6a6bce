import { isObject, sortBy } from 'lodash';
import { minimatch } from 'minimatch';
import { note } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { sameKind, sameRef } from '../../base/objects';
import { Stage } from '../../methods/stage';
import { templateOf } from '../../repository/argocd/generateApplications';
import { mappingsIn } from '../../repository/fields';
import { joinPath, nameOf, parentOf } from '../../repository/paths';
import { Cluster, DeployedObject } from '../../repository/types';
import { GeneratedFields, parametersIn } from '../argocd/parameterFile';
import { belongsToApp, isOwnPath, OPERATOR_LAYERS } from '../folderNames';
import { DeliveryOptions, Layout } from '../types';

/** The folders of which one generator of an ApplicationSet makes Applications. */
interface Category {
  set: DeployedObject;
  /** The generator's pattern, such as `infra/controllers/*`. */
  glob: string;
  /** For a Git file generator: the file that each folder needs. */
  file?: { name: string; parameters: Map<string, keyof GeneratedFields> };
}

/** The patterns of Git directory generators, at any depth of nesting. */
function globsIn(value: any): string[] {
  if (Array.isArray(value?.directories)) {
    return value.directories
      .filter((entry: any) => !entry.exclude && typeof entry.path === 'string')
      .map((entry: any) => entry.path.replace(/^\.\/|\/$/g, ''));
  }
  return isObject(value) ? Object.values(value).flatMap(globsIn) : [];
}

/** Git file generators that look for one file in each folder, as argocd-autopilot's do. */
function fileCategories(set: DeployedObject): Category[] {
  const { generators, templatePatch } = set.object.spec ?? {};
  return mappingsIn(templatePatch ? [] : generators).flatMap(generator => {
    const parameters =
      generator.git && parametersIn(templateOf(set.object, generator));
    return mappingsIn(generator.git?.files).flatMap(({ path, exclude }) => {
      const [glob, name] = [parentOf, nameOf].map(part =>
        part(joinPath(`${path}`)),
      );
      return parameters && !exclude && !name.includes('*')
        ? { set, glob, file: { name, parameters } }
        : [];
    });
  });
}

function categoriesOf({ objects }: Cluster): Category[] {
  return objects
    .filter(({ ref }) => sameKind(ref, KINDS.applicationSet))
    .flatMap(set => [
      ...globsIn(set.object.spec?.generators).map(glob => ({ set, glob })),
      ...fileCategories(set),
    ]);
}

/** The ApplicationSet that would make an Application of a folder. */
export function generatorOf(
  cluster: Cluster,
  directory: string,
): Category | undefined {
  return categoriesOf(cluster).find(({ glob }) => minimatch(directory, glob));
}

const generates = ({ set }: Category, unit?: { generator?: DeployedObject }) =>
  Boolean(unit?.generator && sameRef(unit.generator.ref, set.ref));

/** Signs that a stage belongs in a category, the surest first. */
function signsFor(
  cluster: Cluster,
  stage: Stage,
  { after }: DeliveryOptions,
): ((category: Category) => boolean)[] {
  if (stage.role !== 'workload') {
    return OPERATOR_LAYERS.map(
      layer => (category: Category) => layer.test(category.glob),
    );
  }
  return [
    category =>
      cluster.objects.some(
        ({ ref, unit }) =>
          ref.namespace === stage.namespace && generates(category, unit),
      ),
    ({ glob }) => /\b(apps?|applications|workloads|tenants)\/\*/.test(glob),
    category =>
      after.some(
        ref =>
          ref.name !== 'namespaces' && generates(category, cluster.unit(ref)),
      ),
  ];
}

/** A stage's folder in a category. The pattern's last `*` stands for the name, and any before it for the namespace. */
function folderIn({ glob, set }: Category, stage: Stage, name: string): string {
  const { labels } = set.object.spec.template?.metadata ?? {};
  const isAutopilot =
    labels?.['app.kubernetes.io/managed-by'] === 'argocd-autopilot';
  return glob
    .replace('**', isAutopilot ? '*/overlays' : '*')
    .replace(/\*(?=[^*]*$)/, name)
    .replace(/\*/g, stage.namespace ?? stage.service);
}

/** A folder for each Application, which a Git generator finds. */
export const applicationSets: Layout = {
  name: 'application-sets',
  engine: 'argocd',
  detect(cluster, repository, named) {
    const all = categoriesOf(cluster);
    // A set whose folders hold further sets only makes categories.
    const categories = all.filter(
      category =>
        /^[^{?[]*\*[^{?[]*$/.test(category.glob) &&
        !all.some(({ set }) => generates(category, set.unit)) &&
        (named ||
          !belongsToApp(cluster, parentOf(category.glob.split('*')[0]))),
    );
    if (categories.length === 0) {
      return undefined;
    }
    return (stage, name, options) => {
      const signs = signsFor(cluster, stage, options);
      const [category] = sortBy(
        categories,
        signs.map(sign => (other: Category) => !sign(other)),
      );
      const rivals = categories.filter(
        other =>
          other !== category &&
          signs.every(sign => sign(other) === sign(category)),
      );
      const sure =
        categories.length === 1 ||
        (rivals.length === 0 && signs.slice(0, 2).some(sign => sign(category)));
      const directory = folderIn(category, stage, name);
      if (!named) {
        const reachesOthers =
          stage.role === 'workload' &&
          !isOwnPath(cluster, repository, directory);
        return sure && !reachesOthers ? [{ name, directory }] : [];
      }
      const unsure = note(
        'layout-unsure',
        `Of ${categories.length} ApplicationSets none is clearly meant for \`${name}\`, so it goes under \`${category.glob}\`.`,
        "To choose another, set the cluster's `layout` to your own path patterns.",
      );
      return [{ name, directory, findings: sure ? [] : [unsure] }];
    };
  },
};

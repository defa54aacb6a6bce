import { compact, escapeRegExp, isEmpty, memoize } from 'lodash';
import { Stage } from '../../methods/stage';
import { footholdOf } from '../../repository/foothold';
import { joinPath, nameOf, parentOf } from '../../repository/paths';
import { Cluster, Repository, Unit } from '../../repository/types';
import { carrierFolders, followsGit, isShared } from '../carriers';
import {
  APPS,
  belongsToApp,
  GROUPING,
  isOwnPath,
  namesCluster,
  PLATFORM,
} from '../folderNames';
import { jobOf, UnitJob } from '../jobs';
import { mostCommon } from '../neighbours';
import { isInside } from '../paths';
import { DeliveryOptions, Layout, Placer } from '../types';
import { installsChart, lineage } from '../units';

const NAME = '{name}';

/** A unit that could show a convention, with its paths as patterns. */
interface Example {
  unit: Unit;
  job: UnitJob;
  file: string;
  /** Absent where no folder bears the unit's name. */
  directory?: string;
}

/** Whether every cluster that shares the operators' folders needs the stage. */
export function servesOperators(
  stage: Stage,
  { workloadOnly }: DeliveryOptions,
): boolean {
  return stage.role === 'namespaces'
    ? !workloadOnly
    : ['operator', 'overrides', 'credentials'].includes(stage.role);
}

function folderPattern(folder: string, name: string): string | undefined {
  const segments = folder.split('/');
  const at = segments.lastIndexOf(name);
  return at < 0 || (GROUPING.test(name) && name !== 'namespaces')
    ? undefined
    : segments.map((part, index) => (index === at ? NAME : part)).join('/');
}

function filePattern(file: string, name: string): string {
  const own = folderPattern(parentOf(file), name);
  const word = new RegExp(`^(\\D*\\b)?${escapeRegExp(name)}\\b(?!-)`);
  const named = nameOf(file).replace(word, `$1${NAME}`);
  return joinPath(
    own ?? parentOf(file),
    own || named.includes(NAME) ? named : `${NAME}.yaml`,
  );
}

function examplesOf(cluster: Cluster, { snapshot }: Repository): Example[] {
  const foothold = footholdOf(cluster);
  return cluster.units
    .filter(unit => unit.parent && unit.declaredAt)
    .filter(unit => !foothold || !lineage(unit).includes(foothold))
    .filter(unit => unit.directory !== undefined || installsChart(unit))
    .map(unit => {
      const { path, document } = unit.declaredAt!;
      // A kustomization may add a prefix or a suffix to the name in the file.
      const written: any = snapshot.yaml(path)?.documents[document];
      const name = `${written?.metadata?.name ?? unit.ref.name}`;
      return {
        unit,
        job: jobOf(cluster, unit),
        file: filePattern(path, name),
        directory: folderPattern(unit.directory ?? '', name),
      };
    });
}

const fixedPartOf = (pattern: string) => parentOf(pattern.split(NAME)[0]);

/** The examples that agree on a pattern, where they are most of them. */
function majority(examples: Example[], key: 'file' | 'directory'): Example[] {
  const pattern = mostCommon(compact(examples.map(example => example[key])));
  const followers = examples.filter(each => pattern && each[key] === pattern);
  return followers.length * 2 > examples.length ? followers : [];
}

/** The proofs of where a cluster keeps its units and their folders. */
class Conventions {
  readonly #cluster: Cluster;
  readonly #repository: Repository;
  readonly #examples: Example[];

  constructor(cluster: Cluster, repository: Repository) {
    this.#cluster = cluster;
    this.#repository = repository;
    // The clusters of one Argo CD share its namespace, where a convention would give their units the same names.
    this.#examples = cluster.destination ? [] : examplesOf(cluster, repository);
  }

  /** The patterns of a folder and of its unit's file. */
  readonly forJob = memoize((job: UnitJob) => {
    const all = this.#examples.filter(
      each => each.job !== 'units' && each.unit.directory !== undefined,
    );
    const alike = all.filter(each => each.job === job);
    const otherLayer = job === 'workload' ? PLATFORM : APPS;
    const general = this.#proven(all, 'directory').filter(
      ({ directory }) =>
        !otherLayer.test(directory!) &&
        alike.every(each => each.directory === directory),
    );
    const particular = this.#proven(alike, 'directory');
    const followers = particular.length > 0 ? particular : general;
    const directory = followers[0]?.directory;
    const file = this.#fileOf(majority(followers, 'file'));
    const reachesOthers =
      job === 'workload' &&
      !isOwnPath(this.#cluster, this.#repository, directory ?? '');
    if (directory && file && !reachesOthers) {
      return { directory, file };
    }
    return job === 'workload' ? this.#appsLayer() : undefined;
  });

  /** The pattern of a chart's Application, which needs no folder. */
  forChart(): string | undefined {
    const charts = this.#examples.filter(({ unit }) => installsChart(unit));
    const platform = charts.filter(({ job }) => job === 'platform');
    return this.#fileOf(
      this.#proven(platform.length > 0 ? platform : charts, 'file'),
    );
  }

  /** One unit applies all of the cluster's apps from `apps/<cluster>`. */
  #appsLayer() {
    const { name } = this.#cluster;
    const layer = this.#examples.find(
      ({ unit: { directory = '' } }) =>
        nameOf(directory) === name &&
        /(^|\/)(apps|applications|workloads)(\/overlays)?$/.test(
          parentOf(directory),
        ),
    );
    const file = layer && this.#fileOf([layer]);
    return file
      ? { directory: joinPath(layer.unit.directory!, NAME), file }
      : undefined;
  }

  /** It takes two units that agree, or one in a folder of this cluster's own. */
  #proven(examples: Example[], key: 'file' | 'directory'): Example[] {
    const followers = majority(examples, key);
    const pattern = followers[0]?.[key];
    return pattern &&
      (followers.length > 1 || namesCluster(this.#cluster, pattern)) &&
      !belongsToApp(this.#cluster, fixedPartOf(pattern))
      ? followers
      : [];
  }

  /** The followers' file pattern, where a merge gives such a unit to this cluster alone. */
  #fileOf([first]: Example[]): string | undefined {
    const parent = first?.unit.parent;
    return parent?.directory !== undefined &&
      isInside(first.file, parent.directory) &&
      !belongsToApp(this.#cluster, fixedPartOf(first.file)) &&
      followsGit(this.#cluster, this.#repository, parent) &&
      !isShared(this.#cluster, this.#repository, first.unit.declaredAt!.path)
      ? first.file
      : undefined;
  }
}

/** Where the layout puts a stage when the config names it, and the units prove nothing. */
function defaultsOf(cluster: Cluster, repository: Repository, usual: string) {
  const [folder] = carrierFolders(cluster, repository);
  if (folder === undefined) {
    return undefined;
  }
  const root = /^(.*)\/clusters(\/|$)/.exec(folder)?.[1] ?? '';
  return {
    directory: joinPath(root, usual, NAME),
    file: joinPath(folder, `${NAME}.yaml`),
  };
}

/**
 * A folder for each unit, named after it, where the cluster's own units prove
 * that. A layout that the config names has a `usualFolder` to fall back on.
 */
function folderPerUnit(
  cluster: Cluster,
  repository: Repository,
  usualFolder?: (job: UnitJob) => string,
): Placer | undefined {
  const conventions = new Conventions(cluster, repository);
  const patternsFor = (job: UnitJob) =>
    conventions.forJob(job) ??
    (usualFolder && defaultsOf(cluster, repository, usualFolder(job)));
  const chartFile = conventions.forChart();
  const placer: Placer = (stage, name, options) => {
    const isBareChart = stage.content.type === 'chart' && isEmpty(stage.labels);
    const patterns =
      isBareChart && chartFile
        ? { directory: parentOf(chartFile), file: chartFile }
        : patternsFor(
            servesOperators(stage, options) ? 'platform' : 'workload',
          );
    return compact([patterns]).map(({ directory, file }) => ({
      name,
      directory: directory.replaceAll(NAME, name),
      unitFile: file.replaceAll(NAME, name),
    }));
  };
  return usualFolder ||
    chartFile ||
    patternsFor('platform') ||
    patternsFor('workload')
    ? placer
    : undefined;
}

export const clusterFolders: Layout = {
  name: 'cluster-folders',
  engine: 'flux',
  detect(cluster, repository, named) {
    const usual = (job: UnitJob) =>
      joinPath(job === 'workload' ? 'apps' : 'infrastructure', cluster.name);
    return folderPerUnit(cluster, repository, named ? usual : undefined);
  },
};

export const appOfApps: Layout = {
  name: 'app-of-apps',
  engine: 'argocd',
  detect(cluster, repository, named) {
    const usual = () =>
      joinPath(
        'manifests',
        repository.clusterNames.length > 1 ? cluster.name : '',
      );
    return folderPerUnit(cluster, repository, named ? usual : undefined);
  },
};

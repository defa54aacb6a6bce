import { JsonObject } from '@backstage/types';
import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, countBy, omitBy, pick, sortBy, uniq } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind } from '../../base/objects';
import { ApplicationOptions } from '../../engines/argocd/application';
import {
  destinationOf,
  IN_CLUSTER,
  sourcesOf,
} from '../../repository/argocd/applications';
import {
  allowsNamespace,
  allowsSource,
  projectsOf,
} from '../../repository/argocd/projectRules';
import { isFoothold } from '../../repository/foothold';
import { ARGO_NAMESPACE } from '../../repository/namespaces';
import { nameOf, parentOf } from '../../repository/paths';
import { Snapshot } from '../../repository/Snapshot';
import { Cluster, Unit } from '../../repository/types';
import { isManifest } from '../../yaml/readYaml';
import { Draft } from '../Draft';
import { jobOf } from '../jobs';
import {
  habitualLabels,
  mostCommon,
  neighboursAmong,
  NewUnit,
} from '../neighbours';
import { installsChart } from '../units';

/** The Applications in a folder, whether or not anything lists them. */
function applicationsIn(
  snapshot: Snapshot,
  directory: string,
): KubernetesObject[] {
  return snapshot
    .list(directory)
    .files.filter(path => /\.ya?ml$/.test(path))
    .flatMap(path => snapshot.yaml(path)?.documents ?? [])
    .filter(isManifest)
    .filter(object => isKind(object, KINDS.application));
}

/** The other Applications beside a file, or beside its folder where each has its own. */
export function applicationsBeside(
  snapshot: Snapshot,
  file: string,
  name: string,
): KubernetesObject[] {
  const folder = parentOf(file);
  const folders =
    nameOf(folder) === name
      ? snapshot.list(parentOf(folder)).directories
      : [folder];
  return folders
    .flatMap(each => applicationsIn(snapshot, each))
    .filter(object => object.metadata.name !== name && !isFoothold(object));
}

const readsThisRepository = ({ directory, chart }: Unit) =>
  (directory ?? chart) !== undefined;

/** The value that most of the units have. */
function usual<T>(
  units: Unit[],
  read: (unit: Unit) => T | undefined,
): T | undefined {
  const text = mostCommon(
    compact(units.map(unit => JSON.stringify(read(unit)))),
  );
  return text === undefined ? undefined : JSON.parse(text);
}

/** An Application of another Git repository is no neighbour: its project is made for that one. */
function neighboursOf(
  cluster: Cluster,
  wanted: NewUnit,
  fits: (unit: Unit) => boolean,
): Unit[] {
  const units = cluster.units.filter(
    unit => unit.ref.name !== wanted.name && fits(unit),
  );
  return neighboursAmong(cluster, units, wanted);
}

/** How the neighbours name this repository, and the revision that they follow. */
export function ownSource(
  { cluster, before }: Draft,
  wanted: NewUnit,
): { repoURL: string; targetRevision: string } {
  const read = (unit: Unit) => {
    const source = sourcesOf(unit.object ?? {}).find(
      ({ repoURL, path }) => repoURL && path !== undefined,
    );
    return (
      source && {
        repoURL: source.repoURL,
        targetRevision: source.targetRevision ?? 'HEAD',
      }
    );
  };
  const { url, branch = 'HEAD' } = before.settings;
  return (
    usual(neighboursOf(cluster, wanted, readsThisRepository), read) ??
    usual(cluster.units.filter(readsThisRepository), read) ?? {
      repoURL: url,
      targetRevision: branch,
    }
  );
}

function argoNamespace({ units, objects, settings }: Cluster): string {
  // Deeper Applications may lie in any namespace that Argo CD is told to watch.
  const top = units.filter(({ parent }) => !parent?.object);
  return (
    usual(top, ({ ref }) => ref.namespace) ??
    objects.find(({ object }) => isKind(object, KINDS.applicationSet))?.ref
      .namespace ??
    (settings.openshift ? 'openshift-gitops' : ARGO_NAMESPACE)
  );
}

/** How an Application names the cluster that runs Argo CD. */
function hubDestination({ units, destination }: Cluster): JsonObject {
  const onHub = units.filter(
    ({ object }) =>
      object?.spec?.destination && !(destination && destinationOf(object, [])),
  );
  return (
    usual(onHub, ({ object }) =>
      pick(object!.spec.destination, 'server', 'name'),
    ) ?? { server: IN_CLUSTER.server }
  );
}

/** The settings that a new Application copies from its neighbours, and from those beside its file. */
export function argoHabits(
  { cluster }: Draft,
  parent: Unit,
  beside: KubernetesObject[],
  wanted: NewUnit & { name: string },
): Pick<ApplicationOptions, 'namespace' | 'destination' | 'labels'> & {
  /** The neighbours' projects, the most usual first. */
  projects: string[];
} {
  const neighbours = neighboursOf(
    cluster,
    wanted,
    unit => readsThisRepository(unit) || installsChart(unit),
  );
  const projects = compact<string>(
    neighbours.map(({ object }) => object?.spec?.project),
  );
  const uses = countBy(projects);
  const labels = habitualLabels(
    beside.map(({ metadata }) => metadata),
    wanted.name,
  );
  // A label that patches select on may send the Application to another source.
  const patches = JSON.stringify(
    cluster.kustomizations.map(({ content }) => content.patches),
  );
  return {
    namespace:
      cluster.units.find(unit => unit.parent === parent)?.ref.namespace ??
      parent.ref.namespace ??
      argoNamespace(cluster),
    projects:
      projects.length > 0
        ? sortBy(uniq(projects), name => -uses[name])
        : ['default'],
    destination: cluster.destination ?? hubDestination(cluster),
    labels: omitBy(labels, (_, key) => patches.includes(key)),
  };
}

/**
 * The settings of a foothold's Application. Whoever may create Applications
 * administers Argo CD, so no project is extended for it: it takes one that may.
 */
export function footholdHabits(draft: Draft) {
  const { cluster } = draft;
  const namespace = argoNamespace(cluster);
  const source = ownSource(draft, { job: 'units' });
  const destination = { ...hubDestination(cluster), namespace };
  const projects = projectsOf(cluster);
  const parents = neighboursOf(
    cluster,
    { job: 'units' },
    readsThisRepository,
  ).filter(unit => jobOf(cluster, unit) === 'units');
  const mayCreate = (name: string) => {
    const spec = projects.get(name)?.object.spec;
    return (
      !spec ||
      (allowsSource(spec, source.repoURL) &&
        allowsNamespace(spec, destination, namespace))
    );
  };
  const project =
    compact<string>([
      ...parents.map(({ object }) => object?.spec?.project),
      'default',
      ...projects.keys(),
    ]).find(mayCreate) ?? 'default';
  return { namespace, source, destination, project };
}

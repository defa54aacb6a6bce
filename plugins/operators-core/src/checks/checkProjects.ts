import {
  Finding,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, groupBy, uniq } from 'lodash';
import { error } from '../base/findings';
import { sourcesOf } from '../repository/argocd/applications';
import {
  allowsKind,
  allowsNamespace,
  allowsSource,
  projectsOf,
} from '../repository/argocd/projectRules';
import { textOf } from '../repository/fields';
import { Cluster, DeployedObject, Unit } from '../repository/types';
import { Fields } from '../yaml/pointer';
import { ClusterDiff, introduced } from './ClusterDiff';

/** Whatever fills in a variable before Argo CD reads it may give a value that is allowed. */
const isLiteral = (text: string) => !text.includes('${');

function forbidden(
  project: Fields,
  { object }: Unit,
  objects: DeployedObject[],
): string[] {
  const destination = object!.spec.destination ?? {};
  const urls = compact(
    sourcesOf(object!).map(source => textOf(source.repoURL)),
  );
  const namespaces = compact([
    textOf(destination.namespace),
    ...objects.map(({ ref }) => ref.namespace),
  ]);
  return uniq([
    ...urls
      .filter(url => isLiteral(url) && !allowsSource(project, url))
      .map(url => `the source \`${url}\``),
    ...uniq(namespaces)
      .filter(
        name => isLiteral(name) && !allowsNamespace(project, destination, name),
      )
      .map(name => `the namespace \`${name}\``),
    ...objects
      .filter(({ ref }) => !allowsKind(project, ref))
      .map(({ ref }) => `the kind \`${ref.kind}\``),
  ]);
}

function violations(cluster: Cluster): Finding[] {
  const projects = projectsOf(cluster);
  const objects = groupBy(cluster.objects, ({ unit }) =>
    stringifyObjectRef(unit.ref),
  );
  return cluster.units.flatMap(unit => {
    const project = projects.get(unit.object?.spec?.project);
    return project
      ? forbidden(
          project.object.spec ?? {},
          unit,
          objects[stringifyObjectRef(unit.ref)] ?? [],
        ).map(what =>
          error(
            'project-forbids',
            `The AppProject \`${project.ref.name}\` does not allow ${what}, which the Application \`${unit.ref.name}\` needs.`,
            `Allow it in \`${project.declaredAt.path}\`, or use another project.`,
            {
              path: project.declaredAt.path,
              object: stringifyObjectRef(unit.ref),
            },
          ),
        )
      : [];
  });
}

/** An Application's AppProject allows its sources, destination and kinds. */
export function checkProjects(diff: ClusterDiff): Finding[] {
  return diff.after.engine === 'argocd' ? introduced(diff, violations) : [];
}

import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { intersection, pick } from 'lodash';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { NO_PRUNE } from '../../engines/flux/fluxAnnotations';
import {
  isKept,
  literalObjects,
  mergePatch,
  withMetadata,
  withoutEmpty,
} from '../../engines/stageFolder';
import { inlinePatches, Stage } from '../../methods/stage';
import { FLUX_SYSTEM } from '../../repository/namespaces';
import { joinPath, nameOf, parentOf } from '../../repository/paths';
import { Cluster } from '../../repository/types';
import { belongsToApp, isOwnPath } from '../folderNames';
import { mostCommon } from '../neighbours';
import { isInside } from '../paths';
import { Layout, Placement } from '../types';
import { LocalUnit, localUnits } from '../units';

const appFolderOf = (unit: LocalUnit) => parentOf(unit.declaredAt.path);
const rootOf = (unit: LocalUnit) => parentOf(parentOf(appFolderOf(unit)));

/** Whether a unit's file is `<namespace>/<app>/<file>`, with its manifests below. */
function isApp(cluster: Cluster, unit: LocalUnit): boolean {
  const app = appFolderOf(unit);
  const namespace = nameOf(parentOf(app));
  return (
    isInside(parentOf(unit.directory), app) &&
    (unit.object?.spec?.targetNamespace === namespace ||
      cluster.objects.some(
        object => object.unit === unit && object.ref.namespace === namespace,
      ))
  );
}

/** How the owners write the folder of a namespace. */
function namespaceHabits(cluster: Cluster, root: string) {
  const indexes = cluster.kustomizations.filter(
    ({ path }) => parentOf(parentOf(path)) === root,
  );
  const namespaces = cluster.objects.filter(
    ({ ref, via }) =>
      sameKind(ref, KINDS.namespace) &&
      indexes.some(({ path }) => via.includes(path)),
  );
  const ownFiles = namespaces
    .map(({ declaredAt }) => declaredAt.path)
    .filter(path => parentOf(parentOf(path)) === root);
  const components = intersection<string>(
    ...indexes.map(({ content }) => content.components ?? []),
  ).filter(component => component.startsWith('../'));
  return {
    setsNamespace: indexes.some(({ content }) => content.namespace),
    components,
    prefix: indexes.some(({ content }) => /^\.\//.test(content.resources?.[0]))
      ? './'
      : '',
    /** Absent where a component brings the Namespace. */
    file:
      components.length > 0 && namespaces.length > 0 && ownFiles.length === 0
        ? undefined
        : (mostCommon(ownFiles.map(nameOf)) ?? 'namespace.yaml'),
  };
}

function namespacePatches(stage: Stage, namespace: KubernetesObject) {
  const { metadata } = withMetadata(namespace, {
    labels: stage.labels,
    annotations: isKept(stage, namespace) ? NO_PRUNE : {},
  });
  return inlinePatches([
    mergePatch(KINDS.namespace, {
      metadata: pick(metadata, 'labels', 'annotations'),
    }),
  ]);
}

function placeNamespaces(
  cluster: Cluster,
  root: string,
  stage: Stage,
): Placement {
  const { setsNamespace, components, prefix, file } = namespaceHabits(
    cluster,
    root,
  );
  const namespaces = literalObjects(stage);
  const indexOf = (namespace: KubernetesObject) =>
    withoutEmpty({
      namespace: setsNamespace ? namespace.metadata.name : undefined,
      components,
      resources: file ? [prefix + file] : [],
      patches: file ? [] : namespacePatches(stage, namespace),
    });
  const files = namespaces.flatMap(namespace =>
    file
      ? [
          {
            name: joinPath(namespace.metadata.name, file),
            objects: [namespace],
          },
        ]
      : [],
  );
  return {
    name: stage.name,
    directory: root,
    shared: true,
    stage: { ...stage, content: { type: 'manifests', files } },
    indexes: Object.fromEntries(
      namespaces.map(ns => [joinPath(root, ns.metadata.name), indexOf(ns)]),
    ),
  };
}

/** `<root>/<namespace>/<app>/{ks.yaml,app/}`. */
export const namespaceFolders: Layout = {
  name: 'namespace-folders',
  engine: 'flux',
  detect(cluster, repository, named) {
    const units = localUnits(cluster);
    const all = units.filter(unit => isApp(cluster, unit));
    const own = all.filter(app => isOwnPath(cluster, repository, rootOf(app)));
    const root = mostCommon((own.length > 0 ? own : all).map(rootOf));
    if (root === undefined || all.length * 3 < units.length) {
      return undefined;
    }
    const apps = all.filter(app => rootOf(app) === root);
    const isProven =
      apps.length > 1 && own.length > 0 && !belongsToApp(cluster, root);
    if (!named && !isProven) {
      return undefined;
    }
    const unitFile = mostCommon(apps.map(app => nameOf(app.declaredAt.path)))!;
    const manifests = mostCommon(apps.map(app => nameOf(app.directory)))!;
    return (stage, name) => {
      if (stage.role === 'namespaces') {
        return [placeNamespaces(cluster, root, stage)];
      }
      const namespace = stage.namespace ?? FLUX_SYSTEM;
      const folder = joinPath(root, namespace);
      const { setsNamespace } = namespaceHabits(cluster, root);
      return [
        {
          name,
          directory: joinPath(folder, name, manifests),
          unitFile: joinPath(folder, name, unitFile),
          indexes: { [folder]: setsNamespace ? { namespace } : {} },
        },
      ];
    };
  },
};

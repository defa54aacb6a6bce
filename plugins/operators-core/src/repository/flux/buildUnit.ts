import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, mapValues, omitBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isRemote } from '../../yaml/kustomizeResources';
import { mappingsIn, stringsIn, textOf } from '../fields';
import { Build, withPairs } from '../kustomize/Build';
import { buildKustomization } from '../kustomize/buildKustomization';
import { kustomizationIn, Overlay } from '../kustomize/Kustomization';
import { placeOfUnit } from '../live/LiveUnits';
import { joinPath, pathBelow } from '../paths';
import { appliedRefOf } from '../scope';
import { SourceTree } from '../SourceTree';
import { DeployedObject, Unit } from '../types';
import { sourceRefOf } from './FluxSources';
import { substitute } from './substitute';

export function kustomizationRef(
  namespace: string | undefined,
  name: string,
): ObjectRef {
  const { group, kind } = KINDS.kustomization;
  return { group, kind, namespace, name };
}

export function unitOf({
  object,
  declaredAt,
}: Pick<DeployedObject, 'object'> & Pick<Unit, 'declaredAt'>): Unit {
  const ref = appliedRefOf(object);
  return {
    engine: 'flux',
    ref,
    object,
    declaredAt,
    ...(!declaredAt && { liveOnly: true }),
    sourceRef: sourceRefOf(object.spec?.sourceRef, ref.namespace),
    dependsOn: mappingsIn(object.spec?.dependsOn).map(({ namespace, name }) =>
      kustomizationRef(textOf(namespace) ?? ref.namespace, textOf(name) ?? ''),
    ),
  };
}

/** What Flux lists in the kustomization that it generates for a bare folder. */
function scan(tree: SourceTree, directory: string): string[] {
  const { files, directories } = tree.list(directory);
  return [
    ...files.filter(path => /\.ya?ml$/.test(path)),
    ...directories.flatMap(path =>
      kustomizationIn(tree, path) ? path : scan(tree, path),
    ),
  ];
}

function overlayOf(
  tree: SourceTree,
  path: string,
  unit: Unit,
): Overlay | undefined {
  const spec = unit.object?.spec ?? {};
  const { namePrefix, nameSuffix, patches, targetNamespace: namespace } = spec;
  const components = stringsIn(spec.components).filter(
    entry =>
      !spec.ignoreMissingComponents ||
      isRemote(entry) ||
      kustomizationIn(tree, joinPath(path, entry)),
  );
  const fields = { namespace, namePrefix, nameSuffix, patches, components };
  return Object.values(fields).every(isEmpty)
    ? undefined
    : {
        fields: omitBy(fields, isEmpty),
        declaredAt: placeOfUnit(unit),
        pointer: '/spec',
      };
}

/** What kustomize-controller applies for a Flux Kustomization. */
export function buildUnit(tree: SourceTree, path: string, unit: Unit): Build {
  const overlay = overlayOf(tree, path, unit);
  const common = unit.object?.spec?.commonMetadata;
  const values = unit.variables && mapValues(unit.variables, 'value');
  const key = JSON.stringify([
    path,
    overlay,
    common,
    values,
    unit.variablesHidden,
  ]);
  return tree.files.remember(`flux\0${key}\0${tree.id}`, () => {
    const build = buildKustomization(tree, path, {
      overlay,
      entries: () =>
        scan(tree, path).map(entry => `./${pathBelow(path, entry)}`),
    });
    const resources = build.resources.map(resource => {
      const object = substitute(resource.object, unit);
      const substituted =
        object === resource.object
          ? resource
          : { ...resource, object, unsubstituted: resource.object };
      return withPairs(substituted, { ...common });
    });
    return { ...build, resources };
  });
}

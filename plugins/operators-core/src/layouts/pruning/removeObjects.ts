import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, isEqual, sortBy, uniq, uniqWith } from 'lodash';
import { posix } from 'node:path';
import { error, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { requireManifest } from '../../repository/helm/buildChart';
import { KUSTOMIZATION_FILES } from '../../repository/kustomize/Kustomization';
import { nameOf, parentOf } from '../../repository/paths';
import { filesUnder } from '../../repository/SourceTree';
import { DeployedObject } from '../../repository/types';
import { removeDocument } from '../../yaml/editYaml';
import { removeKustomizeResource } from '../../yaml/kustomizeResources';
import { Draft } from '../Draft';
import { Pruning } from './pruningOf';
import { removeEntries } from './removeEntries';

function unlist(draft: Draft, index: string | undefined, path: string): void {
  if (index && draft.snapshot.has(index)) {
    const entry = posix.relative(`/${parentOf(index)}`, `/${path}`);
    draft.edit(index, text => removeKustomizeResource(text, entry));
  }
}

/**
 * The outermost kustomization file, below its unit's own, that leads to nothing
 * that stays. What a component adds to each folder keeps none alive.
 */
function emptiedIndex(
  { cluster }: Draft,
  { objects }: Pruning,
  { via, unit }: DeployedObject,
): string | undefined {
  const indexOf = (path: string) =>
    cluster.kustomizations.find(index => index.path === path);
  const isComponent = (path: string) =>
    indexOf(path)?.content.kind === 'Component';
  const counts = (other: DeployedObject) =>
    sameKind(other.ref, KINDS.namespace) || !other.via.some(isComponent);
  return via.find(
    path =>
      parentOf(path) !== unit.directory &&
      // The openCenter CLI lists this folder itself.
      nameOf(parentOf(path)) !== 'custom' &&
      !isComponent(path) &&
      !indexOf(path)?.remotes.length &&
      !indexOf(path)?.content.helmCharts &&
      cluster.objects.every(
        other =>
          !other.via.includes(path) || objects.has(other) || !counts(other),
      ),
  );
}

function refuseShared(
  { cluster }: Draft,
  pruning: Pruning,
  object: DeployedObject,
) {
  const twin = cluster.objects.find(
    other =>
      !pruning.objects.has(other) &&
      isEqual(other.declaredAt, object.declaredAt),
  );
  if (twin) {
    throw new Refusal(
      error(
        'manifest-shared',
        `\`${stringifyObjectRef(object.ref)}\` comes from the same manifest as \`${stringifyObjectRef(twin.ref)}\`, which stays.`,
        'Remove both, or give each a manifest of its own first.',
        { cluster: cluster.name, path: object.declaredAt.path },
      ),
    );
  }
}

function removeDocuments(
  draft: Draft,
  path: string,
  objects: DeployedObject[],
) {
  const documents = sortBy(uniq(objects.map(o => o.declaredAt.document)));
  if (documents.length === draft.snapshot.yaml(path)?.documents.length) {
    draft.write(path, undefined);
    objects.forEach(({ via }) => unlist(draft, via.at(-1), path));
    return;
  }
  for (const document of documents.reverse()) {
    draft.edit(path, text => removeDocument(text, document));
  }
}

/**
 * Cuts the objects of units that stay out of the build, as far up as nothing
 * else is lost. It gives the folders that were cut off whole.
 */
export function removeObjects(draft: Draft, pruning: Pruning): string[] {
  const loose: DeployedObject[] = [];
  const cuts: { index: string; above?: string }[] = [];

  for (const object of [...pruning.objects].filter(
    o => !pruning.units.has(o.unit),
  )) {
    const { via, ref, declaredAt, generatedFrom } = object;
    requireManifest(declaredAt, `${ref.kind} \`${ref.name}\``);
    // A generator can also merge into an object that a manifest declares.
    const isGenerated =
      generatedFrom && KUSTOMIZATION_FILES.includes(nameOf(declaredAt.path));
    const index = emptiedIndex(draft, pruning, object);
    if (index) {
      cuts.push({ index, above: via[via.indexOf(index) - 1] });
    } else if (isGenerated) {
      const field =
        ref.kind === 'Secret' ? 'secretGenerator' : 'configMapGenerator';
      removeEntries(draft, declaredAt.path, field, e => e.name === ref.name);
    } else {
      refuseShared(draft, pruning, object);
      loose.push(object);
    }
  }
  Object.entries(groupBy(loose, 'declaredAt.path')).forEach(([path, objects]) =>
    removeDocuments(draft, path, objects),
  );
  return uniqWith(cuts, isEqual).map(({ index, above }) => {
    unlist(draft, above, parentOf(index));
    if (!above) {
      // Nothing lists it: the engine finds it for as long as it has files.
      filesUnder(draft.snapshot, parentOf(index))
        .filter(path => draft.cluster.reached.has(path))
        .forEach(path => draft.write(path, undefined));
    }
    return parentOf(index);
  });
}

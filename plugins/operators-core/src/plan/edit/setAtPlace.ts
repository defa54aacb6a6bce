import { JsonValue } from '@backstage/types';
import { isEqual } from 'lodash';
import { sameRef } from '../../base/objects';
import { ValuePlace } from '../../methods/InstalledOperator';
import { requireManifest } from '../../repository/helm/buildChart';
import { setValue } from '../../yaml/editYaml';
import { getAt } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { notAsked, otherReaders } from '../otherClusters';
import { EditScope } from './attempts';
import { setField } from './editObject';

/** The object that a document declares. Where it declares several, or is applied twice, the scope chooses. */
function objectAt(
  { cluster }: ClusterDraft,
  { path, document }: ValuePlace,
  scope?: EditScope,
) {
  const objects = cluster.objects.filter(
    ({ declaredAt, generatedFrom }) =>
      !generatedFrom &&
      declaredAt.path === path &&
      declaredAt.document === document,
  );
  const meant = objects.find(({ ref }) =>
    scope?.objects.some(other => sameRef(other, ref)),
  );
  return meant ?? objects.at(0);
}

/** The value at a place, as the cluster gets it. */
export function valueAtPlace(
  draft: ClusterDraft,
  place: ValuePlace,
  scope?: EditScope,
): unknown {
  const { path, document, pointer } = place;
  return getAt(
    objectAt(draft, place, scope)?.object ??
      draft.repository.snapshot.yaml(path)?.documents[document],
    pointer,
  );
}

/** Sets or removes a value in a manifest, minding its patches, or in a file that is no manifest. */
export function setAtPlace(
  draft: ClusterDraft,
  place: ValuePlace,
  value: JsonValue | undefined,
  scope?: EditScope,
): void {
  const { path, document, pointer } = place;
  requireManifest(place, `the object that holds \`${pointer}\``);
  const deployed = objectAt(draft, place, scope);
  if (deployed) {
    setField(draft, deployed.ref, pointer, value, scope);
  } else if (!isEqual(valueAtPlace(draft, place), value)) {
    const others = scope ? otherReaders(draft, path, scope.clusters) : [];
    if (others.length > 0) {
      throw notAsked(draft, others, path);
    }
    draft.edit(path, text => setValue(text, document, pointer, value));
  }
}

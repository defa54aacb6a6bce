import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { uniqBy } from 'lodash';
import { error, warning } from '../base/findings';
import { KINDS } from '../base/kinds';
import { sameKind } from '../base/objects';
import { inventoryOf } from '../inventory/inventoryOf';
import { METHODS } from '../methods/methods';
import { stringsIn } from '../repository/fields';
import { BUILT_IN_NAMESPACES } from '../repository/namespaces';
import { Cluster, DeployedObject, Unit } from '../repository/types';
import { comesAfter, waitsFor } from '../repository/waitsFor';
import { ClusterDiff, placeOf } from './ClusterDiff';

const ON_OPENSHIFT = ['openshift-operators', 'openshift-marketplace'];
/** OLM's manifests hold this namespace besides their own. */
const GLOBAL_OPERATORS = 'operators';

function createsImplicitly(
  { object, external }: Unit,
  namespace: string,
): boolean {
  const { targetNamespace, destination, syncPolicy } = object?.spec ?? {};
  return destination
    ? destination.namespace === namespace &&
        stringsIn(syncPolicy?.syncOptions).includes('CreateNamespace=true')
    : external !== undefined && targetNamespace === namespace;
}

function creatorsOf({ input, after }: ClusterDiff, name: string): Unit[] {
  const declared = after.find({ ...KINDS.namespace, name });
  if (declared) {
    return [declared.unit];
  }
  const releases = after.objects.filter(
    ({ ref, object: { spec } }) =>
      sameKind(ref, KINDS.helmRelease) &&
      spec?.install?.createNamespace &&
      spec.targetNamespace === name,
  );
  const operators = inventoryOf(
    input.after,
    after.name,
    input.recipes,
  ).operators.filter(
    ({ namespace, method, recipe }) =>
      (namespace === name ||
        (recipe?.name === 'olm' && name === GLOBAL_OPERATORS)) &&
      METHODS[method].createsNamespace?.(recipe),
  );
  return [
    ...after.units.filter(unit => createsImplicitly(unit, name)),
    ...[...releases, ...operators].map(({ unit }) => unit),
  ];
}

function isInUse(cluster: Cluster, name: string): boolean {
  return (
    BUILT_IN_NAMESPACES.includes(name) ||
    (cluster.settings.openshift && ON_OPENSHIFT.includes(name)) ||
    cluster.units.some(({ ref }) => ref.namespace === name) ||
    cluster.objects.some(({ ref }) => ref.namespace === name)
  );
}

function checkObject(diff: ClusterDiff, deployed: DeployedObject): Finding[] {
  const { input, before, after } = diff;
  const { unit, ref } = deployed;
  const name = ref.namespace!;
  const creators = creatorsOf(diff, name);
  // A creator that does not wait for this unit gets there, and the engine retries.
  const blocked = (creator: Unit) =>
    creator !== unit &&
    !comesAfter(after, unit, creator) &&
    waitsFor(after, creator).has(unit);
  if (
    !creators.every(blocked) ||
    name.includes('${') ||
    isInUse(before, name)
  ) {
    return [];
  }
  const live = input.facts.object(after.name, KINDS.namespace, { name });
  if (live.proven && live.value) {
    return [];
  }
  const mayArrive = after.kustomizations.some(
    file => file.remotes.length > 0 && !before.reached.has(file.path),
  );
  const reason =
    creators.length > 0
      ? `only \`${creators[0].ref.name}\` creates it, which waits for \`${unit.ref.name}\``
      : 'the repository does not create it';
  return [
    (live.proven && !mayArrive ? error : warning)(
      'namespace-missing',
      `The namespace \`${name}\` ${live.proven ? 'is not in the cluster' : 'is not proven to exist'}, and ${reason}.`,
      'Add a Namespace manifest to a unit that applies first, or choose another namespace.',
      placeOf(diff, deployed, '/metadata/namespace'),
    ),
  ];
}

/** The namespace of every new object exists, or will in time. */
export function checkNamespaces(diff: ClusterDiff): Finding[] {
  const namespaced = diff.added.filter(({ ref }) => ref.namespace);
  return uniqBy(
    namespaced,
    ({ ref, unit }) => `${unit.ref.name} ${ref.namespace}`,
  ).flatMap(deployed => checkObject(diff, deployed));
}

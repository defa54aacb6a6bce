import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, omit } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind } from '../../base/objects';
import { SYNC_OPTIONS } from '../../engines/argocd/argoAnnotations';
import { isArgoKind } from '../../repository/argocd/applications';
import { stringsIn } from '../../repository/fields';
import { Cluster, DeployedObject, Unit } from '../../repository/types';
import { optionsOf } from './protection';

/** An object is pruned by a unit that stays, or deleted with a unit that goes. */
type Removal = 'Prune' | 'Delete';

/** Each of these makes Flux pass over an object when it collects garbage. */
const FLUX_SKIPS = { prune: 'disabled', reconcile: 'disabled', ssa: 'ignore' };

const HELM_POLICY = 'helm.sh/resource-policy';

/** Whether a HelmRelease renders an object. Helm then deletes it, and knows none of Flux's annotations. */
export const isReleasedByHelm = ({ unit, declaredAt }: DeployedObject) =>
  unit.engine === 'flux' && declaredAt.chart !== undefined;

function isSpared(
  deployed: DeployedObject,
  removal: Removal,
  object: KubernetesObject = deployed.object,
): boolean {
  const { unit } = deployed;
  const isKeptByHelm = optionsOf(object, HELM_POLICY).includes('keep');
  if (isReleasedByHelm(deployed)) {
    return isKeptByHelm;
  }
  if (unit.engine === 'flux') {
    return Object.entries(FLUX_SKIPS).some(([key, value]) =>
      optionsOf(object, `kustomize.toolkit.fluxcd.io/${key}`).some(
        option => option.toLowerCase() === value,
      ),
    );
  }
  // An object's own option overrides its Application's.
  const option = [
    ...optionsOf(object, SYNC_OPTIONS),
    ...stringsIn(unit.object?.spec?.syncPolicy?.syncOptions),
  ].find(each => each.startsWith(`${removal}=`));
  return (
    // Argo CD does not mark a CRD as an Application's, and so never deletes one.
    isKind(object, KINDS.crd) ||
    option === `${removal}=false` ||
    option === `${removal}=confirm` ||
    (removal === 'Delete' && isKeptByHelm)
  );
}

/** Whether a unit deletes, unasked, what leaves its folder. */
export function prunes({ engine, object }: Unit): boolean {
  const { prune, syncPolicy } = object?.spec ?? {};
  return engine === 'flux'
    ? prune !== false
    : syncPolicy?.automated?.prune === true &&
        syncPolicy.automated.enabled !== false;
}

/** Whether deleting a unit deletes what it applied. */
function cascades(unit: Unit): boolean {
  const { spec, metadata } = unit.object ?? {};
  if (unit.engine === 'flux') {
    const policy = spec?.deletionPolicy ?? 'MirrorPrune';
    return (
      !spec?.suspend &&
      (policy === 'MirrorPrune' ? prunes(unit) : policy !== 'Orphan')
    );
  }
  const finalizers = stringsIn(metadata?.finalizers);
  // An ApplicationSet adds the finalizer only where its template has none at all.
  return unit.generator && finalizers.length === 0
    ? !unit.generator.object.spec?.syncPolicy?.preserveResourcesOnDeletion
    : finalizers.some(name =>
        name.startsWith('resources-finalizer.argocd.argoproj.io'),
      );
}

/** Whether deleting an object's unit would delete the object. */
export const goesWithItsUnit = (deployed: DeployedObject): boolean =>
  cascades(deployed.unit) && !isSpared(deployed, 'Delete');

/** Whether the engine deletes a unit that `after` no longer has. */
function isUnitDeleted(before: Cluster, after: Cluster, unit: Unit): boolean {
  const set = unit.generator && after.find(unit.generator.ref);
  if (set) {
    const policy = set.object.spec?.syncPolicy?.applicationsSync;
    return policy !== 'create-only' && policy !== 'create-update';
  }
  const manifest = unit.generator ?? before.find(unit.ref);
  return (
    manifest !== undefined &&
    manifest.unit !== unit &&
    isDeleted(before, after, manifest)
  );
}

/** Whether a unit is gone from `after`, and the engine deletes what it applied. */
export const isTornDown = (
  before: Cluster,
  after: Cluster,
  unit: Unit,
): boolean =>
  !after.unit(unit.ref) && cascades(unit) && isUnitDeleted(before, after, unit);

/** A unit can see a commit before its parent has given it its new spec, so one that only now stops pruning is too late. */
function prunesInTime(old: Unit, staying: Unit): boolean {
  const [was, is] = [old, staying].map(({ object }) =>
    omit(object?.spec, 'prune', 'deletionPolicy', 'dependsOn', 'syncPolicy'),
  );
  return prunes(staying) || (prunes(old) && isEqual(was, is));
}

/** Unless it is allowed to, Argo CD does not sync an Application that would be left with nothing. */
function refusesToEmpty(cluster: Cluster, unit: Unit): boolean {
  return (
    unit.engine === 'argocd' &&
    !unit.external &&
    unit.object?.spec?.syncPolicy?.automated?.allowEmpty !== true &&
    cluster.objects.every(each => each.unit !== unit) &&
    cluster.kustomizations.every(
      ({ unit: other, remotes, content }) =>
        other !== unit || (remotes.length === 0 && !content.helmCharts),
    )
  );
}

/**
 * Whether the engine deletes an object once its unit no longer applies it. The
 * engine reads the protection from the `live` object, which `before` stands in for.
 */
export function isDeleted(
  before: Cluster,
  after: Cluster,
  deployed: DeployedObject,
  live?: KubernetesObject,
): boolean {
  const { unit, ref } = deployed;
  const staying = after.unit(unit.ref);
  if (!staying) {
    return (
      isTornDown(before, after, unit) && !isSpared(deployed, 'Delete', live)
    );
  }
  // What the unit now takes from elsewhere may be the same objects, unless it took that beside its folder before.
  const keepsSources =
    staying.directory !== undefined &&
    staying.external?.url === unit.external?.url &&
    staying.external?.path === unit.external?.path;
  // A model of another cluster lacks the rest of what a root Application applies.
  const isSeenWhole = !(after.destination && isArgoKind(ref));
  return (
    prunesInTime(unit, staying) &&
    (!staying.external || keepsSources) &&
    !staying.pathMissing &&
    !isSpared(deployed, 'Prune', live) &&
    !(isSeenWhole && refusesToEmpty(after, staying))
  );
}

/** Whether an object would be deleted, were it or its unit to leave Git. */
export function isExposed(deployed: DeployedObject): boolean {
  const { unit } = deployed;
  const isUnitPruned =
    unit.generator !== undefined ||
    (unit.parent !== undefined && prunes(unit.parent));
  return (
    (prunes(unit) && !isSpared(deployed, 'Prune')) ||
    (isUnitPruned && goesWithItsUnit(deployed))
  );
}

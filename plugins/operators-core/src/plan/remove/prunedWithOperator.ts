import { GroupKind } from '@operator-onboarding/backstage-plugin-operators-common';
import { uniq } from 'lodash';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { mappingsIn } from '../../repository/fields';
import { Unit } from '../../repository/types';
import { Fields } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { protectionOf } from './protection';

/** Whether a kustomize patch keeps the objects of a kind from pruning. */
export function protects(
  { target, patch }: Fields,
  { kind }: GroupKind,
): boolean {
  return (
    target?.kind === kind &&
    /prune["']?: ["']?disabled|Delete=false/.test(String(patch))
  );
}

/** The patches on what an operator gets from a base or from a URL. */
function patchesOf(
  { cluster }: ClusterDraft,
  { unit, declaredAt }: InstalledOperator,
): Fields[] {
  const index = cluster.kustomizations.find(
    ({ path }) => path === declaredAt.path,
  );
  return [
    ...mappingsIn(unit.object?.spec?.patches),
    ...mappingsIn(index?.content.patches),
  ];
}

/** Whether a pull request can have an operator's CRDs deleted. Only Flux prunes them, from a bundle. */
export function canPruneCrds({ method, unit }: InstalledOperator): boolean {
  return (
    METHODS[method].uninstall.crdsDeletedBy === 'unit' && unit.engine === 'flux'
  );
}

/** Whether Git shows that an operator's CRDs outlive it. */
export function keepsCrds(
  draft: ClusterDraft,
  operator: InstalledOperator,
): boolean {
  const { unit, method, installer, values } = operator;
  const patches = patchesOf(draft, operator);
  const installed = installer && draft.cluster.find(installer)?.object;
  // Argo CD's deletion of an Application never deletes a CRD.
  return (
    unit.engine === 'argocd' ||
    METHODS[method].uninstall.keepsCrds({
      installer: installed,
      patches,
      values,
      installerProtected:
        installed !== undefined && protectionOf(installed, 'flux') === 'full',
      crdsProtected: patches.some(patch => protects(patch, KINDS.crd)),
    })
  );
}

/** The namespaces that the engine deletes when an operator's units go. */
export function namespacesPrunedWith(
  draft: ClusterDraft,
  operator: InstalledOperator,
  own: Unit[],
): string[] {
  const inGit = draft.cluster.objects.filter(
    ({ ref, object, unit }) =>
      sameKind(ref, KINDS.namespace) &&
      own.includes(unit) &&
      protectionOf(object, unit.engine) === 'none',
  );
  const unseen =
    METHODS[operator.method].uninstall.bringsNamespace?.(operator) &&
    !patchesOf(draft, operator).some(patch => protects(patch, KINDS.namespace));
  return uniq([
    ...inGit.map(({ ref }) => ref.name),
    ...(unseen ? [operator.namespace] : []),
  ]);
}

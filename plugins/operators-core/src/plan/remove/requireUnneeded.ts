import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { titleOf } from '../../methods/describeInstall';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { Unit } from '../../repository/types';
import { ClusterDraft } from '../ClusterDraft';
import { Removable } from './deletionOf';
import { dependantsOf } from './dependantsOf';
import { commandsToDelete } from './leftovers';
import {
  canPruneCrds,
  keepsCrds,
  namespacesPrunedWith,
} from './prunedWithOperator';

const MOST_LISTED = 20;

export function listed(names: string[]): string {
  const more = names.length - MOST_LISTED;
  return (
    names.slice(0, MOST_LISTED).join(', ') +
    (more > 0 ? ` and ${more} more` : '')
  );
}

/** How to be rid of `count` dependants. No form can remove those that were `kept`. */
function wayOut(draft: ClusterDraft, kept: Removable[], count: number): string {
  if (kept.length === 0) {
    return 'Remove those first.';
  }
  const shown = kept.slice(0, MOST_LISTED);
  const names = shown.map(({ ref }) => `${ref.kind} \`${ref.name}\``);
  return compact([
    `This repository does not hold ${listed(names)}, as after a removal that kept the data.`,
    `To delete that from \`${draft.name}\`, with the data, run ${commandsToDelete(draft, shown)}.`,
    'To take it back into Git instead, create it again with the same name, namespace and owner.',
    count > shown.length && 'Remove the others too.',
  ]).join(' ');
}

/** Pruning a namespace deletes all that is in it, whatever protects that. */
function requireNoTenants(
  draft: ClusterDraft,
  operator: InstalledOperator,
  own: Unit[],
): void {
  const place = { cluster: draft.name, path: operator.declaredAt.path };
  for (const namespace of namespacesPrunedWith(draft, operator, own)) {
    const goes = `The namespace \`${namespace}\` comes with ${titleOf(operator)}, and would be deleted with it`;
    const remedy = 'To keep it, protect the Namespace from pruning first.';
    const tenants = draft.cluster.objects
      .filter(
        ({ ref, unit }) => ref.namespace === namespace && !own.includes(unit),
      )
      .map(({ ref }) => `\`${stringifyObjectRef(ref)}\``);
    if (tenants.length > 0) {
      throw new Refusal(
        error(
          'still-needed',
          `${goes}, but it holds ${listed(tenants)}.`,
          remedy,
          place,
        ),
      );
    }
    draft.report(
      warning(
        'data-destroyed',
        `${goes}, and with anything else that was put there.`,
        remedy,
        place,
      ),
    );
  }
}

/** Refuses to take an operator from a cluster that has a use for it. `own` are the units that go with it. */
export function requireUnneeded(
  draft: ClusterDraft,
  operator: InstalledOperator,
  own: Unit[],
  removeCrds: boolean,
): void {
  const { found, kept, unproven, unlisted, kindless } = dependantsOf(
    draft,
    operator,
    own,
  );
  if (found.length > 0) {
    throw new Refusal(
      error(
        'still-needed',
        `${titleOf(operator)} is still needed on \`${draft.name}\` by ${listed(found)}.`,
        wayOut(draft, kept, found.length),
        { cluster: draft.name, field: 'operator' },
      ),
    );
  }
  requireNoTenants(draft, operator, own);
  const unknown = `That \`${draft.name}\` runs no workload of ${titleOf(operator)} is not proven`;
  if (kindless) {
    draft.report(
      warning(
        'still-needed',
        `${unknown}: the cluster marks no CRD as its own, so its kinds are not known.`,
        'Check the cluster before you merge.',
      ),
    );
  }
  if (!unproven) {
    return;
  }
  const message = `${unknown} (${unproven}).`;
  const prunesCrds = removeCrds && canPruneCrds(operator);
  if (!prunesCrds && keepsCrds(draft, operator)) {
    draft.report(
      warning('still-needed', message, 'Check the cluster before you merge.'),
    );
    return;
  }
  const toRead =
    unlisted.length > 0
      ? `Let Backstage list ${quotedList(unlisted.map(({ plural, group }) => `${plural}.${group}`))} on the cluster`
      : 'Let Backstage read the cluster';
  const toKeep = prunesCrds
    ? 'leave `removeCrds` out, and delete the CRDs by hand'
    : `first keep the CRDs: have ${operator.declaredAt.path} annotate them with \`helm.sh/resource-policy: keep\`, or for a bundle \`kustomize.toolkit.fluxcd.io/prune: disabled\``;
  draft.report(
    error(
      'still-needed',
      `${message} Its CRDs could go with it, and deleting a CRD deletes its workloads.`,
      `${toRead}, or ${toKeep}.`,
    ),
  );
}

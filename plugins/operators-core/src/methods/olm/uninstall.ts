import { refOf } from '@operator-onboarding/backstage-plugin-operators-common';
import { warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { sameKind, sameRef } from '../../base/objects';
import { shellCommand } from '../../base/shellCommand';
import { Unit } from '../../repository/types';
import { InstalledOperator } from '../InstalledOperator';
import { ClusterView, Uninstallation } from '../types';
import { olmLabel } from './olmLabel';
import { objectsIn } from './operatorGroup';

/** Other Subscriptions would lose the OperatorGroup that came with this one. */
function groupSharers(
  view: ClusterView,
  { namespace, installer }: InstalledOperator,
  own: Unit[],
): string[] {
  const bringsGroup = view.cluster.objects.some(
    ({ ref, unit }) => sameKind(ref, KINDS.operatorGroup) && own.includes(unit),
  );
  const others = bringsGroup
    ? objectsIn(view, KINDS.subscription, namespace).objects.filter(
        object => !sameRef(refOf(object), installer!),
      )
    : [];
  return others.map(
    ({ metadata }) =>
      `the Subscription \`${metadata.name}\`, which uses its OperatorGroup`,
  );
}

export const olmUninstall: Uninstallation = {
  crdsDeletedBy: 'hand',
  // OLM never deletes a CRD.
  keepsCrds: () => true,
  dependants: groupSharers,
  leftBehind({ origin, namespace }) {
    const selector = olmLabel(origin!.name, namespace);
    return warning(
      'left-in-cluster',
      'OLM keeps an operator running when its Subscription is deleted.',
      `After the merge, run \`${shellCommand(['kubectl', 'delete', 'csv', '-n', namespace, '-l', selector])}\`.`,
    );
  },
};

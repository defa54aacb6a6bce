import { UninstallRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { difference } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { pruneObjects } from '../../layouts/pruneObjects';
import { titleOf } from '../../methods/describeInstall';
import { METHODS } from '../../methods/methods';
import { ClusterDraft } from '../ClusterDraft';
import { onlyInstall } from '../operators';
import { affectedClusters } from '../otherClusters';
import { partsOf } from './partsOf';
import { releaseCrds } from './releaseCrds';
import { requireUnneeded } from './requireUnneeded';

export function uninstallOperator(
  draft: ClusterDraft,
  request: UninstallRequest,
): string {
  const operator = onlyInstall(draft.inventory.operators, request.operator);
  if (!operator) {
    const wasShared = draft.plan.subjects.some(
      ({ type, name }) => type === 'operator' && name === request.operator,
    );
    if (!wasShared) {
      draft.report(
        warning(
          'operator-unknown',
          `\`${draft.name}\` gets no operator \`${request.operator}\` from this repository, so there is nothing to remove.`,
          'If you expected one, check the cluster and the name.',
          { field: 'operator' },
        ),
      );
    }
    draft.touches({ type: 'operator', name: request.operator });
    return `Uninstall \`${request.operator}\``;
  }
  const { name, namespace, owner, unit } = operator;
  const removeCrds = request.removeCrds ?? false;
  draft.touches({ type: 'operator', namespace, name, owner });
  const { units, objects } = partsOf(draft, operator);
  const removal = pruneObjects(draft.repository, draft.name, {
    objects: [...units.map(({ ref }) => ref), ...objects],
  });

  // Every cluster that shares its files loses it.
  const losers = affectedClusters(
    draft.repository,
    draft.repository.with(removal.edits),
  ).map(cluster => draft.plan.on(cluster));
  const unasked = difference(
    losers
      .filter(
        other =>
          onlyInstall(other.inventory.operators, name)?.declaredAt.path ===
          operator.declaredAt.path,
      )
      .map(other => other.name),
    request.clusters,
  );
  if (unasked.length > 0) {
    throw new Refusal(
      error(
        'cluster-not-asked',
        `${quotedList(unasked)} gets ${titleOf(operator)} from the same files, and would lose it too.`,
        'Add those to the clusters.',
        { field: 'clusters' },
      ),
    );
  }
  for (const loser of losers) {
    const there = onlyInstall(loser.inventory.operators, name);
    if (there) {
      requireUnneeded(loser, there, partsOf(loser, there).units, removeCrds);
    }
  }
  const { crdsDeletedBy, leftBehind } = METHODS[operator.method].uninstall;
  if (
    crdsDeletedBy !== 'installer' &&
    releaseCrds(draft, operator, removeCrds) === 'prepared'
  ) {
    return `Prepare to uninstall ${titleOf(operator)}`;
  }
  if (leftBehind) {
    draft.report(leftBehind(operator));
  }
  draft.apply(removal);
  draft.say(`Uninstalls ${titleOf(operator)} from \`${namespace}\``);
  draft.removalStep(unit.ref, titleOf(operator));
  draft.verify('kubectl', 'get', 'pods', '-n', namespace);
  return `Uninstall ${titleOf(operator)}`;
}

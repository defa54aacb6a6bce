import { DeleteRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal, warning } from '../../base/findings';
import { kubectl } from '../../base/kubectl';
import { sameRef } from '../../base/objects';
import { quotedList } from '../../base/quotedList';
import { inventoryOf } from '../../inventory/inventoryOf';
import { Workload } from '../../inventory/types';
import { workloadNamed } from '../../inventory/workloads';
import { ClusterDraft } from '../ClusterDraft';
import { disconnectApps } from '../connect/disconnectApps';
import { holdsData } from '../create/workloadStage';
import { requireOnlyAsked } from '../otherClusters';
import { findWorkload, subjectOf, titleOfWorkload } from '../workloads';
import { narrowWatch } from './narrowWatch';
import { destroysData, removeObjects } from './removeObjects';

/** Refuses where another unit depends on the one that applies only this workload. */
function requireUnawaited({ cluster }: ClusterDraft, workload: Workload): void {
  const { unit } = workload.primary;
  const parts = [workload.primary, ...workload.members];
  const dedicated = cluster.objects.every(
    other => other.unit !== unit || parts.includes(other),
  );
  const waiting = dedicated
    ? cluster.units.filter(other =>
        other.dependsOn.some(ref => sameRef(ref, unit.ref)),
      )
    : [];
  const others = waiting.filter(
    other =>
      cluster.objects.some(
        deployed => deployed.unit === other && !parts.includes(deployed),
      ) || other.external,
  );
  if (others.length > 0) {
    throw new Refusal(
      error(
        'still-needed',
        `${quotedList(others.map(({ ref }) => ref.name))} waits for the ${titleOfWorkload(workload)}.`,
        `Take \`${unit.ref.name}\` out of its \`dependsOn\` first.`,
        { path: others[0].declaredAt?.path },
      ),
    );
  }
}

export function deleteWorkload(
  draft: ClusterDraft,
  request: DeleteRequest,
): string {
  const workload = findWorkload(draft, request.workload);
  // Where clusters share its folder, this plan removed it from all of them with the first.
  const original =
    workload ??
    workloadNamed(
      inventoryOf(draft.plan.input.repository, draft.name, draft.recipes),
      request.workload,
    );
  if (!original) {
    draft.report(
      warning(
        'workload-unknown',
        `\`${draft.name}\` gets no workload \`${request.workload}\` from this repository, so there is nothing to remove.`,
        'If you expected one, check the cluster and the name.',
        { field: 'workload' },
      ),
    );
    return `Remove \`${request.workload}\``;
  }
  const { ref, primary, members } = original;
  const title = titleOfWorkload(original);
  draft.touches(subjectOf(original));
  if (!workload) {
    disconnectApps(draft, original, request.clusters);
    return `Remove ${title}`;
  }
  const destroy = destroysData(request.destroyData, ref.name);
  requireUnawaited(draft, workload);
  const before = draft.repository;
  const outcome = removeObjects(draft, [primary, ...members], {
    destroy,
    primary,
  });
  requireOnlyAsked(draft, before, request.clusters, [ref]);
  if (outcome === 'prepared') {
    return `Prepare to ${destroy ? 'destroy' : 'remove'} ${title}`;
  }
  disconnectApps(draft, workload, request.clusters);
  draft.removalStep(primary.unit.ref, `the ${title}`);
  const kept = !destroy && holdsData(draft.recipes, primary.object, true);
  draft.plan.asExempt(() => narrowWatch(draft, workload, kept));
  draft.verify(...kubectl('get', ref));
  return `${destroy ? 'Destroy' : 'Remove'} ${title}`;
}

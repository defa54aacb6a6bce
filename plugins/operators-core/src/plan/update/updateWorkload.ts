import {
  ANNOTATIONS,
  refOf,
  stringifyObjectRef,
  UpdateRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal, warning } from '../../base/findings';
import { kubectl } from '../../base/kubectl';
import { withAnnotations } from '../../base/objects';
import { quotedList } from '../../base/quotedList';
import { Workload } from '../../inventory/types';
import { StageFile } from '../../methods/stage';
import { parentOf } from '../../repository/paths';
import { ClusterDraft } from '../ClusterDraft';
import { followChange } from '../connect/followChange';
import { mapObjects, objectsOf } from '../create/Blueprint';
import { policyLabelsOf } from '../create/deliverWorkload';
import { refuseLiveNamesakes } from '../create/nameInUse';
import { holdsData, workloadStage } from '../create/workloadStage';
import { editObject } from '../edit/editObject';
import { closeGaps } from '../mend/closeGaps';
import { withLabels } from '../nova/schedule';
import { requireOnlyAsked } from '../otherClusters';
import { carrierOf } from '../privileges/ExemptChange';
import { destroysData, removeObjects } from '../remove/removeObjects';
import { warnOfStrays } from '../strayOverlays';
import { requireWorkload, subjectOf, titleOfWorkload } from '../workloads';
import { changeOf } from './changeOf';

function addParts(
  draft: ClusterDraft,
  workload: Workload,
  files: StageFile[],
): void {
  const { ref, primary } = workload;
  const taken = objectsOf(files).find(object =>
    draft.cluster.find(refOf(object)),
  );
  if (taken) {
    throw new Refusal(
      error(
        'name-in-use',
        `\`${ref.namespace}\` already has a ${taken.kind} \`${taken.metadata.name}\`, which is not part of \`${ref.name}\`.`,
        'Choose another name.',
        { field: 'values' },
      ),
    );
  }
  const parts = mapObjects(files, object =>
    withLabels(
      withAnnotations(object, {
        [ANNOTATIONS.workload]: stringifyObjectRef(ref),
      }),
      policyLabelsOf(workload),
    ),
  );
  refuseLiveNamesakes(draft, objectsOf(parts), 'values');
  const description = `Add ${objectsOf(files)
    .map(({ kind, metadata }) => `${kind} \`${metadata.name}\``)
    .join(', ')}`;
  const stage = workloadStage(draft.recipes, parts, {
    name: ref.name,
    namespace: ref.namespace,
    description,
    primary: primary.object,
  });
  draft.deliver(stage, { into: parentOf(primary.declaredAt.path) });
  draft.say(description.replace('Add', 'Adds'));
}

/** Changes a workload in Git. A promotion works the change out in its own way. */
export function updateWorkload(
  draft: ClusterDraft,
  request: UpdateRequest,
  workOut = changeOf,
): string {
  const workload = requireWorkload(draft, request.workload, 'workload');
  const { ref, primary, members } = workload;
  const title = titleOfWorkload(workload);
  const before = draft.repository;
  draft.touches(subjectOf(workload));
  if (request.mend?.length) {
    return closeGaps(draft, workload, request);
  }
  const destroy = destroysData(request.destroyData, ref.name);

  const { changed, added, removed, fields } = workOut(draft, workload, request);
  if (
    destroy &&
    !removed.some(part => holdsData(draft.recipes, part.object, false))
  ) {
    draft.report(
      warning(
        'data-kept',
        'Choosing to destroy the data changes nothing here, because no resource that holds data leaves Git.',
        'The other findings say what becomes of an entry that leaves a list.',
        { field: 'destroyData' },
      ),
    );
  }
  // A removal may first need a pull request that prepares it. The rest of the change then waits too.
  if (
    removed.length > 0 &&
    removeObjects(draft, removed, { destroy }) === 'prepared'
  ) {
    requireOnlyAsked(
      draft,
      before,
      request.clusters,
      removed.map(part => part.ref),
    );
    return `Prepare to change ${title}`;
  }
  const scope = {
    clusters: request.clusters,
    objects: changed.map(({ deployed }) => deployed.ref),
  };
  changed.forEach(({ deployed, after }) =>
    draft.plan.asExempt(
      () => editObject(draft, deployed, after, scope),
      carrierOf(deployed),
    ),
  );
  if (added.length > 0) {
    addParts(draft, workload, added);
  }
  requireOnlyAsked(draft, before, request.clusters, [
    ...[primary, ...members].map(part => part.ref),
    ...objectsOf(added).map(refOf),
  ]);
  warnOfStrays(draft, before);
  followChange(draft, workload, request.clusters);
  if (fields.length > 0) {
    draft.say(`Changes ${quotedList(fields)} of the ${title}`);
    draft.step(primary.unit.ref, `Change the ${title}`);
    draft.verify(...kubectl('get', ref));
  }
  return `Change ${title}`;
}

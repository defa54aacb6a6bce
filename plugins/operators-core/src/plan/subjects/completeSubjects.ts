import {
  ANNOTATIONS,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { differenceBy, isEqual } from 'lodash';
import { inventoryOf } from '../../inventory/inventoryOf';
import { Workload } from '../../inventory/types';
import { annotationOf } from '../../methods/recognition';
import { DeployedObject, Repository } from '../../repository/types';
import { affectedClusters } from '../otherClusters';
import { PlanDraft } from '../PlanDraft';
import { Subject } from '../types';
import { subjectOf } from '../workloads';

/** The workloads that the edits changed, and those of their parts that have an owner of their own. */
function changedWorkloads(
  { repository, input }: PlanDraft,
  before: Repository,
  cluster: string,
): Subject[] {
  const after = repository.cluster(cluster)!;
  const { workloads, otherResources } = inventoryOf(
    before,
    cluster,
    input.recipes,
  );
  const now = inventoryOf(repository, cluster, input.recipes);
  const membersNow = new Map(
    now.workloads.map(({ ref, members }) => [stringifyObjectRef(ref), members]),
  );
  const changedParts = ({ ref: own, primary, members }: Workload) => [
    ...[primary, ...members].filter(
      ({ ref, object }) => !isEqual(object, after.find(ref)?.object),
    ),
    // A topic or the like joins whichever workload it names.
    ...differenceBy(
      membersNow.get(stringifyObjectRef(own)),
      members,
      ({ ref }: DeployedObject) => stringifyObjectRef(ref),
    ),
  ];
  return [...workloads, ...otherResources].flatMap(workload =>
    changedParts(workload)
      .flatMap(({ ref, object }) => {
        const owner = annotationOf(object, ANNOTATIONS.owner);
        return owner ? [workload, { ref, owner }] : [workload];
      })
      .map(each => ({ ...subjectOf(each), cluster })),
  );
}

/**
 * Adds what a request changed besides what it named. This is read from the
 * edits, so it holds whichever file, patch or variable a verb went through.
 */
export function completeSubjects(
  draft: PlanDraft,
  before: Repository,
  named: Subject[],
): void {
  for (const cluster of affectedClusters(before, draft.repository)) {
    // Whoever changes a file that several clusters apply changes them all.
    if (!named.some(subject => subject.cluster === cluster)) {
      draft.subjects.push(...named.map(subject => ({ ...subject, cluster })));
    }
    if (named.some(({ type }) => type === 'workload')) {
      draft.subjects.push(...changedWorkloads(draft, before, cluster));
    }
  }
}

import { UpdateRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, isEmpty } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { Workload } from '../../inventory/types';
import { Draft } from '../../layouts/Draft';
import { joinFluxUnit } from '../../layouts/flux/joinFluxUnit';
import { titleOf } from '../../methods/describeInstall';
import { ClusterDraft } from '../ClusterDraft';
import { workloadStage } from '../create/workloadStage';
import { requireOnlyAsked } from '../otherClusters';
import { carrierOf } from '../privileges/ExemptChange';
import { listOf } from '../remove/leftovers';
import { setProtection } from '../remove/protection';
import { findWorkload, titleOfWorkload } from '../workloads';
import { isUngated, isUnprotected, orderGapOf } from './gaps';

type Gap = NonNullable<UpdateRequest['mend']>[number];

/** Makes its edits, where the gap is there, and says what they do. */
type Closer = (
  draft: ClusterDraft,
  workload: Workload,
  clusters: string[],
) => string | undefined;

const protection: Closer = (draft, { primary, members }, clusters) => {
  const exposed = [primary, ...members].filter(part =>
    isUnprotected(draft.recipes, part),
  );
  const before = draft.repository;
  for (const part of exposed) {
    draft.plan.asExempt(
      () => setProtection(draft, part, true, { clusters, objects: [part.ref] }),
      carrierOf(part),
    );
  }
  requireOnlyAsked(
    draft,
    before,
    clusters,
    exposed.map(({ ref }) => ref),
  );
  return exposed.length > 0
    ? `Protects ${listOf(exposed)} from pruning`
    : undefined;
};

const order: Closer = (draft, workload) => {
  const gap = orderGapOf(draft.cluster, workload);
  if (!gap) {
    return undefined;
  }
  const { ref } = workload.primary.unit;
  const before = draft.repository;
  draft.addDependency(ref, gap.operator.unit.ref);
  if (draft.repository === before) {
    throw new Refusal(
      error(
        'order-not-guaranteed',
        `\`${ref.name}\` cannot be made to wait for ${titleOf(gap.operator)}.`,
        'By hand, apply the two from separate Kustomizations, in order.',
        { path: workload.primary.unit.declaredAt?.path },
      ),
    );
  }
  return `Makes \`${ref.name}\` wait for ${titleOf(gap.operator)}`;
};

/** The unit gets what it would have, had the workload been created into its folder. */
const gate: Closer = (draft, workload) => {
  if (!isUngated(draft.recipes, workload)) {
    return undefined;
  }
  const { object, unit, ref, declaredAt } = workload.primary;
  const stage = workloadStage(
    draft.recipes,
    [{ name: declaredAt.path, objects: [object] }],
    { name: ref.name, namespace: ref.namespace, description: '' },
  );
  const edit = new Draft(draft.repository, draft.name, draft.facts);
  edit.expected.push(object);
  joinFluxUnit(edit, unit, stage, []);
  draft.plan.asExempt(() => draft.apply(edit));
  return edit.edits.size > 0
    ? `Makes \`${unit.ref.name}\` Ready only once the ${titleOfWorkload(workload)} is healthy`
    : undefined;
};

const GAPS: Record<Gap, { close: Closer; title: string }> = {
  protection: { close: protection, title: 'prune protection' },
  order: { close: order, title: 'a wait for its operator' },
  gate: { close: gate, title: 'a health gate' },
};

/** Gives a workload that was written by hand the safeguards that a created one has. */
export function closeGaps(
  draft: ClusterDraft,
  workload: Workload,
  request: UpdateRequest,
): string {
  const { mend = [], values, secrets, clusters } = request;
  if (!isEmpty(values) || !isEmpty(secrets)) {
    throw new Refusal(
      error(
        'request-invalid',
        '`mend` does not go with `values` or `secrets`.',
        'Make those a request of their own.',
        { field: 'mend' },
      ),
    );
  }
  const title = `Give the ${titleOfWorkload(workload)} ${mend.map(gap => GAPS[gap].title).join(' and ')}`;
  // Each edit makes a new model, in which the next must find the workload again.
  const done = mend.map(gap =>
    GAPS[gap].close(draft, findWorkload(draft, request.workload)!, clusters),
  );
  compact(done).forEach(sentence => draft.say(sentence));
  if (done.some(Boolean)) {
    draft.step(workload.primary.unit.ref, title);
  }
  return title;
}

import { compact, difference } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { sameKind, sameRef } from '../../base/objects';
import { liveObject } from '../../checks/liveObject';
import { pruneObjects } from '../../layouts/pruneObjects';
import { DeployedObject } from '../../repository/types';
import { ClusterDraft } from '../ClusterDraft';
import { holdsData } from '../create/workloadStage';
import { carrierOf } from '../privileges/ExemptChange';
import {
  explainDestroyed,
  explainKept,
  explainLifted,
  explainPruned,
  listOf,
} from './leftovers';
import { isPrepared, protectionOf, setProtection } from './protection';

const FIELD = { field: 'destroyData' };

/** Whether a request asks for data to be destroyed, which takes the name, typed. */
export function destroysData(typed: string | undefined, name: string): boolean {
  if (typed !== undefined && typed !== name) {
    throw new Refusal(
      error(
        'request-invalid',
        `To destroy the data of \`${name}\`, type its name exactly.`,
        `Type \`${name}\`, or leave the field empty to keep the data.`,
        FIELD,
      ),
    );
  }
  return typed !== undefined;
}

/** The engine reads the protection from the live object, so Git's word is not enough. */
function requireApplied(
  draft: ClusterDraft,
  objects: DeployedObject[],
  destroy: boolean,
): void {
  const seen = objects.map(deployed => ({
    deployed,
    live: liveObject(draft, deployed.object),
  }));
  const behind = seen.filter(
    ({ deployed, live }) =>
      live.proven &&
      live.value &&
      !isPrepared(draft, deployed, { destroy, object: live.value }),
  );
  const [unread] = compact(seen.map(({ live }) => !live.proven && live.reason));
  const state = destroy ? 'lifted' : 'in place';
  if (behind.length > 0) {
    const { unit } = behind[0].deployed;
    // An Application that we did not write may have a diff that misses annotations.
    const stalled =
      destroy && unit.engine === 'argocd'
        ? ` If its Application is Synced already, run \`argocd app sync ${unit.ref.name}\`.`
        : '';
    throw new Refusal(
      error(
        'protection-not-applied',
        `In Git the prune protection of ${listOf(behind.map(({ deployed }) => deployed))} is ${state}, but \`${draft.name}\` does not show that yet.`,
        `Run this again once the cluster has applied the last merge.${stalled}`,
      ),
    );
  }
  if (unread) {
    const message = `That the prune protection of ${listOf(objects)} is ${state} on \`${draft.name}\` is not proven (${unread}).`;
    if (destroy) {
      throw new Refusal(
        error(
          'protection-not-applied',
          message,
          'Run this again when Backstage can read the cluster.',
        ),
      );
    }
    draft.report(
      warning(
        'protection-not-applied',
        message,
        'Before you merge, check the annotations of the live objects.',
      ),
    );
  }
}

/** Changes the protection of `objects`, which are some or all of `data`. */
function prepare(
  draft: ClusterDraft,
  { data, objects }: Record<'data' | 'objects', DeployedObject[]>,
  destroy: boolean,
): void {
  objects.forEach(deployed =>
    draft.plan.asExempt(
      () => setProtection(draft, deployed, !destroy),
      carrierOf(deployed),
    ),
  );
  draft.plan.firstOfTwo = true;
  const again =
    'Once it is merged and applied, run the same request again to open the second.';
  draft.say(
    `${destroy ? 'Lifts the prune protection of' : 'Protects from pruning'} ${listOf(objects)}`,
  );
  draft.step(
    objects[0].unit.ref,
    `${destroy ? 'Lift' : 'Add'} the prune protection`,
  );
  draft.report(
    destroy
      ? explainLifted(draft, data, again)
      : warning(
          'data-kept',
          `The data of ${listOf(objects)} is not yet safe from pruning, so this first of two pull requests only adds that protection.`,
          again,
        ),
  );
}

/**
 * Takes objects out of Git. Where the prune protection of those that hold data
 * is not yet as wanted, this change only prepares that.
 */
export function removeObjects(
  draft: ClusterDraft,
  objects: DeployedObject[],
  { destroy, primary }: { destroy: boolean; primary?: DeployedObject },
): 'prepared' | 'removed' {
  const data = objects.filter(
    deployed =>
      holdsData(draft.recipes, deployed.object, deployed === primary) ||
      // We can neither edit an encrypted Secret nor read a live one.
      (!sameKind(deployed.ref, KINDS.secret) &&
        protectionOf(deployed.object, deployed.unit.engine) !== 'none'),
  );
  const unprepared = data.filter(
    deployed => !isPrepared(draft, deployed, { destroy }),
  );
  if (unprepared.length > 0) {
    prepare(draft, { data, objects: unprepared }, destroy);
    return 'prepared';
  }
  const others = difference(objects, data);
  draft.report(...explainPruned(draft, others, destroy ? objects : others));
  if (data.length > 0) {
    requireApplied(draft, data, destroy);
    draft.report(
      ...(destroy
        ? explainDestroyed(draft, data)
        : explainKept(
            draft,
            data,
            primary && data.includes(primary) ? others : [],
          )),
    );
  }
  const refs = objects.map(({ ref }) => ref);
  // A Nova policy is among a workload's parts, but the planner wrote it.
  const asked = objects.filter(
    deployed =>
      deployed === primary || !sameKind(deployed.ref, KINDS.schedulePolicy),
  );
  draft.plan.asExempt(
    () =>
      draft.apply(
        pruneObjects(draft.repository, draft.name, { objects: refs }),
      ),
    ({ ref }) => !asked.some(other => sameRef(other.ref, ref)),
  );
  draft.say(`Takes ${listOf(objects)} out of Git`);
  return 'removed';
}

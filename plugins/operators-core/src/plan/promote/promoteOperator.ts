import {
  CreateRequest,
  OperatorSettings,
  PromoteOperatorRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal } from '../../base/findings';
import { titleOf } from '../../methods/describeInstall';
import { compareVersions } from '../../recipes/compareVersions';
import { ClusterDraft } from '../ClusterDraft';
import { onlyInstall } from '../operators';
import { upgradeOperator } from '../upgrade/upgradeOperator';
import { Comparison } from './Comparison';
import {
  describeOperator,
  PromotionSource,
  SourceOperator,
} from './PromotionSource';

/** How a target that lacks a workload's operator gets it: in the source's version. */
export function installLike(
  { cluster }: ClusterDraft,
  { operator }: PromotionSource,
  asked: CreateRequest['install'],
): CreateRequest['install'] {
  if (!operator) {
    return asked;
  }
  // The target may have no OLM, and its config may prescribe a method.
  const isPortable = !operator.olm && !cluster.settings.defaults?.method;
  return {
    version: operator.version,
    ...(isPortable && { method: operator.method }),
    ...asked,
  };
}

/** A channel or a tag means the same on two clusters only if both install that way. */
function pinOf(source: SourceOperator, target: SourceOperator) {
  const { version, olm, baseRepo } = source;
  const settings: OperatorSettings = { version };
  if (olm?.channel && target.olm) {
    settings.olm = olm;
  }
  if (baseRepo?.tag && target.baseRepo) {
    settings.baseRepo = { tag: baseRepo.tag };
  }
  return settings;
}

/** Moves the target's operator to the source's version. Its settings stay. */
export function promoteOperator(
  draft: ClusterDraft,
  request: PromoteOperatorRequest,
  origin: PromotionSource,
): string {
  const { operator: name, clusters, from } = request;
  const upgrade = { verb: 'upgrade' as const, operator: name, clusters };
  const operator = onlyInstall(draft.inventory.operators, name);
  if (!operator) {
    // An upgrade refuses a missing operator, and says what to do.
    return upgradeOperator(draft, upgrade);
  }
  const { namespace, owner } = operator;
  draft.touches({ type: 'operator', namespace, name, owner });
  const source = origin.operator!;
  const target = describeOperator(draft, operator);
  if (!source.version) {
    throw new Refusal(
      error(
        'version-unavailable',
        `Git pins no exact version of ${titleOf(operator)} on \`${from}\`, and the cluster does not tell which one runs.`,
        `Pin one there, or upgrade \`${draft.name}\` to a version that you name.`,
        { field: 'from' },
      ),
    );
  }
  const title = `Promote ${titleOf(operator)} ${source.version} from \`${from}\``;
  const comparison = new Comparison(draft, request);
  const order = target.version
    ? compareVersions(source.version, target.version)
    : 1;
  const version =
    order !== 0 &&
    comparison.settle({
      id: 'version',
      label: 'Version',
      source: source.version,
      target: target.version,
      stays: order < 0 ? 'larger' : undefined,
    });
  comparison.conclude();
  if (version !== source.version) {
    return title;
  }
  const moved = upgradeOperator(draft, {
    ...upgrade,
    ...pinOf(source, target),
  });
  // A title must not hide a rollback.
  return order < 0 ? moved : title;
}

import { ClusterDiff } from '../checks/ClusterDiff';
import { Cluster, Unit } from '../repository/types';

/** Whether the change edits or brings a chart that was not rendered. */
export const hasUnrenderedChart = ({
  before,
  after,
}: {
  before?: Cluster;
  after: Cluster;
}): boolean =>
  [...(after.unrendered?.keys() ?? [])].some(
    key => !before?.unrendered?.has(key),
  );

/** Whether a chart that is not seen into may still hold what a unit applied, which then only seems to be gone. */
export function isOutOfSight(diff: ClusterDiff, unit: Unit): boolean {
  const now = diff.after.unit(unit.ref);
  if (!now) {
    return unit.parent !== undefined && isOutOfSight(diff, unit.parent);
  }
  const tookOver = unit.chart === undefined && now.external !== undefined;
  return now.chart !== undefined && (tookOver || hasUnrenderedChart(diff));
}

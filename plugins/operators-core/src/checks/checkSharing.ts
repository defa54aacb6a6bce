import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { difference, isEqual, uniq } from 'lodash';
import { note, warning } from '../base/findings';
import { KINDS } from '../base/kinds';
import { listPaths, quotedList } from '../base/quotedList';
import { parentOf } from '../repository/paths';
import { Cluster } from '../repository/types';
import { ClusterDiff, CheckInput } from './ClusterDiff';

/** What a cluster gets from outside this repository. */
const externalsOf = ({ units, kustomizations }: Cluster) => [
  units.filter(unit => unit.external).map(unit => unit.object),
  kustomizations.flatMap(file => file.content.helmCharts ?? file.remotes),
];

/** An Application for another cluster changes nothing that runs beside Argo CD. */
function deploysDifferently({
  before,
  after,
  changed,
  removed,
}: ClusterDiff): boolean {
  return (
    [...changed, ...removed].some(
      ({ ref }) => ref.group !== KINDS.application.group,
    ) || !isEqual(externalsOf(before), externalsOf(after))
  );
}

/** Names all the clusters that a change reaches through files that they share. */
export function checkSharing(
  input: CheckInput,
  diffs: ClusterDiff[],
): Finding[] {
  const { before, after, clusters } = input;
  const affected = diffs.filter(
    diff =>
      diff.after.engine === 'flux' ||
      clusters.includes(diff.after.name) ||
      deploysDifferently(diff),
  );
  const shared = [...after.snapshot.edits.keys()]
    .filter(path => before.snapshot.read(path) !== after.snapshot.read(path))
    .map(path => ({
      path,
      names: affected
        .filter(
          diff => diff.after.reached.has(path) || diff.before.reached.has(path),
        )
        .map(diff => diff.after.name),
    }))
    .filter(
      ({ names }) => names.length > 1 || difference(names, clusters).length > 0,
    );
  if (shared.length === 0) {
    return [];
  }
  const names = uniq(shared.flatMap(each => each.names));
  const unasked = difference(names, clusters);
  const folders = listPaths(uniq(shared.map(({ path }) => parentOf(path))));
  return [
    (unasked.length > 0 ? warning : note)(
      'shared-folder',
      `The change to ${folders} reaches ${quotedList(names)}.`,
      unasked.length > 0
        ? `Merge it only if it is also meant for ${quotedList(unasked)}, or set \`operators.repositories[].layout\` to \`foothold\` or other folders of each cluster's own.`
        : 'Review it for each of them: they all get it at once.',
      { path: shared[0].path },
    ),
  ];
}

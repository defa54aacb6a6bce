import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error, warning } from '../base/findings';
import { listPaths } from '../base/quotedList';
import { KUSTOMIZATION_FILES } from '../repository/kustomize/Kustomization';
import { nameOf, parentOf, pathBelow } from '../repository/paths';
import { clustersIncluding } from '../repository/sharing';
import { Cluster } from '../repository/types';
import { ClusterDiff, CheckInput } from './ClusterDiff';

const MANIFEST_NAME = /^[^.].*\.(ya?ml|json)$/;

/** Helm reads all that is in a chart's folder. */
const reaches = ({ reached, units }: Cluster, path: string) =>
  reached.has(path) ||
  units.some(({ chart }) => chart && pathBelow(chart, path));

function dropped(
  { input, before, after, removed }: ClusterDiff,
  added: string[],
): Finding[] {
  // A cluster that gets its own copy of a folder loses nothing.
  const isCopied = (path: string) =>
    removed.length === 0 && added.some(copy => nameOf(copy) === nameOf(path));
  const paths = [...before.reached].filter(
    path =>
      !after.reached.has(path) &&
      input.after.snapshot.has(path) &&
      !isCopied(path),
  );
  if (paths.length === 0) {
    return [];
  }
  const hider = added.find(
    path =>
      KUSTOMIZATION_FILES.includes(nameOf(path)) &&
      pathBelow(parentOf(path), paths[0]),
  );
  // To take something off one cluster rightly leaves the files that others use.
  const stillUsed =
    !hider &&
    paths.every(path => clustersIncluding(input.after, path).length > 0);
  return [
    (stillUsed ? warning : error)(
      'file-dropped',
      `\`${after.name}\` would no longer apply ${listPaths(paths)}, and would prune what is there.`,
      hider
        ? `The folder had no kustomization file, so all of it was applied. List every file in \`${hider}\`.`
        : 'Keep the files listed, or delete them if they are meant to go.',
      { cluster: after.name, path: hider ?? paths[0] },
    ),
  ];
}

/** Every new file is reached from an entry point, and all that was reached still is. */
export function checkIncluded(
  { before, after }: CheckInput,
  diffs: ClusterDiff[],
): Finding[] {
  const added = [...after.snapshot.edits.keys()].filter(
    path => after.snapshot.has(path) && !before.snapshot.has(path),
  );
  const unreached = added
    .filter(path => MANIFEST_NAME.test(nameOf(path)))
    .filter(path => !diffs.some(diff => reaches(diff.after, path)))
    .map(path =>
      error(
        'file-not-reached',
        `No cluster would apply the new file \`${path}\`.`,
        "List it in a kustomization that the cluster's entry point reaches, or set `operators.repositories[].layout` to folders that it does.",
        { path },
      ),
    );
  return [...unreached, ...diffs.flatMap(diff => dropped(diff, added))];
}

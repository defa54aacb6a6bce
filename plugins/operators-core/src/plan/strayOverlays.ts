import { difference } from 'lodash';
import { warning } from '../base/findings';
import { stringsIn } from '../repository/fields';
import { KUSTOMIZATION_FILES } from '../repository/kustomize/Kustomization';
import { joinPath, nameOf, parentOf } from '../repository/paths';
import { clustersIncluding } from '../repository/sharing';
import { Repository } from '../repository/types';
import { Fields } from '../yaml/pointer';
import { ClusterDraft } from './ClusterDraft';
import { changedPaths } from './otherClusters';

export const INCLUDING_FIELDS = ['resources', 'bases', 'components'];

const includersByRepository = new WeakMap<Repository, Map<string, string[]>>();

/** By file or folder, the kustomizations that list it. */
function includersIn(repository: Repository): Map<string, string[]> {
  const known = includersByRepository.get(repository);
  if (known) {
    return known;
  }
  const { snapshot } = repository;
  const includers = new Map<string, string[]>();
  for (const path of snapshot.paths()) {
    const [content] = KUSTOMIZATION_FILES.includes(nameOf(path))
      ? (snapshot.yaml(path)!.documents as Fields[])
      : [];
    for (const entry of INCLUDING_FIELDS.flatMap(field =>
      stringsIn(content?.[field]),
    )) {
      const included = joinPath(parentOf(path), entry);
      includers.set(included, [...(includers.get(included) ?? []), path]);
    }
  }
  includersByRepository.set(repository, includers);
  return includers;
}

/**
 * The kustomizations that build on some files, and that no known cluster
 * applies. They may be the overlays of clusters that Backstage does not know.
 */
export function strayOverlays(draft: ClusterDraft, paths: string[]): string[] {
  const { repository } = draft.plan.input;
  const includers = includersIn(repository);
  const found = new Set(paths);
  for (const path of found) {
    [path, parentOf(path)]
      .flatMap(included => includers.get(included) ?? [])
      .forEach(includer => found.add(includer));
  }
  return difference([...found], paths).filter(
    path => clustersIncluding(repository, path).length === 0,
  );
}

/** Warns where the edits since `before` also reach a stray overlay. */
export function warnOfStrays(draft: ClusterDraft, before: Repository): void {
  const [path] = strayOverlays(draft, changedPaths(before, draft.repository));
  if (path) {
    draft.report(
      warning(
        'shared-folder',
        `${path} builds on a file that changes, and belongs to no cluster that is known here.`,
        'If a cluster applies it, that cluster gets this change too.',
        { path },
      ),
    );
  }
}

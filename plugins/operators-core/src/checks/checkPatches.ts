import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '../base/findings';
import { Cluster, IncludedKustomization } from '../repository/types';
import { ClusterDiff, introduced } from './ClusterDiff';

const bringsUnseen = ({ remotes, content }: IncludedKustomization) =>
  remotes.length > 0 ||
  ['helmCharts', 'generators', 'transformers', 'replacements'].some(
    field => content[field],
  ) ||
  /:\/\/|github\.com/.test(String(content.components));

function unmatchedPatches({ kustomizations }: Cluster): Finding[] {
  return kustomizations.flatMap(({ path, unit, unmatched = [] }) => {
    const isSure =
      unmatched.length > 0 &&
      !kustomizations.some(other => other.unit === unit && bringsUnseen(other));
    return (isSure ? unmatched : []).map(({ definedAt, ref }) =>
      error(
        'build-fails',
        `\`${path}\` does not build: it has a patch for the ${ref.kind} \`${ref.name}\`, and no such object.`,
        'Correct the name and namespace in the patch, or remove it.',
        { path: definedAt.path },
      ),
    );
  });
}

/** Kustomize fails on a patch that has no `target`, and names no object of its build. */
export const checkPatches = (diff: ClusterDiff): Finding[] =>
  introduced(diff, unmatchedPatches);

import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { warning } from '../base/findings';
import { ClusterDiff, placeOf } from '../checks/ClusterDiff';
import { isUnprotected } from '../plan/mend/gaps';
import { byWorkload, firstFew } from './data';
import { keepingLineOf } from './losses';

/** What holds data is protected from pruning. */
export function checkProtection(diff: ClusterDiff): Finding[] {
  const { input, before, after } = diff;
  const exposed = after.objects.filter(deployed => {
    if (!isUnprotected(input.recipes, deployed)) {
      return false;
    }
    const old = before.find(deployed.ref);
    return !old || !isUnprotected(input.recipes, old);
  });
  return byWorkload(diff, 'after', exposed).map(group =>
    warning(
      'data-unprotected',
      `Nothing protects ${firstFew(group)} from pruning, so a rename, a move or a slip in Git would delete the data.`,
      `Annotate ${group.length > 1 ? 'each' : 'it'} with \`${keepingLineOf(group[0])}\`.`,
      placeOf(diff, group[0]),
    ),
  );
}

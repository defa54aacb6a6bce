import { PromoteRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { ClusterDraft } from '../ClusterDraft';
import { promoteOperator } from './promoteOperator';
import { promoteWorkload } from './promoteWorkload';
import { requireSource, sourceKeyOf } from './PromotionSource';

/** Takes a workload, or an operator's version, from another cluster to this one. */
export function promote(draft: ClusterDraft, request: PromoteRequest): string {
  const { input } = draft.plan;
  const source =
    input.sources?.[sourceKeyOf(request)] ??
    requireSource({ ...input, repository: draft.repository }, request);
  return 'operator' in request
    ? promoteOperator(draft, request, source)
    : promoteWorkload(draft, request, source);
}

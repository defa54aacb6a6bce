import {
  PullRequest,
  PullRequests,
  StaleError,
} from '@operator-onboarding/backstage-plugin-operators-node';

/**
 * Leaves a branch with its oldest pull request, and throws unless that is the
 * one just created. Gitea and GitLab look for a twin before they insert, so two
 * calls at once both pass.
 */
export async function closeTwins(
  pulls: Pick<PullRequests, 'list' | 'close'>,
  branch: string,
  created: number,
): Promise<PullRequest> {
  const [first, ...twins] = await pulls.list(branch);
  for (const twin of twins) {
    await pulls.close(twin);
  }
  if (first?.number !== created) {
    throw new StaleError(`Another run has taken \`${branch}\`.`);
  }
  return first;
}

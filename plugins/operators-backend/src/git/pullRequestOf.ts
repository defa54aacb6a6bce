import { ListedPullRequest } from './types';

/** The fields of a pull request that GitHub and Gitea have in common. */
export interface HostPullRequest {
  number: number;
  html_url: string;
  title: string;
  body: string | null;
  state: string;
  merged_at?: string | null;
  draft?: boolean;
  head: { ref: string; sha: string; repo: { id: number } | null };
  base: { ref: string; repo: { id: number } };
  labels: { name: string }[] | null;
  requested_reviewers?: ({ login: string } | null)[] | null;
}

/** Whether it comes from the repository itself and not a fork, and from this branch if one is given. */
export function isFromBranch(
  { head, base }: HostPullRequest,
  branch = head.ref,
): boolean {
  return head.repo?.id === base.repo.id && head.ref === branch;
}

export function pullRequestOf(
  pull: HostPullRequest,
  teamReviewers: string[],
): ListedPullRequest {
  return {
    number: pull.number,
    url: pull.html_url,
    title: pull.title,
    body: pull.body ?? '',
    branch: pull.head.ref,
    commit: pull.head.sha,
    fromFork: !isFromBranch(pull),
    base: pull.base.ref,
    open: pull.state === 'open',
    merged: Boolean(pull.merged_at),
    draft: pull.draft ?? false,
    labels: (pull.labels ?? []).map(label => label.name),
    reviewers: (pull.requested_reviewers ?? []).flatMap(
      user => user?.login ?? [],
    ),
    teamReviewers,
  };
}

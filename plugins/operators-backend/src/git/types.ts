import {
  BranchContent,
  PullRequest,
  PullRequests,
  WritableGitHost,
} from '@operator-onboarding/backstage-plugin-operators-node';

/** New entries by path. `undefined` deletes. */
export type TreeEdits = BranchContent['edits'];
export type PullRequestText = Pick<PullRequest, 'title' | 'body'>;
export type NewPullRequest = Parameters<PullRequests['create']>[0];
/** The built-in hosts all say whether a pull request was merged. */
export type ListedPullRequest = PullRequest & { merged: boolean };
export type BranchState = Awaited<ReturnType<WritableGitHost['branch']>>;

export interface Timing {
  /** How long one API request may take. */
  requestMs: number;
  /** How long the download of a whole repository may take. */
  archiveMs: number;
  /** The unit of every wait between attempts. */
  secondMs: number;
}

/** On whose behalf, and for how long, a host is called. */
export interface CallOptions {
  /** Used in place of the integration's credentials. */
  token?: string;
  signal?: AbortSignal;
}

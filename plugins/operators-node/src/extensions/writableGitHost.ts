import { ConflictError } from '@backstage/errors';
import { GitHost } from './gitHosts';
import { PullRequestReviews } from './pullRequestReviews';

/**
 * A file, a symbolic link or a submodule, as Git lists it.
 *
 * @public
 */
export interface GitEntry {
  sha: string;
  mode: string;
  /** The content, where the host may not have it yet. */
  text?: string;
}

/**
 * All that a commit holds, by path.
 *
 * @public
 */
export interface GitTree {
  sha: string;
  entries: ReadonlyMap<string, GitEntry>;
  /** The hash of each folder below the root. */
  folders: ReadonlyMap<string, string>;
}

/**
 * A commit with its tree.
 *
 * @public
 */
export interface GitRevision {
  commit: string;
  tree: GitTree;
}

/**
 * How a branch stands to its base.
 *
 * @public
 */
export interface GitComparison {
  mergeBase: string;
  /** Those that only the branch has, newest first. */
  commits: { sha: string; message: string; parents: string[] }[];
}

/**
 * What a branch is to hold.
 *
 * @public
 */
export interface BranchContent {
  branch: string;
  base: GitRevision;
  /** All by which the branch is to differ from `base`. `undefined` deletes. */
  edits: ReadonlyMap<string, GitEntry | undefined>;
  message: string;
}

/**
 * What the branch of an open pull request is to hold. Its `edits` also name
 * each path that goes back to what `base` has.
 *
 * @public
 */
export interface BranchUpdate extends BranchContent {
  pull: PullRequest;
  head: GitRevision;
  mergeBase: GitRevision;
  /** The paths that the plan sets. The other edits are reviewers' changes. */
  ownPaths: string[];
  /** The message for a commit that only takes back the plan's changes to some paths. */
  revertMessage(paths: string[]): string;
}

/**
 * A pull request, or a merge request.
 *
 * @public
 */
export interface PullRequest {
  number: number;
  url: string;
  title: string;
  body: string;
  branch: string;
  /** The head of its branch. */
  commit: string;
  /** Its branch is in another repository. */
  fromFork?: boolean;
  base: string;
  open: boolean;
  /** Absent where the host does not say. */
  merged?: boolean;
  draft: boolean;
  /** An update began on it and has not ended, so it cannot be merged. */
  held?: boolean;
  labels: string[];
  reviewers: string[];
  teamReviewers: string[];
}

/**
 * A file that a pull request changes. A renamed one is listed under both paths.
 *
 * @public
 */
export interface PullRequestFile {
  path: string;
  /** The new blob. Absent for a deleted file. */
  sha?: string;
}

/**
 * A repository's pull requests.
 *
 * @public
 */
export interface PullRequests {
  /** The open ones, oldest first. With a branch, those from forks are left out. */
  list(branch?: string): Promise<PullRequest[]>;
  /** Those of a branch that were closed or merged, oldest first, even if the branch is gone. */
  closed(branch: string): Promise<(PullRequest & { merged: boolean })[]>;
  /** Without it, a pull request's tree is compared with that of its merge base. */
  files?(pull: PullRequest): Promise<PullRequestFile[]>;
  /** The last commits of at least this branch's closed ones. It is needed only where `closed` does not give those. */
  keptHeads?(branch: string): Promise<string[]>;
  get(number: number): Promise<PullRequest>;
  create(
    pull: Pick<PullRequest, 'title' | 'body' | 'branch' | 'base' | 'draft'>,
  ): Promise<PullRequest>;
  edit(
    pull: PullRequest,
    text: Pick<PullRequest, 'title' | 'body'>,
  ): Promise<PullRequest>;
  close(pull: PullRequest): Promise<void>;
  /** Returns all the labels that it then has. */
  addLabels(pull: PullRequest, labels: string[]): Promise<string[]>;
  requestReviews(
    pull: PullRequest,
    users: string[],
    teams: string[],
  ): Promise<void>;
  reviewedBy(pull: PullRequest): Promise<string[]>;
}

/**
 * One repository, on a host that takes pull requests. A write that finds the
 * repository other than it expects throws a {@link StaleError}.
 *
 * @public
 */
export interface WritableGitHost extends GitHost {
  readonly pulls: PullRequests;
  /** Without it, the host's pull requests are not reviewed. */
  readonly reviews?: PullRequestReviews;
  /** `undefined` where the host does not say. */
  canWrite(): Promise<boolean | undefined>;
  /** `known` is another commit's tree. A folder with the same hash need not be listed again. */
  tree(commit: string, known?: GitTree): Promise<GitTree>;
  blob(sha: string): Promise<Buffer>;
  /** The branch's commit and its open pull request, where they exist. */
  branch(name: string): Promise<{ head?: string; pull?: PullRequest }>;
  /** `base` is a commit or a branch. */
  compare(base: string, head: string): Promise<GitComparison>;
  /** Returns the branch's commit. */
  createBranch(content: BranchContent): Promise<string>;
  /** Adds commits, which bring in `base` too, and never forces. Returns the new head. */
  updateBranch(update: BranchUpdate): Promise<string>;
  deleteBranch(name: string): Promise<void>;
}

/**
 * The repository changed under a write. Publishing reads it again, and does
 * what is left.
 *
 * @public
 */
export class StaleError extends ConflictError {}

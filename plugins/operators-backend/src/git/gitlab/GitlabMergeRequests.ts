import { InputError, NotFoundError } from '@backstage/errors';
import {
  EditMergeRequestOptions,
  MergeRequestSchemaWithBasicLabels,
} from '@gitbeaker/rest';
import {
  PullRequest,
  PullRequests,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { differenceBy } from 'lodash';
import { closeTwins } from '../closeTwins';
import { mapConcurrently } from '../concurrency';
import { ListedPullRequest, NewPullRequest, PullRequestText } from '../types';
import { GitlabApi, staleOnConflict, withoutQuickActions } from './GitlabApi';

/** GitLab knows a draft by its title. */
const DRAFT = /^(\[draft\]|\(draft\)|draft:)\s*/i;

function fromGitlab(listed: object): ListedPullRequest {
  const request = listed as MergeRequestSchemaWithBasicLabels;
  return {
    number: request.iid,
    url: request.web_url,
    title: request.title.replace(DRAFT, ''),
    body: request.description ?? '',
    branch: request.source_branch,
    commit: request.sha,
    fromFork: request.source_project_id !== request.target_project_id,
    base: request.target_branch,
    // It is locked while a merge runs, which may yet fail.
    open: ['opened', 'locked'].includes(request.state),
    merged: request.state === 'merged',
    draft: request.draft,
    labels: request.labels,
    reviewers: (request.reviewers ?? []).map(user => user.username),
    teamReviewers: [],
  };
}

function textOf({ title, body }: PullRequestText, draft: boolean) {
  return {
    title: draft ? `Draft: ${title}` : title,
    description: withoutQuickActions(body),
  };
}

export class GitlabMergeRequests implements PullRequests {
  readonly #api: GitlabApi;

  constructor(api: GitlabApi) {
    this.#api = api;
  }

  async list(branch?: string): Promise<PullRequest[]> {
    return branch
      ? (await this.#ofBranch(branch)).filter(pull => pull.open)
      : this.#list({ state: 'opened' });
  }

  async closed(branch: string): Promise<ListedPullRequest[]> {
    return (await this.#ofBranch(branch)).filter(pull => !pull.open);
  }

  async get(number: number): Promise<PullRequest> {
    const { mergeRequests, project } = this.#api;
    return fromGitlab(await mergeRequests.show(project, number));
  }

  async create(pull: NewPullRequest): Promise<PullRequest> {
    const { mergeRequests, project } = this.#api;
    const { title, description } = textOf(pull, pull.draft);
    const { iid } = await mergeRequests
      .create(project, pull.branch, pull.base, title, { description })
      .catch(staleOnConflict);
    return closeTwins(this, pull.branch, iid);
  }

  edit(pull: PullRequest, text: PullRequestText): Promise<PullRequest> {
    return this.#edit(pull, textOf(text, pull.draft));
  }

  async close(pull: PullRequest): Promise<void> {
    await this.#edit(pull, { stateEvent: 'close' });
  }

  async addLabels(pull: PullRequest, labels: string[]): Promise<string[]> {
    return (await this.#edit(pull, { addLabels: labels.join(',') })).labels;
  }

  async requestReviews(pull: PullRequest, users: string[], teams: string[]) {
    // The list is replaced whole, and GitLab drops from it those whom it cannot take.
    const found = await mapConcurrently(
      [...pull.reviewers, ...users],
      username => this.#api.users.all({ username }),
    );
    const reviewerIds = found.flat().map(user => user.id);
    const { reviewers } =
      reviewerIds.length > pull.reviewers.length
        ? await this.#edit(pull, { reviewerIds })
        : pull;
    const refused = differenceBy(users, reviewers, name => name.toLowerCase());
    if (refused.length > 0) {
      throw new NotFoundError(
        `GitLab did not take \`${refused.join('`, `')}\` as a reviewer.`,
      );
    }
    if (teams.length > 0) {
      throw new InputError('GitLab takes no team as a reviewer.');
    }
  }

  /** On GitLab a reviewer stays on the list after the review. */
  async reviewedBy(): Promise<string[]> {
    return [];
  }

  async #edit({ number }: PullRequest, options: EditMergeRequestOptions) {
    const { mergeRequests, project } = this.#api;
    return fromGitlab(await mergeRequests.edit(project, number, options));
  }

  async #ofBranch(sourceBranch: string) {
    return (await this.#list({ sourceBranch })).filter(pull => !pull.fromFork);
  }

  async #list(filter: { state?: 'opened'; sourceBranch?: string }) {
    const { mergeRequests, project: projectId } = this.#api;
    const listed = await mergeRequests.all({
      ...filter,
      projectId,
      orderBy: 'created_at',
      sort: 'asc',
      perPage: 100,
    });
    return listed.map(fromGitlab);
  }
}

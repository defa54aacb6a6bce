import { Octokit } from '@octokit/rest';
import {
  PullRequest,
  PullRequestFile,
  PullRequests,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { HostPullRequest, isFromBranch, pullRequestOf } from '../pullRequestOf';
import { ListedPullRequest, NewPullRequest, PullRequestText } from '../types';
import { staleOnConflict } from './races';

function fromGithub(
  pull: HostPullRequest & { requested_teams?: { slug: string }[] | null },
): ListedPullRequest {
  const teams = pull.requested_teams ?? [];
  return pullRequestOf(
    pull,
    teams.map(team => team.slug),
  );
}

export class GithubPullRequests implements PullRequests {
  readonly #client: Octokit;
  readonly #repo: { owner: string; repo: string };

  constructor(client: Octokit, repo: { owner: string; repo: string }) {
    this.#client = client;
    this.#repo = repo;
  }

  async list(branch?: string): Promise<PullRequest[]> {
    return (await this.#list('open', branch)).map(fromGithub);
  }

  async closed(branch: string): Promise<ListedPullRequest[]> {
    return (await this.#list('closed', branch)).map(fromGithub);
  }

  async files(pull: PullRequest): Promise<PullRequestFile[]> {
    const files = await this.#client.paginate(this.#client.pulls.listFiles, {
      ...this.#repo,
      pull_number: pull.number,
      per_page: 100,
    });
    return (
      files
        // A file whose mode alone has changed is listed with no blob.
        .filter(({ status, sha }) => sha || status === 'removed')
        .flatMap(({ filename, previous_filename, status, sha }) => [
          // A removed file is listed with the blob that it had.
          { path: filename, sha: status === 'removed' ? undefined : sha },
          ...(status === 'renamed' ? [{ path: previous_filename! }] : []),
        ])
    );
  }

  async get(number: number): Promise<PullRequest> {
    const { data } = await this.#client.pulls.get({
      ...this.#repo,
      pull_number: number,
    });
    return fromGithub(data);
  }

  async create({ branch, ...pull }: NewPullRequest): Promise<PullRequest> {
    const { data } = await this.#client.pulls
      .create({ ...this.#repo, ...pull, head: branch })
      .catch(staleOnConflict);
    return fromGithub(data);
  }

  async edit(pull: PullRequest, text: PullRequestText): Promise<PullRequest> {
    const { data } = await this.#client.pulls.update({
      ...this.#repo,
      pull_number: pull.number,
      ...text,
    });
    return fromGithub(data);
  }

  async close(pull: PullRequest): Promise<void> {
    await this.#client.pulls.update({
      ...this.#repo,
      pull_number: pull.number,
      state: 'closed',
    });
  }

  async addLabels(pull: PullRequest, labels: string[]): Promise<string[]> {
    const { data } = await this.#client.issues.addLabels({
      ...this.#repo,
      issue_number: pull.number,
      labels,
    });
    return data.map(label => label.name);
  }

  async requestReviews(pull: PullRequest, users: string[], teams: string[]) {
    await this.#client.pulls.requestReviewers({
      ...this.#repo,
      pull_number: pull.number,
      reviewers: users,
      team_reviewers: teams,
    });
  }

  async reviewedBy(pull: PullRequest): Promise<string[]> {
    const reviews = await this.#client.paginate(
      this.#client.pulls.listReviews,
      { ...this.#repo, pull_number: pull.number, per_page: 100 },
    );
    return reviews.flatMap(review => review.user?.login ?? []);
  }

  async #list(state: 'open' | 'closed', branch?: string) {
    const pulls = await this.#client.paginate(this.#client.pulls.list, {
      ...this.#repo,
      ...(branch && { head: `${this.#repo.owner}:${branch}` }),
      state,
      direction: 'asc',
      per_page: 100,
    });
    return pulls.filter(pull => !branch || isFromBranch(pull, branch));
  }
}

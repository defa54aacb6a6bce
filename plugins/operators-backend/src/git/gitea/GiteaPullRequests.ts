import {
  PullRequest,
  PullRequests,
  StaleError,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { closeTwins } from '../closeTwins';
import { absentOn } from '../errors';
import { HostPullRequest, isFromBranch, pullRequestOf } from '../pullRequestOf';
import { ListedPullRequest, NewPullRequest, PullRequestText } from '../types';
import { GiteaApi } from './GiteaApi';
import { staleOnConflict } from './races';

interface GiteaPullRequest extends HostPullRequest {
  head: HostPullRequest['head'] & { label: string };
  requested_reviewers_teams?: { name: string }[] | null;
}

const HELD = 'WIP: (being updated) ';
const DRAFT = /^(WIP:|\[WIP\])/i;

function fromGitea(pull: GiteaPullRequest): ListedPullRequest {
  const teams = pull.requested_reviewers_teams ?? [];
  const found = pullRequestOf(
    pull,
    teams.map(team => team.name),
  );
  if (!pull.title.startsWith(HELD)) {
    return found;
  }
  const title = pull.title.slice(HELD.length);
  return { ...found, title, draft: DRAFT.test(title), held: true };
}

/** Gitea knows a draft by its title. */
function titleOf(title: string, draft: boolean): string {
  return draft ? `WIP: ${title}` : title;
}

export class GiteaPullRequests implements PullRequests {
  readonly #api: GiteaApi;

  constructor(api: GiteaApi) {
    this.#api = api;
  }

  async list(branch?: string): Promise<PullRequest[]> {
    const pulls = await this.#api.list<GiteaPullRequest>('/pulls', {
      state: 'open',
      sort: 'oldest',
    });
    return pulls
      .filter(pull => !branch || isFromBranch(pull, branch))
      .map(fromGitea)
      .sort((a, b) => a.number - b.number);
  }

  /** Gitea cannot filter by the head's branch, so this lists all that were ever closed. */
  async closed(branch: string): Promise<ListedPullRequest[]> {
    const pulls = await this.#api.list<GiteaPullRequest>('/pulls', {
      state: 'closed',
      sort: 'oldest',
    });
    // Once a branch is deleted, only `label` still has its name.
    return pulls
      .map(pull => ({ ...pull, head: { ...pull.head, ref: pull.head.label } }))
      .filter(pull => isFromBranch(pull, branch))
      .map(fromGitea)
      .sort((a, b) => a.number - b.number);
  }

  /** Asks for the refs, because a closed pull request's `head` goes on following its branch. */
  async keptHeads(): Promise<string[]> {
    const refs = await this.#api
      .call<{ object: { sha: string } }[]>('GET', '/git/refs/pull')
      .catch(absentOn(404));
    return (refs ?? []).map(ref => ref.object.sha);
  }

  /** Bars the merge until `release`, as Gitea merges no draft. */
  async hold(pull: PullRequest): Promise<void> {
    const { state } = await this.#api.call<GiteaPullRequest>(
      'PATCH',
      `/pulls/${pull.number}`,
      { title: HELD + pull.title },
    );
    if (state !== 'open') {
      await this.release(pull);
      throw new StaleError(`${pull.url} has just been closed.`);
    }
  }

  async release({ number, title }: PullRequest): Promise<void> {
    await this.#api.call('PATCH', `/pulls/${number}`, { title });
  }

  async get(number: number): Promise<PullRequest> {
    return fromGitea(await this.#api.call('GET', `/pulls/${number}`));
  }

  async create(pull: NewPullRequest): Promise<PullRequest> {
    const created = await this.#api
      .call<GiteaPullRequest>('POST', '/pulls', {
        title: titleOf(pull.title, pull.draft),
        body: pull.body,
        head: pull.branch,
        base: pull.base,
      })
      .catch(staleOnConflict);
    return closeTwins(this, pull.branch, created.number);
  }

  async edit(pull: PullRequest, text: PullRequestText): Promise<PullRequest> {
    return fromGitea(
      await this.#api.call('PATCH', `/pulls/${pull.number}`, {
        title: titleOf(text.title, pull.draft),
        body: text.body,
      }),
    );
  }

  async close({ number }: PullRequest): Promise<void> {
    await this.#api.call('PATCH', `/pulls/${number}`, { state: 'closed' });
  }

  async addLabels(pull: PullRequest, labels: string[]): Promise<string[]> {
    const all = await this.#api.call<{ name: string }[]>(
      'POST',
      `/issues/${pull.number}/labels`,
      { labels },
    );
    return all.map(label => label.name);
  }

  async requestReviews(pull: PullRequest, users: string[], teams: string[]) {
    await this.#api.call('POST', `/pulls/${pull.number}/requested_reviewers`, {
      reviewers: users,
      team_reviewers: teams,
    });
  }

  async reviewedBy(pull: PullRequest): Promise<string[]> {
    const reviews = await this.#api.list<{
      state: string;
      user: { login: string } | null;
    }>(`/pulls/${pull.number}/reviews`);
    return reviews
      .filter(review => review.state !== 'REQUEST_REVIEW')
      .flatMap(review => review.user?.login ?? []);
  }
}

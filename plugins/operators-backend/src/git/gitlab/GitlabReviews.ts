import {
  CommitStatus,
  PullRequest,
  PullRequestComment,
  PullRequestReviews,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { absentOn, hasStatus } from '../errors';
import { GitlabApi, withoutQuickActions } from './GitlabApi';

export class GitlabReviews implements PullRequestReviews {
  readonly #api: GitlabApi;

  constructor(api: GitlabApi) {
    this.#api = api;
  }

  async ownComments({ number }: PullRequest): Promise<PullRequestComment[]> {
    const { notes, users, project } = this.#api;
    const [all, me] = await Promise.all([
      notes.all(project, number, { sort: 'asc', perPage: 100 }),
      users.showCurrentUser(),
    ]);
    return all
      .filter(note => !note.system && note.author.id === me.id)
      .map(({ id, body }) => ({ id, body }));
  }

  async addComment({ number }: PullRequest, body: string): Promise<void> {
    const { notes, project } = this.#api;
    await notes.create(project, number, withoutQuickActions(body));
  }

  async editComment({ number }: PullRequest, { id, body }: PullRequestComment) {
    const { notes, project } = this.#api;
    await notes.edit(project, number, id, { body: withoutQuickActions(body) });
  }

  async deleteComment({ number }: PullRequest, id: number): Promise<void> {
    await this.#api.notes.remove(this.#api.project, number, id);
  }

  /** A status is a job in a pipeline, and a merge request shows only the jobs of its own. */
  async setStatus(pull: PullRequest, status: CommitStatus): Promise<void> {
    const { commits, mergeRequests, project } = this.#api;
    const { name, description } = status;
    const state = status.state === 'success' ? 'success' : 'failed';
    const post = (to: string | number, where: object, sha = pull.commit) =>
      commits.editStatus(to, sha, state, {
        name,
        description,
        ...where,
      });
    const { head_pipeline: pipeline, source_project_id: source } =
      await mergeRequests.show(project, pull.number);
    try {
      await (pipeline && (await this.#runsOn(pipeline, pull))
        ? post(
            pipeline.project_id as number,
            { pipelineId: pipeline.id },
            pipeline.sha,
          )
        : post(source, { ref: pull.branch }));
    } catch (error) {
      if (!pull.fromFork || !hasStatus(error, 403, 404)) {
        throw error;
      }
      // The fork is closed to us. Its branch may share a name with one of ours, so the ref is named.
      await post(project, { ref: `refs/merge-requests/${pull.number}/head` });
    }
  }

  /** Whether a pipeline is for the head of a merge request, or for the result of merging that. */
  async #runsOn({ sha, ref }: { sha: string; ref: string }, pull: PullRequest) {
    if (ref !== `refs/merge-requests/${pull.number}/merge`) {
      return sha === pull.commit;
    }
    const { commits, project } = this.#api;
    const merge = await commits.show(project, sha).catch(absentOn(404));
    return merge?.parent_ids?.includes(pull.commit);
  }
}

import { stringifyError } from '@backstage/errors';
import {
  ChainDetails,
  GitFile,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  isInGit,
  TraceSubject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { compact, uniq } from 'lodash';
import { FleetCluster } from '../fleet/Fleet';
import { mapConcurrently, untilAborted } from '../git/concurrency';
import { GitRepositories } from '../git/GitRepositories';
import { OpenPullRequest } from '../git/OpenPullRequests';
import { idOf } from './chainsOf';

/** Each viewer of a tab polls, and a Git host counts requests by the hour. */
const PULL_REQUESTS_TTL_MS = 30_000;

export type GitReader = Pick<
  GitRepositories,
  'openPullRequests' | 'pullRequests' | 'fileUrl'
>;

function pathsOf(subject: TraceSubject): string[] {
  const workload = subject.type === 'workload' ? subject.workload : undefined;
  const own = subject.type === 'operator' ? subject.operator : undefined;
  const operator = own && isInGit(own) ? own : workload?.operator;
  const places = [
    ...(workload ? [workload.primary, ...workload.members] : []),
    workload?.primary.unit,
    operator,
    operator?.unit,
    operator?.overridesUnit,
  ].map(declared => declared?.declaredAt);
  const values = operator?.valueLayers.map(({ at }) => at) ?? [];
  return uniq(compact([...places, ...values]).map(({ path }) => path));
}

/** The details of a chain that come from its repository. */
export class GitDetails {
  readonly #git: GitReader;
  readonly #timeoutMs: number;

  constructor(git: GitReader, timeoutMs: number) {
    this.#git = git;
    this.#timeoutMs = timeoutMs;
  }

  async of(
    { name: cluster, branch, repository, staleSince }: FleetCluster,
    subject: TraceSubject,
  ): Promise<
    Pick<
      ChainDetails,
      'files' | 'pullRequests' | 'pullRequestsUnread' | 'problems'
    >
  > {
    const { settings, snapshot } = repository;
    const files: GitFile[] = pathsOf(subject)
      .filter(path => snapshot.has(path))
      .map(path => ({ path, url: this.#git.fileUrl(settings, branch, path) }));
    const unread = { files, pullRequests: [], pullRequestsUnread: true };
    if (staleSince) {
      // The entity's own problems say that the Git host is down.
      return { ...unread, problems: [] };
    }
    const name = idOf(subject);
    const problems: string[] = [];
    const touches = async (pull: OpenPullRequest) => {
      if (
        pull.subjects.some(it => it.name === name && it.cluster === cluster)
      ) {
        return true;
      }
      try {
        const changed = await this.#git.pullRequests.files(settings, pull);
        return changed.some(({ path }) => files.some(it => it.path === path));
      } catch (error) {
        problems.push(
          `The files of ${pull.url} could not be read: ${stringifyError(error)}`,
        );
        return false;
      }
    };
    const find = async () => {
      const all = await this.#git.openPullRequests(
        settings,
        PULL_REQUESTS_TTL_MS,
      );
      const open = all.filter(({ base }) => base === branch);
      const verdicts = await mapConcurrently(open, touches);
      return open
        .filter((_, index) => verdicts[index])
        .map(({ number, url, title }) => ({ number, url, title }));
    };
    try {
      const signal = AbortSignal.timeout(this.#timeoutMs);
      const pullRequests = await untilAborted(find(), signal);
      return { files, pullRequests, problems };
    } catch (error) {
      const problem = `Pull requests could not be read: ${stringifyError(error)}`;
      return { ...unread, problems: [problem] };
    }
  }
}

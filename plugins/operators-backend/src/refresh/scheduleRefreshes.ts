import { SchedulerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { EventsService } from '@backstage/plugin-events-node';
import { RepositorySettings } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  OPERATORS_PUSH_TOPIC,
  StaleError,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { memoize, noop, uniqBy } from 'lodash';
import { sameEntry } from '../git/entries';
import { OpenPullRequest } from '../git/OpenPullRequests';
import { ServiceContext } from '../ServiceContext';
import { OpenRequest, OpenRequests } from './OpenRequests';
import { refreshRequest } from './refreshRequest';

const TASK = 'refresh-pull-requests';

/** Whether a refresh would fail in the same way until the base moves. */
const isRefusal = (cause: Error) =>
  !(cause instanceof StaleError) &&
  ['ConflictError', 'InputError', 'NotAllowedError'].includes(cause.name);

/** Whether any of a pull request's files differs between two commits of its base. */
async function hasMovedUnder(
  { git }: ServiceContext,
  settings: RepositorySettings,
  pull: OpenPullRequest,
  commits: [string, string],
): Promise<boolean> {
  const files = await git.pullRequests.files(settings, pull);
  const [from, to] = await Promise.all(
    commits.map(commit => git.revision(settings, commit)),
  );
  return files.some(
    ({ path }) =>
      !sameEntry(from.tree.entries.get(path), to.tree.entries.get(path)),
  );
}

async function refreshRepository(
  context: ServiceContext,
  store: OpenRequests,
  settings: RepositorySettings,
  signal: AbortSignal,
): Promise<void> {
  const { git, logger } = context;
  const stored = await store.of(settings.url);
  if (stored.length === 0) {
    return;
  }
  const open = await git.openPullRequests(settings);
  const headOf = memoize((branch: string) => git.head({ ...settings, branch }));
  const refresh = async (request: OpenRequest, pull: OpenPullRequest) => {
    const { commit } = await headOf(pull.base);
    if (commit === request.checkedCommit) {
      return;
    }
    const commits: [string, string] = [request.checkedCommit, commit];
    if (pull.held || (await hasMovedUnder(context, settings, pull, commits))) {
      await refreshRequest(context, request.sent, pull, signal).catch(cause => {
        if (!isRefusal(cause)) {
          throw cause;
        }
        logger.info(`${pull.url} is left to its requester. ${cause.message}`);
      });
    }
    await store.markChecked(request, commit);
  };
  for (const request of stored) {
    signal.throwIfAborted();
    const pull = open.find(({ number }) => number === request.number);
    if (pull) {
      await refresh(request, pull).catch(cause =>
        logger.warn(`${pull.url} was not refreshed`, toError(cause)),
      );
    } else {
      await store.remove(request);
    }
  }
}

/** Refreshes the pull requests that a merge put in conflict. The scheduler runs one round at a time, on one replica. */
export async function scheduleRefreshes(
  context: ServiceContext,
  store: OpenRequests,
  { scheduler, events }: { scheduler: SchedulerService; events: EventsService },
): Promise<void> {
  await scheduler.scheduleTask({
    id: TASK,
    frequency: { minutes: 1 },
    initialDelay: { minutes: 1 },
    timeout: { minutes: 5 },
    async fn(signal) {
      for (const settings of uniqBy(context.settings.repositories, 'url')) {
        await refreshRepository(context, store, settings, signal).catch(cause =>
          context.logger.warn(
            `The pull requests of ${settings.url} were not refreshed`,
            toError(cause),
          ),
        );
      }
    },
  });
  await events.subscribe({
    id: TASK,
    topics: [OPERATORS_PUSH_TOPIC],
    // The scheduler refuses while a round runs. The next round then sees this push.
    onEvent: () => scheduler.triggerTask(TASK).catch(noop),
  });
}

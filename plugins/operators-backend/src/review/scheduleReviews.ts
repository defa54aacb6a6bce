import { SchedulerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { EventParams, EventsService } from '@backstage/plugin-events-node';
import { OPERATORS_PUSH_TOPIC } from '@operator-onboarding/backstage-plugin-operators-node';
import { noop, partition, uniq } from 'lodash';
import { slugOf } from '../git/RepositoryAddress';
import { ServiceContext } from '../ServiceContext';
import { LastReviews } from './LastReviews';
import { Reviewer } from './Reviewer';

const TASK = 'review-pull-requests';

/** Reviews the repositories whose config asks for it. The scheduler runs one round at a time, on one replica. */
export async function scheduleReviews(
  context: ServiceContext,
  store: LastReviews,
  { scheduler, events }: { scheduler: SchedulerService; events: EventsService },
): Promise<void> {
  const { git, logger, settings } = context;
  const [urls, unable] = partition(
    uniq(
      settings.repositories.filter(each => each.review).map(({ url }) => url),
    ),
    url => git.isWritable({ url }) && git.writableHost({ url }).reviews,
  );
  unable.forEach(url =>
    logger.warn(`${url} has \`review\` on, but its host takes no reviews.`),
  );
  if (urls.length === 0) {
    return;
  }
  const reviewer = new Reviewer(context, store);
  await scheduler.scheduleTask({
    id: TASK,
    frequency: { minutes: 1 },
    initialDelay: { seconds: 15 },
    timeout: { minutes: 10 },
    async fn(signal) {
      for (const url of urls) {
        await reviewer
          .reviewRepository(url, signal)
          .catch(cause =>
            logger.warn(
              `The pull requests of ${url} were not reviewed`,
              toError(cause),
            ),
          );
      }
    },
  });

  const sources = [
    ...git.pullRequestEvents,
    {
      topic: OPERATORS_PUSH_TOPIC,
      parse: (payload: unknown) => payload as { url: string },
    },
  ];
  const isReviewed = ({ topic, eventPayload }: EventParams) =>
    sources
      .filter(source => source.topic === topic)
      .map(source => source.parse(eventPayload)?.url)
      .some(named => named && urls.map(slugOf).includes(slugOf(named)));
  await events.subscribe({
    id: TASK,
    topics: uniq(sources.map(({ topic }) => topic)),
    async onEvent(event) {
      if (isReviewed(event)) {
        // The scheduler refuses while a round runs. The next round then sees this.
        await scheduler.triggerTask(TASK).catch(noop);
      }
    },
  });
}

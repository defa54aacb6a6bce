import {
  AuthService,
  DatabaseService,
  LoggerService,
  RootConfigService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { NotificationService } from '@backstage/plugin-notifications-node';
import { HealthService } from '@operator-onboarding/backstage-plugin-operators-node';
import { readHealthConfig } from '../health/readHealthConfig';
import { NotifiedVerdicts } from './NotifiedVerdicts';
import { notifyOwners } from './notifyOwners';

/** The only sign that the notifications plugin is not installed. */
const NOT_INSTALLED = /Failed to send notifications.* status 404/;
const RETRY_NOT_INSTALLED_MS = 60 * 60 * 1000;

export async function scheduleNotifications(options: {
  health: HealthService;
  auth: AuthService;
  config: RootConfigService;
  database: DatabaseService;
  logger: LoggerService;
  notifications: NotificationService;
  scheduler: SchedulerService;
}): Promise<void> {
  const { health, auth, config, database, logger, notifications, scheduler } =
    options;
  const { enabled, intervalSeconds: seconds } =
    readHealthConfig(config).notifications;
  if (!enabled) {
    return;
  }
  const notified = await NotifiedVerdicts.create(database);
  let restUntil = 0;
  await scheduler.scheduleTask({
    id: 'notify-owners',
    frequency: { seconds },
    initialDelay: { seconds },
    // A replica that dies in a round keeps the others from theirs for this long.
    timeout: { minutes: 2 },
    async fn(signal) {
      if (Date.now() < restUntil) {
        return;
      }
      const credentials = await auth.getOwnServiceCredentials();
      await notifyOwners({
        health,
        notifications,
        notified,
        credentials,
        signal,
      }).catch(error => {
        if (!NOT_INSTALLED.test(error.message)) {
          throw error;
        }
        restUntil = Date.now() + RETRY_NOT_INSTALLED_MS;
        logger.info(
          'The notifications plugin is not installed, so owners are not told of degraded workloads.',
        );
      });
    },
  });
}

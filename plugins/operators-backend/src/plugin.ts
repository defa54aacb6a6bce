import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import { notificationService } from '@backstage/plugin-notifications-node';
import { operatorsPermissions } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  operatorsResourceRef,
  operatorsRules,
  operatorsServiceRef,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { createFormsRouter } from './forms/formsRouter';
import { createHealthRouter } from './health/healthRouter';
import { registerHealthActions } from './health/registerHealthActions';
import { scheduleNotifications } from './notifications/scheduleNotifications';

/**
 * The `operators` backend plugin.
 *
 * @public
 */
export const operatorsPlugin = createBackendPlugin({
  pluginId: 'operators',
  register(env) {
    env.registerInit({
      deps: {
        actionsRegistry: actionsRegistryServiceRef,
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        database: coreServices.database,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        logger: coreServices.logger,
        notifications: notificationService,
        operators: operatorsServiceRef,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
      },
      async init({
        httpAuth,
        httpRouter,
        operators,
        permissionsRegistry,
        actionsRegistry,
        ...rest
      }) {
        const { health } = operators;
        permissionsRegistry.addResourceType({
          resourceRef: operatorsResourceRef,
          permissions: operatorsPermissions,
          rules: Object.values(operatorsRules),
        });
        httpRouter.use(createFormsRouter({ operators, httpAuth }));
        httpRouter.use(createHealthRouter({ health, httpAuth }));
        registerHealthActions({ health, actionsRegistry });
        await scheduleNotifications({ health, ...rest });
      },
    });
  },
});

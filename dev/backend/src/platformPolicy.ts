import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  AuthorizeResult,
  isPermission,
} from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import {
  manageOperatorsPermission,
  manageWorkloadsPermission,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  createOperatorsConditionalDecision,
  operatorsConditions,
} from '@operator-onboarding/backstage-plugin-operators-node';

export const platformPolicy = createBackendModule({
  pluginId: 'permission',
  moduleId: 'platform-policy',
  register(env) {
    env.registerInit({
      deps: { policy: policyExtensionPoint, userInfo: coreServices.userInfo },
      async init({ policy, userInfo }) {
        policy.setPolicy({
          async handle({ permission }, user) {
            const info = user && (await userInfo.getUserInfo(user.credentials));
            const claims = info?.ownershipEntityRefs ?? [];
            if (claims.includes('group:default/platform')) {
              return { result: AuthorizeResult.ALLOW };
            }
            if (isPermission(permission, manageOperatorsPermission)) {
              return { result: AuthorizeResult.DENY };
            }
            if (isPermission(permission, manageWorkloadsPermission)) {
              return createOperatorsConditionalDecision(permission, {
                allOf: [
                  operatorsConditions.inCluster({ clusters: ['dev'] }),
                  operatorsConditions.isOwner({ claims }),
                ],
              });
            }
            return { result: AuthorizeResult.ALLOW };
          },
        });
      },
    });
  },
});

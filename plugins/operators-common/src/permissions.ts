import { createPermission } from '@backstage/plugin-permission-common';

/**
 * The resource type of both permissions: an operator or a workload on one
 * cluster.
 *
 * @public
 */
export const RESOURCE_TYPE_OPERATORS_SUBJECT = 'operators-subject';

/**
 * Propose to install, upgrade or uninstall an operator.
 *
 * @public
 */
export const manageOperatorsPermission = createPermission({
  name: 'operators.operator.manage',
  attributes: { action: 'update' },
  resourceType: RESOURCE_TYPE_OPERATORS_SUBJECT,
});

/**
 * Propose to create, change or remove a workload.
 *
 * @public
 */
export const manageWorkloadsPermission = createPermission({
  name: 'operators.workload.manage',
  attributes: { action: 'update' },
  resourceType: RESOURCE_TYPE_OPERATORS_SUBJECT,
});

/**
 * Every permission of Operator Onboarding.
 *
 * @public
 */
export const operatorsPermissions = [
  manageOperatorsPermission,
  manageWorkloadsPermission,
];

import {
  EntityHealth,
  HealthSummary,
  ObjectRef,
  OperatorInstall,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';

/** Tells the rows of one answer apart. */
export function rowKey({ cluster, subject }: HealthSummary): string {
  const { ref, name } = subject;
  return `${cluster} ${ref ? stringifyObjectRef(ref) : name}`;
}

/** Such as `orders/orders-db`. */
export function qualifiedName({
  namespace,
  name,
}: Pick<ObjectRef, 'namespace' | 'name'>): string {
  return [namespace, name].filter(Boolean).join('/');
}

/** Such as `orders/orders-db (Cluster)`. */
export const workloadLabel = (ref: Omit<ObjectRef, 'group'>): string =>
  `${qualifiedName(ref)} (${ref.kind})`;

/** The version that Git gives an operator's chain. Under Nova, that is its control plane's. */
export function installOf(
  { installs }: EntityHealth,
  { cluster, placedBy = cluster }: HealthSummary,
): OperatorInstall | undefined {
  return installs?.find(install => install.cluster === placedBy);
}

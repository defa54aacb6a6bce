import {
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { uniq } from 'lodash';
import { KINDS } from '../base/kinds';
import { sameKind } from '../base/objects';
import { BUILT_IN_NAMESPACES } from '../repository/namespaces';
import { Cluster, DeployedObject } from '../repository/types';
import { deliverPolicy, policyFor, withLabels } from './nova/schedule';
import { StageOptions, Target } from './Target';

/** Only such a unit is worth waiting for: one that also runs an app fails whenever that app does. */
function appliesOnlyNamespaces(
  cluster: Cluster,
  { unit }: DeployedObject,
): boolean {
  return cluster.objects.every(
    other => other.unit !== unit || sameKind(other.ref, KINDS.namespace),
  );
}

/** Whether a namespace exists without a manifest. Such a one is someone else's, and is not taken into Git. */
function existsOutsideGit(
  { name: cluster, cluster: model, inventory, installed, facts }: Target,
  name: string,
): boolean {
  const inUse =
    BUILT_IN_NAMESPACES.includes(name) ||
    model.units.some(unit => unit.ref.namespace === name) ||
    [...inventory.operators, ...installed.values()].some(
      operator => operator.namespace === name,
    );
  if (inUse) {
    return true;
  }
  const live = facts.object(cluster, KINDS.namespace, { name });
  return live.proven && live.value !== undefined;
}

/**
 * Adds the namespaces that are missing, as a stage that no workload owns, and
 * returns the units to wait for.
 */
export function ensureNamespaces(
  target: Target,
  wanted: string[],
  { workloadOnly }: Pick<StageOptions, 'workloadOnly'> = {},
): ObjectRef[] {
  const { cluster } = target;
  const inGit = (name: string) => cluster.find({ ...KINDS.namespace, name });
  const units = wanted.flatMap(name => {
    const deployed = inGit(name);
    return deployed && appliesOnlyNamespaces(cluster, deployed)
      ? [deployed.unit.ref]
      : [];
  });
  const missing = uniq(wanted).filter(
    name => !inGit(name) && !existsOutsideGit(target, name),
  );
  // Under Nova, workloads with different placements share a namespace, so every cluster gets it.
  const scheduled =
    missing.length > 0
      ? deliverPolicy(
          target,
          policyFor(target, 'namespaces', { duplicate: true }),
        )
      : undefined;
  const labels = cluster.settings.defaults?.namespaceLabels;
  for (const name of missing) {
    const namespace: KubernetesObject = {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name },
    };
    const unit = target.deliver(
      {
        name: 'namespaces',
        role: 'namespaces',
        service: 'namespaces',
        description: `Create the namespace \`${name}\``,
        content: {
          type: 'manifests',
          files: [
            {
              name: `${name}.yaml`,
              objects: [
                withLabels(withLabels(namespace, labels), scheduled?.labels),
              ],
            },
          ],
        },
        after: [],
        keep: [{ group: '', kind: 'Namespace' }],
      },
      { after: scheduled?.after, workloadOnly },
    );
    target.say(`Adds the namespace \`${name}\``);
    units.push(unit);
  }
  return units;
}

import {
  ANNOTATIONS,
  KubernetesObject,
  ObjectRef,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, groupBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind, sameKind } from '../../base/objects';
import { ClusterDiff } from '../../checks/ClusterDiff';
import { liveObject } from '../../checks/liveObject';
import { isConnectable } from '../../inventory/appConnections';
import { inventoryOf } from '../../inventory/inventoryOf';
import { Inventory, Workload } from '../../inventory/types';
import { annotationOf } from '../../methods/recognition';
import { Recipes } from '../../recipes/Recipes';
import { mappingsIn } from '../../repository/fields';
import { DeployedObject } from '../../repository/types';
import { SECRET_KINDS } from '../../secrets/providers';
import { ClusterDraft } from '../ClusterDraft';
import { Target } from '../Target';
import { Privilege } from '../types';
import { contentProblem, Judged } from './allowList';
import { dataAccess } from './dataAccess';
import { isExempt } from './ExemptChange';
import { NamespaceUse, platformUserOf, useOf } from './namespaceUse';
import { secretAccess } from './secretAccess';

const NEVER_READ = [KINDS.secret, KINDS.configMap];

type Need = Omit<Privilege, 'cluster' | 'object' | 'namespace'>;

/** What only the operator permission allows, whoever uses the namespace. */
export function platformPrivileges(
  target: Target,
  judged: Judged,
  configuredKinds: string[],
): Privilege[] {
  const ref = refOf((judged.after ?? judged.before)!);
  const user = ref.namespace && platformUserOf(target, ref.namespace);
  const reason =
    contentProblem(target, judged, configuredKinds) ??
    (user && `the namespace \`${ref.namespace}\` is that of ${user}`);
  return reason
    ? [{ cluster: target.name, object: stringifyObjectRef(ref), reason }]
    : [];
}

function workloadsByPart(inventory: Inventory): Map<string, Workload> {
  return new Map(
    [...inventory.workloads, ...inventory.otherResources].flatMap(workload =>
      [workload.primary, ...workload.members].map(
        ({ ref }) => [stringifyObjectRef(ref), workload] as const,
      ),
    ),
  );
}

/** Whether an object in Git would take values from a new one, or give it rights. */
function awaits({ object, ref }: DeployedObject, added: ObjectRef): boolean {
  const { spec, subjects } = object;
  return [spec?.valuesFrom, spec?.postBuild?.substituteFrom, subjects]
    .flatMap(mappingsIn)
    .some(
      ({ kind, name, namespace = ref.namespace }) =>
        kind === added.kind &&
        name === added.name &&
        namespace === added.namespace,
    );
}

/** Applying a new object would take over its live namesake, or what Git holds ready for that name. */
function takeover(
  draft: ClusterDraft,
  { before }: ClusterDiff,
  { ref, object }: DeployedObject,
): Need | undefined {
  const waiting = before.objects.find(other => awaits(other, ref));
  if (waiting) {
    return {
      reason: `\`${stringifyObjectRef(waiting.ref)}\` would take values from it or give it rights`,
    };
  }
  const isReadable = !NEVER_READ.some(kind => sameKind(kind, ref));
  const live = isReadable && liveObject(draft, object);
  if (!live || !live.proven || !live.value) {
    return undefined;
  }
  const [owner, workload] = [ANNOTATIONS.owner, ANNOTATIONS.workload].map(key =>
    annotationOf(live.value!, key),
  );
  const reason = 'the cluster has one of that name that is not in Git';
  if (owner) {
    return { reason, claimants: { owners: [owner], apps: [] } };
  }
  return workload && workload === annotationOf(object, ANNOTATIONS.workload)
    ? undefined
    : { reason };
}

const isOfAPreset = (object: KubernetesObject, recipes: Recipes): boolean =>
  recipes.kind(refOf(object)) !== undefined ||
  SECRET_KINDS.some(kind => isKind(object, kind)) ||
  recipes.all
    .flatMap(({ presets }) => presets)
    .flatMap(({ manifests }) => manifests)
    .some(manifest => manifest.object.kind === object.kind);

function namespaceNeed(
  use: NamespaceUse,
  { ref, object }: DeployedObject,
  existed: KubernetesObject | undefined,
  recipes: Recipes,
): Need | undefined {
  const namespace = `the namespace \`${ref.namespace}\``;
  // Sharing a namespace gives no say over a neighbour's app.
  if (use.state === 'used' && !use.stated && existed && isConnectable(ref)) {
    const { labels } = existed.metadata;
    const app = { name: ref.name, namespace: ref.namespace, labels };
    return {
      reason: `it changes the ${ref.kind} \`${ref.name}\``,
      claimants: { owners: [], apps: [], app },
    };
  }
  if (use.state === 'used') {
    return { reason: `${namespace} is in use`, claimants: use.by };
  }
  return use.state === 'unproven'
    ? {
        reason: `Git puts nothing in ${namespace}, and the cluster does not show who uses it (${use.reason})`,
        // Refusing these too would stop every first workload while a cluster is out of reach.
        onlyWarns: isOfAPreset(object, recipes),
      }
    : undefined;
}

/** What a plan's changes to one cluster need beyond the permission for the workloads that it names. */
export function privilegesOf(
  draft: ClusterDraft,
  diff: ClusterDiff,
): Privilege[] {
  const { name: cluster, recipes, plan } = draft;
  const { before, after, input } = diff;
  const judged = [...diff.changed, ...diff.removed].filter(
    ({ ref }) => !isExempt(plan.exempt, diff, ref),
  );
  if (judged.length === 0) {
    return [];
  }
  const [workloadsBefore, workloadsAfter] = [input.before, input.after].map(
    repository => workloadsByPart(inventoryOf(repository, cluster, recipes)),
  );

  const ofPlatform = judged.flatMap(({ ref }) => {
    const workload = workloadsAfter.get(stringifyObjectRef(ref));
    return platformPrivileges(
      draft,
      {
        before: before.find(ref)?.object,
        after: after.find(ref)?.object,
        parts: workload?.members.map(({ object }) => object) ?? [],
      },
      plan.input.workloadKinds ?? [],
    );
  });

  // The subjects of a plan already stand for the parts of workloads that were in Git.
  const unclaimed = judged.filter(({ ref }) => {
    const id = stringifyObjectRef(ref);
    return (
      ref.namespace &&
      !workloadsBefore.has(id) &&
      !ofPlatform.some(({ object }) => object === id)
    );
  });
  const ofOthers = Object.entries(groupBy(unclaimed, 'ref.namespace')).flatMap(
    ([namespace, objects]) => {
      const added = objects.filter(({ ref }) => !before.find(ref));
      const use = useOf(
        draft,
        namespace,
        added.map(({ object }) => object),
      );
      return objects.flatMap(deployed => {
        const { ref } = deployed;
        const old = before.find(ref)?.object;
        const owner = old && annotationOf(old, ANNOTATIONS.owner);
        return compact<Need>([
          !old && takeover(draft, diff, deployed),
          owner
            ? {
                reason: 'it is in Git',
                claimants: { owners: [owner], apps: [] },
              }
            : namespaceNeed(use, deployed, old, recipes),
        ]).map(need => ({
          cluster,
          namespace,
          object: stringifyObjectRef(ref),
          ...need,
        }));
      });
    },
  );
  const ofData = diff.changed.flatMap(deployed => [
    ...dataAccess(diff, deployed),
    ...(judged.includes(deployed) ? secretAccess(diff, deployed) : []),
  ]);
  return [...ofPlatform, ...ofData, ...ofOthers];
}

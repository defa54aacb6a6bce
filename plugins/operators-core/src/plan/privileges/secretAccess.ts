import {
  ANNOTATIONS,
  KubernetesObject,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, difference, maxBy, uniq } from 'lodash';
import { Refusal } from '../../base/findings';
import { ClusterDiff } from '../../checks/ClusterDiff';
import { isConnectable } from '../../inventory/appConnections';
import { inventoryOf } from '../../inventory/inventoryOf';
import { Workload } from '../../inventory/types';
import { annotationOf } from '../../methods/recognition';
import { Recipes } from '../../recipes/Recipes';
import { mappingsIn } from '../../repository/fields';
import { DeployedObject } from '../../repository/types';
import { getAt } from '../../yaml/pointer';
import { containersOf, podTemplateOf } from '../connect/containers';
import { endpointOf } from '../connect/endpointOf';
import { providedSecret } from '../providedSecret';
import { Privilege } from '../types';

const provides = (deployed: DeployedObject, secret: string): boolean =>
  providedSecret(deployed)?.name === secret;

/** The Secrets that an app's pods get, as variables or as volumes. */
function secretsReadBy(object: KubernetesObject | undefined): string[] {
  if (!object) {
    return [];
  }
  const volumes = getAt(object, `${podTemplateOf(object)}/spec/volumes`);
  return uniq(
    compact([
      ...containersOf(object).flatMap(({ env, envFrom }) => [
        ...env.map(({ valueFrom }) => valueFrom?.secretKeyRef?.name),
        ...envFrom.map(({ secretRef }) => secretRef?.name),
      ]),
      ...mappingsIn(volumes).flatMap(({ secret, projected }) => [
        secret?.secretName,
        ...mappingsIn(projected?.sources).map(source => source.secret?.name),
      ]),
    ]),
  );
}

/** The owners of a workload's Secret, and none if it is not that workload's. */
function ownersOf(
  recipes: Recipes,
  workload: Workload,
  secret: string,
): (string | undefined)[] {
  const { members, owner } = workload;
  let users: string[] = [];
  try {
    const endpoint = endpointOf(recipes, workload);
    users = ['', ...(endpoint?.users ?? [])].filter(user =>
      endpoint
        ?.offer(user)
        .variables.some(each => each.secret?.name === secret),
    );
  } catch (cause) {
    if (!(cause instanceof Refusal)) {
      throw cause;
    }
  }
  const parts = members.filter(
    member => users.includes(member.ref.name) || provides(member, secret),
  );
  return users.length + parts.length === 0
    ? []
    : [
        owner,
        ...compact(
          parts.map(({ object }) => annotationOf(object, ANNOTATIONS.owner)),
        ),
      ];
}

/**
 * An app that starts to read a Secret needs the permission for every workload
 * whose Secret that may be, because a manifest can name any Secret as its own.
 */
export function secretAccess(
  { input, before, after }: ClusterDiff,
  { ref, object }: DeployedObject,
): Privilege[] {
  if (!isConnectable(ref)) {
    return [];
  }
  const { recipes } = input;
  const neighbours = inventoryOf(
    input.after,
    after.name,
    recipes,
  ).workloads.filter(workload => workload.ref.namespace === ref.namespace);
  return difference(
    secretsReadBy(object),
    secretsReadBy(before.find(ref)?.object),
  ).flatMap(secret => {
    // Operators make more Secrets than recipes list, and name them after the resource.
    const namesake = maxBy(
      neighbours.filter(workload => secret.startsWith(`${workload.ref.name}-`)),
      workload => workload.ref.name.length,
    );
    const inGit = before.objects.filter(
      other => other.ref.namespace === ref.namespace && provides(other, secret),
    );
    return uniq([
      ...neighbours.flatMap(workload => ownersOf(recipes, workload, secret)),
      ...(namesake ? [namesake.owner] : []),
      ...compact(
        inGit.map(each => annotationOf(each.object, ANNOTATIONS.owner)),
      ),
    ]).map(owner => ({
      cluster: after.name,
      namespace: ref.namespace,
      object: stringifyObjectRef(ref),
      reason: `it would read the Secret \`${secret}\``,
      claimants: { owners: compact([owner]), apps: [] },
    }));
  });
}

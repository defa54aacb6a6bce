import {
  GroupKind,
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { find } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind, sameKind } from '../../base/objects';
import { isConnectable } from '../../inventory/appConnections';
import { operatorFor } from '../../inventory/watch';
import { mappingsIn } from '../../repository/fields';
import { SECRET_KINDS, secretPrivilege } from '../../secrets/providers';
import { parsePointer } from '../../yaml/pointer';
import { scopeOf } from '../scopeOf';
import { Target } from '../Target';
import { changedAt, commonGrants, recipeGrants } from './fieldGrants';

/** The kinds that the workload permission covers, beside those of recipes and of the config. */
const COMPANION_KINDS: GroupKind[] = [
  ...SECRET_KINDS,
  KINDS.configMap,
  KINDS.networkPolicy,
  KINDS.podDisruptionBudget,
  KINDS.role,
  KINDS.roleBinding,
  KINDS.service,
  KINDS.serviceAccount,
  KINDS.volumeClaim,
];

const READ_VERBS = ['get', 'list', 'watch'];
const DISCOVERY = [
  'endpoints',
  'endpointslices',
  'ingresses',
  'pods',
  'services',
];

/** One object's change, with what it takes to judge its content. */
export interface Judged {
  before?: KubernetesObject;
  after?: KubernetesObject;
  /** The objects of its workload, after the change. */
  parts: KubernetesObject[];
}

const isAmong = (list: unknown, allowed: string[]): boolean =>
  Array.isArray(list) && list.every(item => allowed.includes(item));

const onlyDiscovers = ({ rules }: KubernetesObject): boolean =>
  mappingsIn(rules).every(
    ({ verbs, resources }) =>
      isAmong(verbs, READ_VERBS) && isAmong(resources, DISCOVERY),
  );

const accountsIn = (parts: KubernetesObject[]): string[] =>
  parts
    .filter(part => isKind(part, KINDS.serviceAccount))
    .map(({ metadata }) => metadata.name);

function bindsOwnRole(
  { metadata, roleRef, subjects }: KubernetesObject,
  parts: KubernetesObject[],
): boolean {
  return (
    roleRef?.kind === 'Role' &&
    parts.some(
      part =>
        isKind(part, KINDS.role) &&
        part.metadata.name === roleRef.name &&
        onlyDiscovers(part),
    ) &&
    mappingsIn(subjects).every(
      ({ kind, name, namespace = metadata.namespace }) =>
        kind === 'ServiceAccount' &&
        namespace === metadata.namespace &&
        accountsIn(parts).includes(name),
    )
  );
}

function companionProblem(
  object: KubernetesObject,
  parts: KubernetesObject[],
): string | undefined {
  if (isKind(object, KINDS.role) && !onlyDiscovers(object)) {
    return `it grants more than to read ${DISCOVERY.join(', ')}`;
  }
  if (isKind(object, KINDS.roleBinding) && !bindsOwnRole(object, parts)) {
    return "it binds something other than the workload's own read-only Role to its own ServiceAccount";
  }
  return secretPrivilege(object);
}

function kindProblem(
  target: Target,
  { before, after }: Judged,
  configured: string[],
): string | undefined {
  const ref = refOf((after ?? before)!);
  const name = ref.group ? `${ref.kind}.${ref.group}` : ref.kind;
  const known = target.recipes.kind(ref)?.kind;
  const isConfigured = [name, `*.${ref.group}`].some(entry =>
    configured.includes(entry),
  );
  const isListed =
    known ||
    isConfigured ||
    COMPANION_KINDS.some(kind => sameKind(kind, ref)) ||
    // An app's owner may change it, as to hand it a Secret, but not add or remove one.
    (before && after && isConnectable(ref));
  // The API server ignores the namespace of a cluster-scoped object.
  const scope = scopeOf(target, ref);
  if (scope === 'Cluster') {
    return 'it belongs to the whole cluster, not to a namespace';
  }
  if (!isListed) {
    return `\`${name}\` is not among the kinds that the workload permission covers, which \`operators.workloadKinds\` extends`;
  }
  if (!scope) {
    return 'neither Git nor the cluster shows that its kind has a namespace';
  }
  const marked = !isConfigured && find(known?.privileged, ({ at }) => !at);
  return marked ? `it ${marked.reason}` : undefined;
}

/** The manifests that an operator will apply for an object, and did not before. */
function newlyEmbedded(
  { before, after }: Judged,
  pattern: string | undefined,
): { path: string; manifest: KubernetesObject }[] {
  if (!pattern) {
    return [];
  }
  return changedAt(pattern, after, before).map(({ pointer, value }) => {
    const { apiVersion, kind, ...fields } = Object(value);
    return {
      path: parsePointer(pointer).join('.'),
      manifest: {
        ...fields,
        apiVersion: String(apiVersion),
        kind: String(kind),
        metadata: { name: '', namespace: after!.metadata.namespace },
      },
    };
  });
}

/**
 * Why the workload permission does not cover an object's kind or fields, as a
 * clause. `configured` holds the kinds that an administrator has added.
 */
export function contentProblem(
  target: Target,
  judged: Judged,
  configured: string[],
): string | undefined {
  const { before, after, parts } = judged;
  const ofKind = kindProblem(target, judged, configured);
  if (ofKind || !after) {
    return ofKind;
  }
  const known = target.recipes.kind(refOf(after));
  const values =
    operatorFor(
      target.inventory.operators,
      known?.recipe.name,
      after.metadata.namespace,
    )?.values ?? {};
  const [grant] = [
    ...(known ? recipeGrants(before, after, known.kind, { values }) : []),
    ...commonGrants(before, after, accountsIn(parts)),
  ];
  if (grant) {
    return `its \`${grant.keys.join('.')}\` ${grant.reason}`;
  }
  return (
    companionProblem(after, parts) ??
    newlyEmbedded(judged, known?.kind.embeds)
      .map(({ path, manifest }) => {
        const problem = contentProblem(
          target,
          { after: manifest, parts: [] },
          configured,
        );
        return (
          problem && `its \`${path}\` makes a ${manifest.kind}, and ${problem}`
        );
      })
      .find(Boolean)
  );
}

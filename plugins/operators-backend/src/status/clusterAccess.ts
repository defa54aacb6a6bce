import {
  ObjectRef,
  StatusCheck,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  ApiKind,
  KINDS,
  quotedList,
  ReadFailure,
  sameKind,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { uniqBy } from 'lodash';
import { FleetCluster } from '../fleet/Fleet';
import { LiveClusters } from '../fleet/LiveClusters';
import { KubernetesClient } from '../kubernetes/KubernetesClient';

const ALWAYS = [
  KINDS.crd,
  KINDS.deployment,
  KINDS.event,
  KINDS.namespace,
  KINDS.pod,
  KINDS.service,
  KINDS.storageClass,
  KINDS.volumeClaim,
];

const REMEDIES: Record<ReadFailure['status'], string> = {
  'not-configured':
    "Add it under `kubernetes.clusterLocatorMethods`, or set this cluster's `kubernetesCluster` to its name there.",
  unreachable: 'Check its URL and certificate in the Kubernetes plugin.',
  forbidden: 'Check the credentials that the Kubernetes plugin has for it.',
  'needs-token':
    "Cards work with each user's own token. Plans cannot read this cluster, and say what they could not check.",
};

const resourceOf = ({ plural, group }: ApiKind) =>
  group ? `${plural}.${group}` : plural;

/** The kinds that health and plans will read, going by what Git deploys. */
function kindsRead(
  { inventory }: FleetCluster,
  engineRefs: ObjectRef[],
): ApiKind[] {
  const refs = [
    ...engineRefs,
    ...inventory.operators.flatMap(({ installer, source }) => [
      installer,
      source,
    ]),
  ];
  const kinds = [
    ...ALWAYS,
    ...Object.values(KINDS).filter(kind =>
      refs.some(ref => ref && sameKind(ref, kind)),
    ),
    ...inventory.workloads.flatMap(
      ({ ref, recipe }) =>
        recipe?.kinds.filter(kind => sameKind(kind, ref)) ?? [],
    ),
  ];
  return uniqBy(kinds, resourceOf);
}

async function rbacCheck(
  kubernetes: KubernetesClient,
  target: FleetCluster,
  engineRefs: ObjectRef[],
): Promise<StatusCheck> {
  const kinds = kindsRead(target, engineRefs);
  // The selector matches nothing, so each list is authorised and comes back empty.
  const results = await Promise.all(
    kinds.map(kind =>
      kubernetes.read(target.kubernetesCluster, {
        kind,
        labelSelector: 'operator-onboarding.io/probe',
        metadataOnly: true,
      }),
    ),
  );
  const withStatus = (status: ReadFailure['status']) =>
    kinds
      .filter((_, index) => results[index].status === status)
      .map(resourceOf);
  const [forbidden, unanswered] = [
    withStatus('forbidden'),
    withStatus('unreachable'),
  ];
  if (forbidden.length > 0) {
    return {
      id: 'rbac',
      state: 'missing',
      message: `The Kubernetes plugin's identity may not list ${quotedList(forbidden)}.`,
      remedy:
        'Bind the ClusterRole `operator-onboarding-reader` to it, and add your own kinds to that role.',
    };
  }
  return unanswered.length > 0
    ? {
        id: 'rbac',
        state: 'unknown',
        message: `The cluster did not answer for ${quotedList(unanswered)}.`,
      }
    : {
        id: 'rbac',
        state: 'ok',
        message: `All ${kinds.length} kinds that are needed can be listed.`,
      };
}

/** Whether the cluster answers, and lets us read what we need. */
export async function clusterAccess(
  kubernetes: KubernetesClient,
  target: FleetCluster,
  engineRefs: ObjectRef[],
): Promise<StatusCheck[]> {
  const version = await kubernetes.version(target.kubernetesCluster);
  if (version.status === 'ok') {
    return [
      {
        id: 'kubernetes',
        state: 'ok',
        message: `Kubernetes ${version.value} answers.`,
      },
      await rbacCheck(kubernetes, target, engineRefs),
    ];
  }
  const { status, message }: ReadFailure =
    version.status === 'absent'
      ? {
          status: 'unreachable',
          message: 'Its URL is not that of an API server.',
        }
      : version;
  const state = status === 'needs-token' ? 'unknown' : 'missing';
  return [{ id: 'kubernetes', state, message, remedy: REMEDIES[status] }];
}

/** Warns where a cluster has stopped saying what it applies, and its last answer is still used. */
export function staleUnitsCheck(
  live: LiveClusters,
  { witnesses: [witness] }: FleetCluster['cluster'],
): StatusCheck[] {
  const { readAt, problem } =
    (witness.type === 'cluster' && live.reading(witness.kubernetesCluster)) ||
    {};
  return readAt && problem
    ? [
        {
          id: 'units',
          state: 'unknown',
          message: `The cluster last said what it applies at ${readAt.toISOString()}, and that is still believed. ${problem}`,
        },
      ]
    : [];
}

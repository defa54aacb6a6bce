import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal } from '../base/findings';
import { Workload } from '../inventory/types';
import { workloadNamed } from '../inventory/workloads';
import { WorkloadObjects } from '../recipes/types';
import { requireManifest } from '../repository/helm/buildChart';
import { DeployedObject } from '../repository/types';
import { didYouMean } from '../schema/didYouMean';
import { Target } from './Target';
import { Subject } from './types';

export function findWorkload(
  { inventory }: Target,
  ref: string,
): Workload | undefined {
  return workloadNamed(inventory, ref);
}

/** The workload that a field of the request names, to change it or to add to its folder. */
export function requireWorkload(
  target: Target,
  ref: string,
  field: string,
): Workload {
  const workload = findWorkload(target, ref);
  if (!workload) {
    const meant = didYouMean(
      ref,
      target.inventory.workloads.map(known => stringifyObjectRef(known.ref)),
    );
    throw new Refusal(
      error(
        'workload-unknown',
        `\`${target.name}\` gets no workload \`${ref}\` from this repository.`,
        meant
          ? `Did you mean \`${meant}\`?`
          : 'Check the cluster and the name. A workload counts once its pull request is merged.',
        { field },
      ),
    );
  }
  requireManifest(workload.primary.declaredAt, titleOfWorkload(workload));
  return workload;
}

/** Such as "Kafka cluster `events`". */
export function titleOfWorkload({ preset, ref }: Workload): string {
  return `${preset?.title ?? ref.kind} \`${ref.name}\``;
}

export const manifestsOf = ({
  primary,
  members,
}: {
  primary: Pick<DeployedObject, 'object'>;
  members: Pick<DeployedObject, 'object'>[];
}): WorkloadObjects => ({
  primary: primary.object,
  members: members.map(({ object }) => object),
});

export const subjectOf = ({
  ref,
  owner,
}: Pick<Workload, 'ref' | 'owner'>): Omit<Subject, 'cluster'> => ({
  type: 'workload',
  namespace: ref.namespace,
  name: stringifyObjectRef(ref),
  owner,
});

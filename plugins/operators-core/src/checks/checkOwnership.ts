import {
  Finding,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '../base/findings';
import { Cluster, DeployedObject } from '../repository/types';
import { ClusterDiff, introduced } from './ClusterDiff';

const origin = ({ unit, declaredAt }: DeployedObject) =>
  `\`${unit.ref.name}\` from \`${declaredAt.path}\``;

function duplicates(cluster: Cluster): Finding[] {
  return cluster.objects.flatMap(deployed => {
    const first = cluster.find(deployed.ref)!;
    // Generated names differ by a hash, which the model leaves out.
    if (
      first === deployed ||
      (first.generatedFrom &&
        deployed.generatedFrom &&
        first.unit !== deployed.unit)
    ) {
      return [];
    }
    const object = stringifyObjectRef(deployed.ref);
    return error(
      'owned-twice',
      `\`${object}\` would be applied twice: by ${[first, deployed].map(origin).sort().join(', and by ')}.`,
      'Choose another name, or change the object where it is already declared.',
      { path: deployed.declaredAt.path, object },
    );
  });
}

/** No object is applied twice. */
export function checkOwnership(diff: ClusterDiff): Finding[] {
  return introduced(diff, duplicates);
}

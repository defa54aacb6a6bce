import {
  OperatorsRequest,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { createHash } from 'node:crypto';
import { primaryOf } from './create/fromManifests';

/** What a request is about, whatever its values. The last part is its name. */
function identityOf(request: OperatorsRequest): (string | undefined)[] {
  if ('operator' in request) {
    return [request.operator];
  }
  if (request.verb === 'connect') {
    return [request.component, ...request.workload.split('/')];
  }
  if ('workload' in request) {
    // A mend gets a pull request of its own, beside any change of values.
    const mends = request.verb === 'update' ? (request.mend ?? []) : [];
    return [...mends.toSorted(), ...request.workload.split('/')];
  }
  if (request.manifests) {
    const primary = primaryOf(request.manifests);
    return [
      request.namespace,
      ...(primary ? stringifyObjectRef(refOf(primary)).split('/') : []),
    ];
  }
  return [
    request.preset,
    request.parent,
    request.component,
    request.namespace,
    request.name,
  ];
}

/** A re-run finds its pull request by this name, so the format must not change. */
export function branchName(requests: OperatorsRequest[]): string {
  const keys = requests
    .map(request =>
      JSON.stringify([
        request.verb,
        identityOf(request),
        [...request.clusters].sort(),
      ]),
    )
    .sort();
  const digest = createHash('sha256')
    .update(keys.join('\n'))
    .digest('hex')
    .slice(0, 10);
  const [verb, identity] = JSON.parse(keys[0]) as [string, (string | null)[]];
  const name = (identity.at(-1) ?? '')
    .replace(/[^a-z0-9]+/gi, '-')
    .slice(0, 40);
  return `operators/${verb}-${name}-${digest}`;
}

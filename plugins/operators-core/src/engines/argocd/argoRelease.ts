import { Facts } from '../../base/facts';
import { KINDS } from '../../base/kinds';
import { mappingsIn } from '../../repository/fields';
import { Cluster } from '../../repository/types';
import { Fields } from '../../yaml/pointer';
import { engineCrd } from '../engines';

const INSTALL_URL = /\/argoproj\/argo-cd\b.*?\bv(\d+)\.(\d+)\.\d+/;

function schemaHas(
  schema: Fields | undefined,
  [key, ...rest]: string[],
): boolean {
  if (!schema || key === undefined) {
    return schema !== undefined;
  }
  return schema.properties
    ? schemaHas(schema.properties[key], rest)
    : schema['x-kubernetes-preserve-unknown-fields'] === true;
}

/**
 * Whether Argo CD is known to take `retry.refresh`, which came with 3.2. On an
 * older one the unknown field would fail the sync of the parent Application.
 */
export function refreshesRetries(cluster: Cluster, facts?: Facts): boolean {
  // Where Argo CD runs on another cluster, this one's live CRDs say nothing of it.
  const crd = engineCrd(
    cluster,
    KINDS.application,
    cluster.destination ? undefined : facts,
  );
  if (crd) {
    const served = mappingsIn(crd.spec?.versions).find(
      ({ name }) => name === KINDS.application.version,
    );
    const field = ['spec', 'syncPolicy', 'retry', 'refresh'];
    return schemaHas(served?.schema?.openAPIV3Schema, field);
  }
  const pinned = cluster.kustomizations
    .flatMap(({ remotes }) => remotes)
    .map(url => INSTALL_URL.exec(url))
    .find(Boolean);
  return pinned
    ? Number(pinned[1]) * 100 + Number(pinned[2]) >= 302
    : cluster.units.some(
        ({ object }) => object?.spec?.syncPolicy?.retry?.refresh !== undefined,
      );
}

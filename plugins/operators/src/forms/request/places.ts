import {
  Finding,
  KubernetesObject,
  parseObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { get, has } from 'lodash';
import { isMapping, itemsOf } from '../schema/Schema';
import { DraftRequest } from './DraftRequest';

export type InputPage = 'target' | 'settings';

const ON_TARGET_PAGE = [
  'clusters',
  'component',
  'from',
  'name',
  'operator',
  'owner',
  'parent',
  'placement',
  'preset',
  'system',
  'workload',
];

const dotted = (pointer = '') =>
  pointer.replace(/\//g, '.').replace(/~1/g, '/').replace(/~0/g, '~');

/** The field behind a finding that names an object which the user wrote out in full. */
function fieldOfObject(
  { object, pointer }: Finding['place'],
  request: DraftRequest,
): string | undefined {
  const ref = parseObjectRef(object ?? '');
  const index = request.manifests?.findIndex(
    ({ kind, metadata }: KubernetesObject) =>
      kind === ref?.kind && metadata.name === ref.name,
  );
  if (index !== undefined && index >= 0) {
    return `manifests.${index}${dotted(pointer)}`;
  }
  const isLiteral =
    object === request.workload &&
    has(request.previous, pointer?.split('/')[1] ?? '');
  return ref && isLiteral ? `values${dotted(pointer)}` : undefined;
}

/** Whether a cluster's overrides set a field, or that field of a shared item. */
function overrides(request: DraftRequest, cluster: string, field: string) {
  const [list, index, ...rest] = field.split('.');
  const own = request.overrides?.[cluster];
  const byName = own?.[list];
  if (!isMapping(byName) || !/^\d+$/.test(index)) {
    return has(own, field);
  }
  // The request does not hold a list that is left at its default.
  const name = itemsOf(request.values?.[list])[Number(index)]?.name;
  return (name ? [get(byName, [String(name)])] : Object.values(byName)).some(
    item => has(item, rest),
  );
}

/** The field of the request where a finding is put right. */
export function fieldOf(
  { place }: Finding,
  request: DraftRequest,
): string | undefined {
  const { field, cluster } = place;
  if (!field) {
    return fieldOfObject(place, request);
  }
  const own =
    request.verb === 'create' ? /^values\.(.+)/.exec(field)?.[1] : field;
  const isOverridden = cluster && own && overrides(request, cluster, own);
  return isOverridden ? `overrides.${cluster}.${own}` : field;
}

/** The page of the form that has a field. */
export function pageOf(
  field: string,
  { verb = 'create' }: DraftRequest,
): InputPage {
  const [name] = field.split('.');
  const onTarget =
    ON_TARGET_PAGE.includes(name) ||
    (name === 'namespace' && ['create', 'promote'].includes(verb));
  return onTarget || verb === 'delete' || verb === 'uninstall'
    ? 'target'
    : 'settings';
}

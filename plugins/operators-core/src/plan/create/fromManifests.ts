import {
  CreateRequest,
  isCustomResource,
  KubernetesObject,
  refOf,
  withoutServerFields,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, isEmpty, partition } from 'lodash';
import { error, note, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { isKind } from '../../base/objects';
import { scopeOf } from '../scopeOf';
import { Target } from '../Target';
import { Blueprint } from './Blueprint';

const PRESET_FIELDS = ['preset', 'values', 'overrides', 'secrets'] as const;

export const fileOf = ({ kind, metadata }: KubernetesObject): string =>
  `${kind}-${metadata.name}.yaml`.toLowerCase().replace(/[^a-z0-9.-]/g, '-');

function invalid(
  message: string,
  remedy: string,
  field = 'manifests',
): Refusal {
  return new Refusal(error('request-invalid', message, remedy, { field }));
}

export function primaryOf(
  manifests: KubernetesObject[],
): KubernetesObject | undefined {
  return manifests.find(isCustomResource);
}

/** The engines apply the `items` of any kind in its place, which would get them past every check. */
export function refuseList(fields: object, field: string): void {
  if ('items' in fields) {
    throw invalid(
      'A manifest cannot have `items`, which makes it a list of other objects.',
      'Give each object as a manifest of its own.',
      field,
    );
  }
}

function inNamespace(
  target: Target,
  object: KubernetesObject,
  wanted: string | undefined,
): KubernetesObject {
  const { namespace: own, ...metadata } = object.metadata;
  const what = `The ${object.kind} \`${metadata.name}\``;
  if (scopeOf(target, refOf(object)) === 'Cluster') {
    return { ...object, metadata };
  }
  if (!wanted) {
    throw invalid(
      `${what} needs a namespace.`,
      'Set `namespace`.',
      'namespace',
    );
  }
  if (own && own !== wanted) {
    throw invalid(
      `${what} is in \`${own}\`, but the workload goes to \`${wanted}\`.`,
      'Use one namespace for all its manifests.',
    );
  }
  const { name, ...rest } = metadata;
  return { ...object, metadata: { name, namespace: wanted, ...rest } };
}

export function fromManifests(
  target: Target,
  request: CreateRequest,
  home: { namespace?: string },
): Blueprint {
  const ignored = PRESET_FIELDS.find(field => !isEmpty(request[field]));
  if (ignored) {
    throw invalid(
      `\`${ignored}\` is for a preset, and means nothing beside \`manifests\`.`,
      `Leave out \`${ignored}\` or \`manifests\`.`,
      ignored,
    );
  }
  request.manifests!.forEach(manifest => refuseList(manifest, 'manifests'));
  const [namespaces, given] = partition(
    request.manifests!.map(withoutServerFields),
    object => isKind(object, KINDS.namespace),
  );
  const first = primaryOf(given);
  if (!first) {
    throw invalid(
      'The manifests hold no custom resource.',
      "Add the operator's resource that makes the workload.",
    );
  }
  const { name } = first.metadata;
  if (request.name && request.name !== name) {
    throw invalid(
      `A workload is named after its primary resource, which is \`${name}\`.`,
      'Leave `name` out, or change it in the manifest.',
      'name',
    );
  }
  if (namespaces.length > 0) {
    target.report(
      note(
        'setting-unsupported',
        'No workload owns its namespace, so the Namespace manifest is left out.',
        'A missing namespace is added for you, with the labels that the cluster is configured with.',
        { field: 'manifests' },
      ),
    );
  }
  const namespace =
    home.namespace ??
    given.find(object => object.metadata.namespace)?.metadata.namespace;
  const objects = [first, ...given.filter(object => object !== first)].map(
    object => inNamespace(target, object, namespace),
  );
  return {
    title: first.kind,
    name,
    namespace: objects.find(object => object.metadata.namespace)?.metadata
      .namespace,
    kind: refOf(first),
    recipe: target.recipes.kind(refOf(first))?.recipe,
    chosenBy: 'manifests',
    render: () =>
      Object.entries(groupBy(objects, fileOf)).map(([file, inFile]) => ({
        name: file,
        objects: inFile,
      })),
  };
}

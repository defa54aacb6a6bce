import { CORE_SCHEMA, dump, loadAll, Type } from 'js-yaml';

const MERGE_KEY = new Type('tag:yaml.org,2002:merge', {
  kind: 'scalar',
  resolve: text => text === '<<',
});
const SCHEMA = CORE_SCHEMA.extend({ implicit: [MERGE_KEY] });

/** Enough to address an object. */
export interface Ref {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string };
}

/** Any Kubernetes object. */
export interface Manifest extends Ref {
  metadata: Ref['metadata'] & {
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    [field: string]: any;
  };
  [field: string]: any;
}

/** The objects in a YAML stream. Timestamps stay strings. */
export function parseManifests(text: string): Manifest[] {
  const documents = loadAll(text, null, { schema: SCHEMA }) as Manifest[];
  return documents.filter(document => document?.apiVersion && document.kind);
}

/** The objects in a stream as the engines read one: a repeated key wins, and a List is its items. */
export function parseRendered(text: string): Manifest[] {
  const documents = loadAll(text, null, { schema: SCHEMA, json: true });
  return (documents as Manifest[])
    .flatMap(each => (each?.kind?.endsWith?.('List') && each.items) || [each])
    .filter(document => document?.apiVersion && document.kind);
}

/** The objects as a YAML stream, without their undefined fields. */
export function stringifyManifests(objects: object[]): string {
  const options = { lineWidth: -1, noRefs: true, skipInvalid: true };
  return objects.map(object => dump(object, options)).join('---\n');
}

/** Makes a reference. */
export function ref(
  apiVersion: string,
  kind: string,
  name: string,
  namespace?: string,
): Ref {
  return { apiVersion, kind, metadata: { name, namespace } };
}

/** The API group, which is empty for the core group. */
export function groupOf({ apiVersion }: { apiVersion: string }): string {
  return apiVersion.includes('/') ? apiVersion.split('/')[0] : '';
}

/** Tells objects apart, in the form of a Flux inventory entry. */
export function idOf(object: Ref): string {
  const { namespace = '', name } = object.metadata;
  return [namespace, name, groupOf(object), object.kind].join('_');
}

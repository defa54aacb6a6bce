import { groupOf } from '@operator-onboarding/backstage-plugin-operators-common';
import { parseSelector, selects } from '../../base/labelSelector';
import { Fields } from '../../yaml/pointer';
import { isManifest } from '../../yaml/readYaml';
import { textOf } from '../fields';
import { Resource } from './Build';

function patternTest(pattern: unknown): (text: string) => boolean {
  const source = textOf(pattern);
  if (!source) {
    return () => true;
  }
  try {
    const expression = new RegExp(`^(?:${source})$`);
    return text => expression.test(text);
  } catch {
    return () => false;
  }
}

function selectorTest(written: unknown): (pairs?: Fields) => boolean {
  const text = textOf(written);
  const selector = text === undefined ? undefined : parseSelector(text);
  return pairs => selects(selector, pairs);
}

/** The test that a patch's `target` stands for. */
export function targetedBy(target: Fields): (resource: Resource) => boolean {
  const [group, version, kind, name, namespace] = [
    target.group,
    target.version,
    target.kind,
    target.name,
    target.namespace,
  ].map(patternTest);
  const labels = selectorTest(target.labelSelector);
  const annotations = selectorTest(target.annotationSelector);
  return ({ object, formerly }) => {
    const names = [object.metadata, ...formerly.slice(0, 1)];
    return (
      kind(object.kind) &&
      group(groupOf(object.apiVersion)) &&
      version(object.apiVersion.replace(/.*\//, '')) &&
      names.some(metadata => name(metadata.name)) &&
      names.some(metadata => namespace(metadata.namespace ?? 'default')) &&
      labels(object.metadata.labels) &&
      annotations(object.metadata.annotations)
    );
  };
}

/** A patch with no `target`, or a generator that merges, selects the object that it names. */
export function namedBy(body: unknown): (resource: Resource) => boolean {
  return ({ object, formerly }) =>
    isManifest(body) &&
    object.kind === body.kind &&
    groupOf(object.apiVersion) === groupOf(body.apiVersion) &&
    [object.metadata, ...formerly].some(
      ({ name, namespace = 'default' }) =>
        name === body.metadata.name &&
        namespace === (body.metadata.namespace ?? namespace),
    );
}

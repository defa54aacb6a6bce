import { JsonObject } from '@backstage/types';
import { set } from 'lodash';
import { leavesOf } from '../../repository/fields';
import { Fields } from '../../yaml/pointer';

/** What we know of an Application that a set is to generate. */
export type GeneratedFields = Record<
  | 'name'
  | 'namespace'
  | 'server'
  | 'cluster'
  | 'path'
  | 'repoURL'
  | 'targetRevision',
  string
>;

/** What a parameter stands for, by the field of the template that uses it. */
const MEANINGS: Record<string, keyof GeneratedFields> = {
  'metadata.name': 'name',
  'metadata.labels.app.kubernetes.io/name': 'name',
  'spec.destination.namespace': 'namespace',
  'spec.destination.server': 'server',
  'spec.destination.name': 'cluster',
  'spec.source.path': 'path',
  'spec.source.repoURL': 'repoURL',
  'spec.source.targetRevision': 'targetRevision',
};

const PLACEHOLDER = /\{\{\s*\.?(.*?)\s*\}\}/g;
/** The generator gives these by itself. */
const OF_PATH = /^path(\.\w+|\[\d+\])?$/;

/**
 * The parameters that a template takes from a file, with what each stands for.
 * It gives nothing where one has a meaning that we cannot tell, or where the
 * file's own folder cannot be what the Application applies.
 */
export function parametersIn(
  template: Fields,
): Map<string, keyof GeneratedFields> | undefined {
  const uses = [...leavesOf(template)]
    .flatMap(({ keys, value }) =>
      [...`${value}`.matchAll(PLACEHOLDER)].map(
        ([, name]) => [name, MEANINGS[keys.join('.')]] as const,
      ),
    )
    .filter(([name]) => !OF_PATH.test(name));
  const meanings = new Map(uses.filter(([, meaning]) => meaning));
  const isClear = uses.every(
    ([name, meaning]) =>
      /^[\w.]+$/.test(name) &&
      meanings.has(name) &&
      (meaning ?? meanings.get(name)) === meanings.get(name),
  );
  return isClear && /^\{\{[^{}]*\}\}$/.test(template.spec?.source?.path)
    ? meanings
    : undefined;
}

/** The content of the file that makes a Git file generator give an Application. */
export function parameterFile(
  parameters: Map<string, keyof GeneratedFields>,
  wanted: GeneratedFields,
): JsonObject {
  const content = {};
  parameters.forEach((meaning, name) => set(content, name, wanted[meaning]));
  return content;
}

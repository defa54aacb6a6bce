import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import yaml from 'js-yaml';
import { LIMITS } from '../base/limits';
import { readNumber } from './scalars';

export interface YamlFile {
  /** Empty documents are left out, and do not count in a document's index. */
  documents: unknown[];
  /** Why the file could not be read. It then has no documents. */
  problem?: { message: string; line?: number };
}

const scalarType = (name: string, options: yaml.TypeConstructorOptions) =>
  new yaml.Type(`tag:yaml.org,2002:${name}`, { kind: 'scalar', ...options });

const NUMBER = {
  resolve: (text: string | null) => readNumber(text ?? '') !== undefined,
  construct: readNumber,
};

/** What kustomize reads: JSON's types and merge keys. A date is a string. */
const SCHEMA = yaml.CORE_SCHEMA.extend({
  implicit: [
    scalarType('int', NUMBER),
    scalarType('float', NUMBER),
    scalarType('merge', { resolve: text => text === '<<' }),
  ],
  explicit: [
    scalarType('timestamp', {}),
    scalarType('binary', {
      construct: text => Buffer.from(text ?? '', 'base64').toString(),
    }),
  ],
});

const OPTIONS = {
  schema: SCHEMA,
  maxDepth: LIMITS.nesting,
  maxTotalMergeKeys: LIMITS.aliasedNodes,
};

/** What js-yaml says of a key that a mapping has twice. */
export const REPEATED_KEY = 'duplicated mapping key';

/** How js-yaml spells a key that is a mapping, as in `name: {{ .Name }}`. */
const MAPPING_AS_KEY = '[object Object]';

/** Finds what parses but cannot be used. It stops at the first limit passed. */
function flawOf(document: unknown): string | undefined {
  const seen = new Set<object>();
  let aliased = 0;
  const visit = (node: unknown, depth: number): string | undefined => {
    if (typeof node !== 'object' || node === null) {
      return undefined;
    }
    const children = Object.values(node);
    aliased += seen.has(node) ? children.length : 0;
    seen.add(node);
    if (aliased > LIMITS.aliasedNodes) {
      return `its aliases expand to more than ${LIMITS.aliasedNodes} values`;
    }
    if (depth > LIMITS.nesting) {
      return `its aliases nest more than ${LIMITS.nesting} levels deep`;
    }
    if (MAPPING_AS_KEY in node) {
      return 'it is a template: `{{ }}` stands where a value should';
    }
    return children.reduce<string | undefined>(
      (flaw, child) => flaw ?? visit(child, depth + 1),
      undefined,
    );
  };
  return visit(document, 1);
}

/** Reads a YAML or JSON file as kustomize does. It never throws. */
export function readYaml(text: string, { lastKeyWins = false } = {}): YamlFile {
  if (Buffer.byteLength(text) > LIMITS.fileBytes) {
    const message = `it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`;
    return { documents: [], problem: { message } };
  }
  // Decoded as UTF-8, its byte-order mark is two invalid characters, and each letter has a NUL.
  if (/^(\ufffd{2})?[^]?\0/.test(text)) {
    const message = 'it is saved as UTF-16, and must be saved as UTF-8';
    return { documents: [], problem: { message } };
  }
  try {
    const documents = yaml
      .loadAll(text, null, { ...OPTIONS, json: lastKeyWins })
      .filter(document => document !== null && document !== undefined);
    const message = /&\S|\{\s*\{/.test(text)
      ? documents.map(flawOf).find(Boolean)
      : undefined;
    return message ? { documents: [], problem: { message } } : { documents };
  } catch (cause) {
    const { reason, message, mark } = cause as yaml.YAMLException;
    return {
      documents: [],
      problem: { message: reason ?? message, line: mark && mark.line + 1 },
    };
  }
}

export function isManifest(document: unknown): document is KubernetesObject {
  const object = document as Partial<KubernetesObject> | null;
  return (
    typeof object?.apiVersion === 'string' &&
    typeof object.kind === 'string' &&
    typeof object.metadata?.name === 'string'
  );
}

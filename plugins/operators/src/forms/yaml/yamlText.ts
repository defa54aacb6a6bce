import { JsonValue } from '@backstage/types';
import {
  Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  stringify,
  Tags,
} from 'yaml';

export interface LineError {
  line: number;
  message: string;
}

export interface ParsedDocument {
  value: JsonValue;
  /** The line of a dotted field, or of the nearest part of it that is written. */
  lineOf(field: string): number;
}

/** Kubernetes reads YAML 1.1, where `0644` is octal, but leaves dates and `12:30` as text. */
const DIALECT = {
  version: '1.1',
  customTags: (tags: Tags): Tags =>
    tags.filter(
      tag =>
        typeof tag === 'string' ||
        !(tag.format === 'TIME' || tag.tag.endsWith(':timestamp')),
    ),
} as const;

/** Each child's name, the node at which it starts, and its value. */
function childrenOf(node: unknown): [string, unknown, unknown][] {
  if (isMap(node)) {
    return node.items.map(({ key, value }) => [
      String(isScalar(key) ? key.value : key),
      key,
      value,
    ]);
  }
  return isSeq(node)
    ? node.items.map((item, index) => [String(index), item, item])
    : [];
}

function offsetOf(node: unknown, field: string): number | undefined {
  // A key may hold dots itself, so the field is not split.
  const [name, start, value] =
    childrenOf(node).find(([key]) => `${field}.`.startsWith(`${key}.`)) ?? [];
  return isNode(start)
    ? (offsetOf(value, field.slice(name!.length + 1)) ?? start.range?.[0])
    : undefined;
}

/** The documents of a text that hold something, and its syntax errors. */
export function parseYaml(text: string): {
  documents: ParsedDocument[];
  errors: LineError[];
} {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line || 1;
  // Each of several pasted files may bring a byte-order mark.
  const parsed = parseAllDocuments(text.replace(/^\uFEFF/gm, ''), {
    ...DIALECT,
    lineCounter,
    prettyErrors: false,
    stringKeys: true,
  });
  const documents: ParsedDocument[] = [];
  const errors: LineError[] = [];
  for (const document of parsed as Document[]) {
    const start = document.contents?.range?.[0];
    errors.push(
      ...document.errors.map(({ pos, message }) => ({
        line: lineAt(pos[0]),
        message,
      })),
    );
    try {
      // The request is sent as JSON, so a cycle of aliases must fail here.
      const value: JsonValue =
        document.errors.length > 0
          ? null
          : JSON.parse(JSON.stringify(document.toJS()));
      if (value !== null) {
        documents.push({
          value,
          lineOf: field => lineAt(offsetOf(document.contents, field) ?? start),
        });
      }
    } catch (error) {
      errors.push({
        line: lineAt(start),
        message: (error as Error).message.split('\n')[0],
      });
    }
  }
  return { documents, errors };
}

export const printYaml = (documents: unknown[]): string =>
  documents
    .map(document =>
      stringify(document, {
        version: '1.1',
        lineWidth: 0,
        aliasDuplicateObjects: false,
      }),
    )
    .join('---\n');

import { get } from 'lodash';
import { Fields } from '../../yaml/pointer';
import { mapStrings } from '../fields';

export function normalize(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9.-]/g, '-')
    .replace(/^[-.]+|[-.]+$/g, '');
}

/** The template functions that names and paths commonly use. A piped value comes last. */
const FUNCTIONS = new Map<string, (...values: any[]) => unknown>([
  ['index', (value, ...keys) => get(value, keys)],
  ['default', (fallback, value) => value || fallback],
  [
    'dig',
    (...values) => get(values.at(-1), values.slice(0, -2), values.at(-2)),
  ],
  ['lower', text => `${text}`.toLowerCase()],
  ['normalize', text => normalize(`${text}`)],
  ['replace', (from, to, text) => `${text}`.split(from).join(to)],
  [
    'trimPrefix',
    (prefix, text) =>
      `${text}`.startsWith(prefix) ? `${text}`.slice(`${prefix}`.length) : text,
  ],
  [
    'trimSuffix',
    (suffix, text) =>
      `${text}`.endsWith(suffix)
        ? `${text}`.slice(0, `${text}`.lastIndexOf(suffix))
        : text,
  ],
  ['toString', text => text],
]);

function operand(word: string, parameters: Fields): unknown {
  if (word.startsWith('.')) {
    return word === '.' ? parameters : get(parameters, word.slice(1));
  }
  return /^("|\d+$)/.test(word) ? word.replace(/^"|"$/g, '') : undefined;
}

function evaluateGo(expression: string, parameters: Fields): unknown {
  let piped: unknown[] = [];
  for (const command of expression.split('|')) {
    const [head = '', ...words] = command.match(/"[^"]*"|\S+/g) ?? [];
    const call = FUNCTIONS.get(head);
    if (command.includes('(') || (!call && !/^[."]/.test(head))) {
      return undefined;
    }
    piped = [
      call
        ? call(...words.map(word => operand(word, parameters)), ...piped)
        : operand(head, parameters),
    ];
  }
  return piped[0];
}

/** Without `goTemplate`, parameters are flat: `path`, `path.basename`, `path[0]`. */
function evaluateFlat(name: string, parameters: Fields): unknown {
  const nested = name
    .replace(/^path$/, 'path.path')
    .replace(/^path\[/, 'path.segments[');
  return get(parameters, nested) ?? get(parameters, name);
}

/** Fills in an ApplicationSet's template. What cannot be evaluated stays as it is written. */
export function renderTemplate<T>(
  template: T,
  parameters: Fields,
  goTemplate: boolean,
): T {
  const evaluate = goTemplate ? evaluateGo : evaluateFlat;
  return mapStrings(template, text =>
    text.replace(/\{\{-?([^{}]*?)-?\}\}/g, (whole, expression) => {
      const value = evaluate(expression.trim(), parameters);
      return value === undefined || typeof value === 'object'
        ? whole
        : `${value}`;
    }),
  );
}

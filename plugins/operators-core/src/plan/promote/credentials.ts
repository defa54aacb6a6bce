import { isObject, snakeCase } from 'lodash';
import { Fields, isMapping } from '../../yaml/pointer';
import { childrenOf, Path, Value } from './paths';

/*
 * No schema marks the fields of a manifest that hold a credential, so their
 * names and their text must tell. A doubt counts for a credential: the user is
 * told of what is withheld, and what is copied cannot be taken back.
 * Names are matched in snake case.
 */

const PASSWORD =
  /(password|passwd|passphrase|token|(^|_)(pass|pwd)|secret_?access_?key|api_?key)$/;
/** Such a field may hold the name of a Secret instead, or of one of its keys. */
const KEY =
  /((client|jwt|shared|signing|cookie|session|hmac|api)_?secret|(private|secret|access|storage|account|encryption|signing|licen[sc]e|libsodium|pgp)_?key(_id)?)$/;

const WITHIN_TEXT = [
  /PRIVATE KEY( BLOCK)?-----|AGE-SECRET-KEY-/,
  // A URL with a password.
  /:\/\/[^\s/:@]*:[^\s/@$][^\s/@]*@/,
  // A connection string, an argument, or a line of an embedded file.
  /(password|passwd|passphrase|pwd|token|(api|secret|access|account)[-_.]?key|client[-_.]?secret)["']?[ \t]*(=|:[ \t"'])[ \t]*["']?(?!(true|false|null)\b)[^\s"'$&;{]/i,
  /\b(Bearer|Basic) [\w+/=.-]{12,}/,
];

/** A switch, or what an operator or Kafka's config providers fill in. */
const NO_VALUE =
  /^(true|false|yes|no|)$|\{\{[^{]*\}\}|\$\(\w+\)|\$\{[a-z]+:[\w/]/i;

/** A value with what is around it. */
interface Spot {
  value: Value;
  /** Its key in snake case. An item of a list has that of the list. */
  field: string;
  outer?: Spot;
}

/** Whether a mapping points into a Secret, so that its values are names. */
function isReference({ field, value }: Spot): boolean {
  const { name, secretName, existingSecret } = value as Fields;
  return (
    /(^|_)(refs?|selector|secret_keys)$/.test(field) ||
    (field.includes('secret') && Boolean(name ?? secretName ?? existingSecret))
  );
}

const namesSecret = (mapping: Fields): boolean =>
  Object.keys(mapping).some(
    key => mapping[key] && /^existing.*secret|secret(name|ref)$/i.test(key),
  );

/** Whether its field's name, or its variable's, says that a value is a credential. */
function isNamedOne({ value, field, outer }: Spot, names: string[]): boolean {
  const holder: unknown = outer?.value;
  if (!isMapping(holder)) {
    return field.endsWith('s') && PASSWORD.test(field.slice(0, -1));
  }
  if (field === 'value') {
    const name = snakeCase(`${holder.name ?? holder.key ?? outer!.field}`);
    return [PASSWORD, KEY, /secret$/].some(pattern => pattern.test(name));
  }
  if (/^(string_)?data$/.test(outer!.field)) {
    const manifest: unknown = outer!.outer?.value;
    if (isMapping(manifest) && manifest.kind === 'Secret') {
      return true;
    }
  }
  const mayBeName = namesSecret(holder) || names.includes(value as string);
  return (
    !isReference(outer!) &&
    (PASSWORD.test(field) || (KEY.test(field) && !mayBeName))
  );
}

const isLiteral = (value: Value): boolean =>
  typeof value === 'number' ||
  (typeof value === 'string' && !NO_VALUE.test(value));

/** Whether two arguments are a flag such as `--password` and its value. */
const isFlagged = (flag: Value, value: Value): boolean =>
  typeof flag === 'string' &&
  /^--[\w.-]+$/.test(flag) &&
  [PASSWORD, KEY].some(pattern => pattern.test(snakeCase(flag))) &&
  isLiteral(value) &&
  !`${value}`.startsWith('--');

function* search(spot: Spot, path: Path, names: string[]): Generator<Path> {
  const { value, field } = spot;
  if (!isObject(value)) {
    if (
      WITHIN_TEXT.some(pattern => pattern.test(`${value}`)) ||
      (isLiteral(value) && isNamedOne(spot, names))
    ) {
      yield path;
    }
    return;
  }
  const list = Array.isArray(value) ? value : undefined;
  for (const [step, child] of childrenOf(value)) {
    const [before, after] = [-1, 1].map(by => list?.[Number(step) + by]);
    if (isFlagged(before, child) || isFlagged(child, after)) {
      yield [...path, step];
    } else {
      yield* search(
        { value: child, field: list ? field : snakeCase(step), outer: spot },
        [...path, step],
        names,
      );
    }
  }
}

/** Where a value holds a credential itself. `names` are those of the Secrets around it, and of their keys. */
export const credentialsIn = (value: Value, names: string[] = []): Path[] => [
  ...search({ value, field: '' }, [], names),
];

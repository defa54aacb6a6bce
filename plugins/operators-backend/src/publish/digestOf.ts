import { createHash } from 'node:crypto';

/** A short hash of a value's JSON. Commits and descriptions store it, so it must not change. */
export function digestOf(
  value: unknown,
  replacer?: (key: string, value: any) => unknown,
): string {
  return createHash('sha256')
    .update(JSON.stringify(value, replacer))
    .digest('hex')
    .slice(0, 12);
}

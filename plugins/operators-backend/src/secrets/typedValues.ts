import { LRUCache } from 'lru-cache';
import { createHmac, randomBytes } from 'node:crypto';
import { blobSha } from '../git/entries';
import { SecretChange } from './Encryptor';

type Secrets = Record<string, string>;

/** The digests' key never leaves the process: a plain digest in Git would let a reader test guesses. */
const KEY = randomBytes(32);

/** For each file that this process encrypted, a digest of the typed values in it. */
const digests = new LRUCache<string, string>({ max: 10_000 });

function typedValues({ encrypt }: SecretChange, secrets: Secrets) {
  return Object.entries(encrypt).flatMap(([key, source]) =>
    'from' in source && secrets[source.from]
      ? [[key, secrets[source.from]]]
      : [],
  );
}

function digestOf(change: SecretChange, secrets: Secrets): string {
  return createHmac('sha256', KEY)
    .update(JSON.stringify(typedValues(change, secrets)))
    .digest('hex');
}

export function rememberTyped(
  change: SecretChange,
  secrets: Secrets,
  encrypted: string,
): void {
  digests.set(blobSha(encrypted), digestOf(change, secrets));
}

/** Whether a value was typed that the encrypted file is not known to hold. */
export function hasNewTyped(
  change: SecretChange,
  secrets: Secrets,
  blob: string,
): boolean {
  return (
    typedValues(change, secrets).length > 0 &&
    digests.get(blob) !== digestOf(change, secrets)
  );
}

import { LRUCache } from 'lru-cache';
import { setImmediate } from 'node:timers/promises';

const MEBIBYTE = 2 ** 20;

/** What a hash names never changes, so it is not asked for twice. */
const NAMED_BY_HASH = /[/=][0-9a-f]{40}\b/;

/** The ETag of a full last page stays the same when another page follows, so a 304 would hide that one. */
function isFullLastPage(url: string, headers: Headers, body: ArrayBuffer) {
  const size = new URL(url).searchParams.get('per_page');
  return (
    size !== null &&
    !headers.get('link')?.includes('rel="next"') &&
    JSON.parse(Buffer.from(body).toString()).length >= Number(size)
  );
}

interface Answer {
  etag: string;
  headers: Headers;
  body: ArrayBuffer;
}

/**
 * Sends each GET with the ETag of its last answer. GitHub does not count a
 * 304 against the quota. The host is always asked, so no answer is old.
 */
export class ConditionalRequests {
  readonly #answers = new LRUCache<string, Answer>({
    maxSize: 32 * MEBIBYTE,
    maxEntrySize: 8 * MEBIBYTE,
    sizeCalculation: ({ body }) => body.byteLength + 1024,
  });

  /** `account` keeps one token's answers from another. */
  async fetch(
    account: string,
    url: string,
    init: RequestInit,
  ): Promise<Response> {
    const key = `${account} ${url}`;
    const isRepeated = init.method === 'GET' && !NAMED_BY_HASH.test(url);
    const last = isRepeated ? this.#answers.get(key) : undefined;
    const response = await fetch(url, {
      ...init,
      headers: { ...init.headers, ...(last && { 'if-none-match': last.etag }) },
    });
    // Octokit takes a body that breaks off for an empty one, so read it here.
    const body = await response.arrayBuffer();
    const { status, headers } = response;
    if (last && status === 304) {
      return new Response(last.body, { headers: last.headers });
    }
    const etag = headers.get('etag');
    if (
      isRepeated &&
      etag &&
      status === 200 &&
      !isFullLastPage(url, headers, body)
    ) {
      this.#answers.set(key, { etag, headers, body });
    }
    const whole = new Response(body.byteLength ? body : null, response);
    if (body.byteLength > MEBIBYTE) {
      // Parsing a large tree's listing gets a turn of the event loop to itself.
      await setImmediate();
    }
    return whole;
  }
}

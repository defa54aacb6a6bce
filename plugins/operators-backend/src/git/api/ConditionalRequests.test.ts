import { ConditionalRequests } from './ConditionalRequests';

const PAGE = 'http://127.0.0.1/comments?per_page=2';
const NEXT = `<${PAGE}&page=2>; rel="next"`;

let rows: number[];
let statuses: number[];

/** As on the hosts, the ETag is of the page's body, and leaves out its links. */
async function answer(_url, { headers }) {
  const body = JSON.stringify(rows.slice(0, 2));
  const response =
    headers['if-none-match'] === body
      ? new Response(null, { status: 304 })
      : new Response(body, {
          headers: { etag: body, ...(rows.length > 2 && { link: NEXT }) },
        });
  statuses.push(response.status);
  return response;
}

beforeEach(() => {
  statuses = [];
  jest.spyOn(globalThis, 'fetch').mockImplementation(answer);
});
afterEach(() => jest.restoreAllMocks());

it.each([
  ['a short page', [1], [1], 304, null],
  ['a page before the last', [1, 2, 3], [1, 2, 3, 4], 304, NEXT],
  ['a full page that is no longer the last', [1, 2], [1, 2, 3], 200, NEXT],
])('gives %s with the right links', async (_, before, after, status, link) => {
  const requests = new ConditionalRequests();
  const get = () => requests.fetch('account', PAGE, { method: 'GET' });
  rows = before;
  await get();
  rows = after;
  const response = await get();
  expect(await response.json()).toEqual(after.slice(0, 2));
  expect(response.headers.get('link')).toBe(link);
  expect(statuses).toEqual([200, status]);
});

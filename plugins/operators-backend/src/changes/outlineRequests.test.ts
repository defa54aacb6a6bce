import { mockServices } from '@backstage/backend-test-utils';
import { digestOfRequests, outlineRequests } from './outlineRequests';

const config = mockServices.rootConfig({
  data: { app: { baseUrl: 'https://portal.example.com/' } },
});
const create = (rest: object): any => ({
  verb: 'create',
  clusters: ['dev'],
  preset: 'cloudnative-pg/database',
  ...rest,
});

it('links to the filled form, in characters that end no Markdown link, with no secret', () => {
  const values = { note: 'a (b) @c #1 <d> é' };
  const secrets = { backup: { source: 'sops', keys: { key: 'hunter2' } } };
  const [url] = outlineRequests(config, [
    create({ values, secrets, install: { secrets } }),
  ]).formUrls;
  expect(url).not.toMatch(/[ ()<>@#]|hunter2/);
  const { pathname, searchParams } = new URL(url);
  expect(pathname).toBe('/create/templates/default/workload');
  expect(JSON.parse(searchParams.get('formData')!).request).toMatchObject(
    create({ values, secrets: { backup: { source: 'sops' } } }),
  );
});

it('leaves out a link that is too long to open', () => {
  const request = create({ values: { note: 'a'.repeat(8000) } });
  expect(outlineRequests(config, [request]).formUrls).toEqual([]);
});

it('knows a request again, in whatever order its keys come', () => {
  const digest = (values: object) => digestOfRequests([create({ values })]);
  expect(digest({ a: 1, b: 2 })).toBe(digest({ b: 2, a: 1 }));
  expect(digest({ a: 1, b: 2 })).not.toBe(digest({ a: 2, b: 2 }));
});

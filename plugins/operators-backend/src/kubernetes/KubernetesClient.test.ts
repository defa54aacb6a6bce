import { KINDS } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  FactCache,
  MAX_AGE_MS,
  Questions,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { ReadCache } from '../health/reads/ReadCache';
import { KubernetesClient } from './KubernetesClient';

const shop = {
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'shop' },
};
const kind = KINDS.namespace;
let body: unknown;
let kubernetes: KubernetesClient;

beforeEach(() => {
  const clusters = { items: [{ name: 'dev', authProvider: 'serviceAccount' }] };
  jest
    .spyOn(globalThis, 'fetch')
    .mockImplementation(async url =>
      Response.json(`${url}`.endsWith('/clusters') ? clusters : body),
    );
  kubernetes = KubernetesClient.create({
    discovery: { getBaseUrl: async () => 'http://127.0.0.1' },
    auth: {
      getOwnServiceCredentials: async () => ({}),
      getPluginRequestToken: async () => ({ token: 'token' }),
    },
    logger: { debug: jest.fn() },
  } as any);
});
afterEach(() => jest.restoreAllMocks());

describe.each([
  [{}],
  [null],
  ['ok'],
  [[]],
  [{ kind: 'Status', metadata: {} }],
  [{ items: [null], resources: [null], versions: [null] }],
])('a 200 with the body %j', odd => {
  beforeEach(() => {
    body = odd;
  });

  it('is a failed read, whatever was asked', async () => {
    const results = await Promise.all([
      kubernetes.read('dev', { kind, name: 'shop' }),
      kubernetes.read('dev', { kind }),
      kubernetes.version('dev'),
      kubernetes.resources('dev', ''),
      kubernetes.resources('dev', 'apps'),
    ]);
    expect(results.map(({ status }) => status)).toEqual(
      Array(5).fill('unreachable'),
    );
  });

  it('is kept neither for plans nor for health', async () => {
    const facts = new FactCache();
    const reads = new ReadCache(kubernetes, 60_000);
    const questions = new Questions({
      kubernetes,
      settings: { repositories: [] },
      maxAgeMs: MAX_AGE_MS.form,
    } as any);
    const ask = async () => [
      await facts.answer(questions.object('dev', kind, { name: 'shop' })),
      (await reads.read('dev', { kind, name: 'shop' }, {})).result,
    ];
    expect(await ask()).toMatchObject([
      { proven: false },
      { status: 'unreachable' },
    ]);
    body = shop;
    expect(await ask()).toMatchObject([{ value: shop }, { value: [shop] }]);
  });
});

it('reads a list whose items are null as empty', async () => {
  body = { kind: 'PartialObjectMetadataList', items: null };
  expect(await kubernetes.read('dev', { kind })).toEqual({
    status: 'ok',
    value: [],
  });
});

describe('a 404 that no API server has signed', () => {
  const readWhereOnlyThisAnswers = async (path: string) => {
    await kubernetes.clusters();
    jest
      .mocked(fetch)
      .mockImplementation(async url =>
        `${url}`.endsWith(path)
          ? Response.json({ kind: 'APIGroup' })
          : new Response('404 page not found\n', { status: 404 }),
      );
    return kubernetes.read('dev', { kind: KINDS.kustomization });
  };

  it('is an absent kind where the cluster answers otherwise', async () => {
    expect(await readWhereOnlyThisAnswers('/apiextensions.k8s.io')).toEqual({
      status: 'absent',
    });
  });

  it('is a failed read where a gateway gives it for every path', async () => {
    expect(await readWhereOnlyThisAnswers('/nothing')).toMatchObject({
      status: 'unreachable',
    });
  });
});

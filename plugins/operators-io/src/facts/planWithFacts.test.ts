import {
  KINDS,
  LIMITS,
  Recipes,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { FactCache } from './FactCache';
import { MAX_AGE_MS, Questions } from './Questions';
import { planWithFacts as planInRounds } from './planWithFacts';
import { withFacts } from './withFacts';

const planWithFacts = (questions, cache, compute) =>
  planInRounds(questions, cache, {
    topic: 'test',
    run: known => withFacts(known, compute),
  });

const namespace = {
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'shop' },
};
const repositories = [
  { url: '', clusters: [{ name: 'dev', kubernetesCluster: 'eu-dev' }] },
];

function setUp({ pinned = [], fetchSchemas = true } = {}) {
  const kubernetes = {
    version: jest.fn().mockResolvedValue({ status: 'ok', value: '1.34.3' }),
    read: jest.fn().mockResolvedValue({ status: 'ok', value: [namespace] }),
    resources: jest.fn().mockResolvedValue({ status: 'absent' }),
  };
  const recipes = new Recipes([
    {
      name: 'own',
      kinds: [],
      methods: {},
      versions: [{ version: '1.0.0', crds: pinned }],
    } as any,
  ]);
  const cache = new FactCache();
  const questionsOf = maxAgeMs =>
    new Questions({
      kubernetes,
      recipes,
      settings: { repositories, fetchSchemas },
      maxAgeMs,
    });
  const run = (compute, fresh = false): Promise<any> =>
    planWithFacts(
      questionsOf(fresh ? MAX_AGE_MS.fresh : MAX_AGE_MS.form),
      cache,
      compute,
    );
  return { kubernetes, cache, questionsOf, run };
}

describe('planWithFacts', () => {
  it('follows one answer to the next question, then serves both from its cache', async () => {
    const { kubernetes, run } = setUp();
    const compute = jest.fn(
      facts =>
        facts.kubernetesVersion('dev').proven &&
        facts.list('dev', KINDS.namespace),
    );
    await Promise.all([run(compute), run(compute)]);
    expect(kubernetes.version.mock.calls).toEqual([['eu-dev']]);

    compute.mockClear();
    expect(await run(compute)).toEqual({ proven: true, value: [namespace] });
    expect(compute).toHaveBeenCalledTimes(1);
    expect(kubernetes.read).toHaveBeenCalledTimes(1);

    await run(compute, true);
    expect(kubernetes.read).toHaveBeenCalledTimes(2);
  });

  it('runs once where a new read confirms the old answer, and again where it does not', async () => {
    const { kubernetes, run } = setUp();
    const compute = jest.fn(facts => facts.kubernetesVersion('dev').value);
    await run(compute);

    compute.mockClear();
    expect(await run(compute, true)).toBe('1.34.3');
    expect(compute).toHaveBeenCalledTimes(1);
    expect(kubernetes.version).toHaveBeenCalledTimes(2);

    kubernetes.version.mockResolvedValue({ status: 'ok', value: '1.35.0' });
    expect(await run(compute, true)).toBe('1.35.0');
    kubernetes.version.mockRejectedValue(new Error('down'));
    expect(await run(compute, true)).toBeUndefined();
  });

  it('runs once where a name proves to be free, and again where it is taken or unread', async () => {
    const { kubernetes, run } = setUp();
    const ask = async name => {
      const compute = jest.fn(facts =>
        facts.object('dev', KINDS.namespace, { name }),
      );
      return [await run(compute), compute.mock.calls.length];
    };
    expect(await ask('shop')).toEqual([{ proven: true, value: namespace }, 2]);
    kubernetes.read.mockResolvedValue({ status: 'absent' });
    expect(await ask('new')).toEqual([{ proven: true, value: undefined }, 1]);
    kubernetes.read.mockResolvedValue({ status: 'forbidden', message: 'No' });
    expect(await ask('hidden')).toEqual([{ proven: false, reason: 'No' }, 2]);
  });

  it('guesses a name free in later runs too, but never in the last', async () => {
    const { kubernetes, run } = setUp();
    kubernetes.read.mockResolvedValue({ status: 'absent' });
    const compute = jest.fn(
      facts =>
        facts.kubernetesVersion('dev').proven &&
        facts.object('dev', KINDS.namespace, { name: 'new' }),
    );
    expect(await run(compute)).toEqual({ proven: true, value: undefined });
    expect(compute).toHaveBeenCalledTimes(2);

    kubernetes.read.mockResolvedValue({ status: 'ok', value: [namespace] });
    let count = 0;
    expect(
      await run(facts =>
        facts.object('dev', KINDS.namespace, { name: `taken-${count++}` }),
      ),
    ).toMatchObject({ proven: false });
  });

  it('knows the CRD of a kind, whichever object it is asked for', async () => {
    const { run } = setUp();
    await run(facts => facts.crd('dev', { ...KINDS.helmRelease, name: 'a' }));
    const compute = jest.fn(facts =>
      facts.crd('dev', { ...KINDS.helmRelease, name: 'b' }),
    );
    await run(compute);
    expect(compute).toHaveBeenCalledTimes(1);
  });

  it('reads a cluster anew once for a request, however often that plans', async () => {
    const { kubernetes, cache, questionsOf, run } = setUp();
    const compute = facts => facts.kubernetesVersion('dev').value;
    await run(compute);

    const questions = questionsOf(MAX_AGE_MS.fresh);
    kubernetes.version.mockImplementation(() =>
      setTimeout(5, { status: 'ok', value: '1.35.0' }),
    );
    expect(await planWithFacts(questions, cache, compute)).toBe('1.35.0');
    expect(await planWithFacts(questions, cache, compute)).toBe('1.35.0');
    expect(kubernetes.version).toHaveBeenCalledTimes(2);
  });

  it('publishes on the answers of the step before, but not on older ones', async () => {
    const { kubernetes, cache, questionsOf, run } = setUp();
    const compute = facts => facts.kubernetesVersion('dev').value;
    const publish = () =>
      planWithFacts(questionsOf(MAX_AGE_MS.publish), cache, compute);
    await run(compute, true);
    kubernetes.version.mockResolvedValue({ status: 'ok', value: '1.35.0' });
    expect(await publish()).toBe('1.34.3');

    const later = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 5_000);
    expect(await publish().finally(() => later.mockRestore())).toBe('1.35.0');
  });

  it('tells what is absent from what could not be read', async () => {
    const { kubernetes, run } = setUp();
    kubernetes.read
      .mockResolvedValueOnce({ status: 'absent' })
      .mockResolvedValueOnce({ status: 'forbidden', message: 'No RBAC' })
      .mockRejectedValueOnce(new Error('Secrets are never read'));
    expect(
      await run(facts => [
        ...['a', 'b', 'c'].map(name =>
          facts.object('dev', KINDS.namespace, { name }),
        ),
        facts.crd('dev', { group: 'keda.sh', kind: 'ScaledObject' }),
      ]),
    ).toEqual([
      { proven: true, value: undefined },
      { proven: false, reason: 'No RBAC' },
      { proven: false, reason: 'Secrets are never read' },
      { proven: true, value: undefined },
    ]);
  });

  it("reads the CRD of an engine's kind without asking for its plural", async () => {
    const { kubernetes, run } = setUp();
    await run(facts => facts.crd('dev', KINDS.helmRelease));
    expect(kubernetes.resources).not.toHaveBeenCalled();
    expect(kubernetes.read.mock.calls).toEqual([
      [
        'eu-dev',
        { kind: KINDS.crd, name: 'helmreleases.helm.toolkit.fluxcd.io' },
      ],
    ]);
  });

  it('stops a planner that never runs out of questions', async () => {
    let asked = 0;
    const fact = await setUp().run(facts =>
      facts.list('dev', KINDS.pod, `n${asked++}`),
    );
    expect(fact.proven).toBe(false);
  });

  describe('published manifests', () => {
    const bodies = {
      '/crds': JSON.stringify(namespace),
      '/page': '<html></html>',
      '/huge': Buffer.alloc(LIMITS.fileBytes + 1, '#'),
    };
    const served = [];
    const server = createServer((request, response) => {
      served.push(request.url);
      response
        .writeHead(bodies[request.url] ? 200 : 404)
        .end(bodies[request.url]);
    });
    const urlOf = path =>
      `http://127.0.0.1:${(server.address() as any).port}${path}`;
    beforeAll(
      () => new Promise<void>(done => server.listen(0, '127.0.0.1', done)),
    );
    beforeEach(() => void served.splice(0));
    afterAll(() => void server.close());

    it.each([
      ['/crds', { proven: true, value: [namespace] }],
      ['/gone', { proven: false, reason: expect.stringContaining('404') }],
      [
        '/page',
        { proven: false, reason: expect.stringContaining('no manifests') },
      ],
      ['/huge', { proven: false, reason: expect.stringContaining('16 MiB') }],
    ])('reads %s', async (path, fact) => {
      const url = urlOf(path);
      expect(
        await setUp({ pinned: [url] }).run(facts => facts.published(url)),
      ).toEqual(fact);
    });

    it('fetches nothing that no recipe pins, and nothing when told not to', async () => {
      const url = urlOf('/crds');
      for (const options of [{}, { pinned: [url], fetchSchemas: false }]) {
        expect(
          (await setUp(options).run(facts => facts.published(url))).proven,
        ).toBe(false);
      }
      expect(served).toEqual([]);
    });
  });
});

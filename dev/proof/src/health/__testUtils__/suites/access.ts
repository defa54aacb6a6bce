import { object } from '../objects';
import { ORDERS } from '../entities';
import { ALL_HEALTHY, rowOf, verdicts } from '../readChain';
import { world } from '../world';

describe('access', () => {
  it.each([
    ['intern', `entities/${ORDERS}`, 403],
    ['intern', 'fleet', 403],
    ['intern', 'fleet/dev', 403],
    ['payments', `entities/${ORDERS}`, 404],
    ['payments', 'fleet/edge', 404],
    ['platform', `entities/${ORDERS}?details=perhaps`, 400],
  ])('gives %s nothing for %s', async (user, path, status) => {
    expect(
      await world.backend.call(`/operators/health/${path}`, { user }),
    ).toMatchObject({ status });
    expect(world.tap.asked()).toEqual([]);
  });

  it("uses each user's own cluster token, and shares nothing that it read", async () => {
    const { reader, nobody } = world.server.tokens;
    const replica = await world.replica({ refreshSeconds: 600 });
    const ask = async (token?: string) => {
      const body = token && { clusterTokens: { 'oidc.okta': token } };
      return rowOf(
        await world.health('component/default/on-sso', { body }, replica),
        'sso',
      );
    };
    const needsToken = {
      state: 'needs-token',
      authProvider: 'oidc.okta',
      stale: false,
    };
    expect(verdicts(await ask(reader))).toEqual(ALL_HEALTHY);
    expect(await ask()).toMatchObject(needsToken);
    expect(await ask('expired')).toMatchObject(needsToken);
    expect(await ask('two\nlines')).toMatchObject(needsToken);
    expect(await ask(nobody)).toMatchObject({ state: 'forbidden' });
    world.tap.faults.sso = 'refuse';
    expect(await ask('another')).toMatchObject({
      state: 'unreachable',
      stale: false,
    });

    expect(JSON.stringify(world.tap.of('dev'))).not.toContain(nobody);
    // The mock of Backstage's auth repeats a token that it does not know.
    const log = (replica.logText() + world.backend.logText()).replace(
      /Unknown mock token '.*'/g,
      '',
    );
    expect(log.includes(nobody)).toBe(false);
  });

  it("relays none of the caller's headers", async () => {
    const headers = {
      'Impersonate-User': 'caller',
      'Backstage-Kubernetes-Authorization': 'Bearer caller',
      Cookie: 'caller=1',
    };
    expect((await world.health(ORDERS, { headers })).verdict).toBe('healthy');
    expect(JSON.stringify(world.tap.requests)).not.toContain('caller');
  });

  it('lets no annotation lead to a Secret or a subresource', async () => {
    await world.change([
      object('v1', 'Secret', 'shop/password', {
        stringData: { password: 'hunter2' },
      }),
    ]);
    const { problems } = await world.health(
      'component/default/mistyped?details=true',
    );
    expect(problems).toHaveLength(4);
    expect(world.tap.asked()).toEqual(['/api/v1']);
  });
});

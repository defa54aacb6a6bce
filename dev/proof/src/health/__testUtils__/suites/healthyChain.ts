import { run } from '@internal/sandbox';
import { warning } from '../objects';
import { EVENTS, LEDGER, ORDERS, TICKETS } from '../entities';
import { ALL_HEALTHY, kindsIn, verdicts } from '../readChain';
import { world } from '../world';

describe('a healthy chain', () => {
  it.each([
    [EVENTS, ['Kustomization', 'HelmRelease']],
    [
      LEDGER,
      [
        'Kustomization',
        'OperatorGroup',
        'Subscription',
        'InstallPlan',
        'ClusterServiceVersion',
      ],
    ],
    [TICKETS, ['Application']],
  ])('takes two rounds for %s', async (entity, install) => {
    await world.health('component/default/bare');
    const answer = world.health(entity);
    expect(await world.tap.countRounds(answer)).toBe(2);
    const { chains, verdict } = await answer;
    expect(chains[0].diagnosis).toMatchObject({
      verdict: 'healthy',
      contradictions: [],
    });
    expect(verdict).toBe('healthy');
    expect(kindsIn(chains[0], 'install')).toEqual(install);
    expect(world.tap.asked().length).toBeLessThanOrEqual(17);
  });

  it('has every link, and lists pods only by label, from the watch cache', async () => {
    expect(verdicts((await world.health(ORDERS)).chains[0])).toEqual(
      ALL_HEALTHY,
    );
    const lists = world.tap.requests.filter(({ path }) =>
      path.includes('/pods'),
    );
    expect(lists.map(({ path }) => path)).toEqual(
      Array(2).fill(
        expect.stringMatching(
          /^\/api\/v1\/namespaces\/[\w-]+\/pods\?resourceVersion=0&labelSelector=./,
        ),
      ),
    );
  });

  it('gives details on request', async () => {
    await world.change([
      warning(world.live.kafka.pod, 'Unhealthy', 'Readiness probe failed'),
    ]);
    const { details } = (await world.health(`${EVENTS}?details=true`))
      .chains[0];
    expect(details).toMatchObject({
      connections: [{ address: 'events-kafka-bootstrap.shop.svc:9092' }],
      operatorContainers: [
        {
          podName: 'strimzi-cluster-operator-0',
          podNamespace: 'kafka-system',
          containerName: 'main',
        },
      ],
      pullRequests: [],
      problems: [],
    });
    expect(details.files).toContainEqual({
      path: 'apps/events/kafka.yaml',
      url: expect.stringContaining(world.repository.url),
    });
    expect(
      details.objects.find(({ ref }) => ref.name === 'events-main-0'),
    ).toMatchObject({
      conditions: [{ type: 'Ready', status: 'True' }],
      events: [{ reason: 'Unhealthy', message: 'Readiness probe failed' }],
    });
  });

  it('gives a command that prints the password', async () => {
    const { details } = (await world.health(`${ORDERS}?details=true`))
      .chains[0];
    const [{ secret, secretCommand }] = details.connections;
    const { namespace } = world.live.orders.resource.metadata;
    await world.change([
      {
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name: secret, namespace },
        stringData: { username: 'postgres', password: 'open sesame' },
      },
    ]);
    expect(secretCommand).toContain(' --context dev ');
    const { stdout } = await run(
      'sh',
      ['-c', secretCommand.replace(' --context dev', '')],
      {
        env: { KUBECONFIG: world.server.kubeconfig },
      },
    );
    expect(stdout).toBe('open sesame\n');
  });

  it('follows Nova to the workload cluster, and reads the engine on the control plane', async () => {
    const entity = 'resource/default/placed-db_shop_postgresql.acid.zalan.do';
    const { chains } = await world.health(entity);
    expect(chains).toMatchObject([{ cluster: 'west', placedBy: 'hub' }]);
    expect(verdicts(chains[0])).toEqual(ALL_HEALTHY);
    const paths = cluster =>
      world.tap
        .of(cluster)
        .map(({ path }) => path)
        .join();
    expect(paths('hub')).not.toMatch(/pods/);
    expect(paths('west')).not.toMatch(/fluxcd/);

    await world.change([
      {
        ...world.live.nova.resource,
        metadata: { name: 'placed-db', namespace: 'shop' },
      },
    ]);
    expect((await world.health(entity)).chains).toMatchObject([
      {
        cluster: 'hub',
        diagnosis: { verdict: 'progressing', cause: 'not-placed' },
      },
    ]);
  });
});

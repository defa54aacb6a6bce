import { openCrd, waitFor } from '@internal/sandbox';
import { stringify } from 'yaml';
import { furnishCluster, WIDGET } from './__testUtils__/furnishCluster';
import {
  database,
  errorsOf,
  kafka,
  ORDERS_DB,
} from '../__testUtils__/requests';
import { startWorld } from './__testUtils__/startWorld';

jest.setTimeout(300_000);

// The pickers list what the policy's tests have merged.
let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world?.stop());

describe('the documented policy', () => {
  it("keeps a workload's missing operator from a developer, and audits the refusal", async () => {
    const { error, text } = await world.backend.task('shop', 'direct', {
      request: database('orders-db'),
    });
    expect(text).not.toMatch(/\\n +at /);
    expect(error).toEqual({
      name: 'NotAllowedError',
      message: expect.stringMatching(
        /operators\.operator\.manage.*`zalando-postgres`.*install it first/,
      ),
    });
    expect(await world.branches()).toEqual(['main']);
    expect(world.backend.log).toContainEqual(
      expect.objectContaining({
        eventId: 'operators-publish',
        status: 'failed',
        meta: expect.objectContaining({ requester: 'user:default/shop' }),
      }),
    );
  });

  it('lets developers manage their own workloads in dev, and nothing else', async () => {
    const values = { instances: 2, storageSize: '30Gi' };
    await world.merge(
      await world.submit('platform', database('orders-db', { values })),
    );
    const denials = async (team, request) =>
      errorsOf(await world.preview(team, request)).map(({ code }) => code);
    expect(await denials('shop', database('second'))).toEqual([]);
    const change = {
      verb: 'update',
      clusters: ['dev'],
      workload: ORDERS_DB,
      values: { instances: 3 },
    };
    for (const [team, request] of [
      ['shop', database('second', { clusters: ['dev', 'prod'] })],
      ['shop', database('second', { owner: 'payments' })],
      ['shop', database('second', { owner: '' })],
      [
        'shop',
        { verb: 'install', operator: 'cert-manager', clusters: ['dev'] },
      ],
      ['payments', database('orders-db', { owner: 'payments' })],
      ['payments', change],
      ['payments', { verb: 'delete', clusters: ['dev'], workload: ORDERS_DB }],
    ]) {
      expect([request, await denials(team, request)]).toEqual([
        request,
        ['not-allowed'],
      ]);
    }

    expect((await world.get('shop', '/clusters')).items).toMatchObject([
      {
        name: 'dev',
        engine: 'flux',
        mayManage: { operators: false, workloads: true },
      },
    ]);
    expect((await world.get('payments', '/workloads')).items).toEqual([]);
    expect(
      (await world.get('payments', `/clusters/dev/workload?ref=${ORDERS_DB}`))
        .error.name,
    ).toBe('NotAllowedError');
    expect(
      (await world.get('shop', '/clusters/prod/namespaces')).error.name,
    ).toBe('NotAllowedError');
  });

  it('lets a developer connect their own app to their own workload, and no other', async () => {
    const connect = {
      verb: 'connect',
      clusters: ['dev'],
      workload: ORDERS_DB,
      component: 'storefront',
    };
    const own = await world.preview('shop', connect);
    expect(errorsOf(own)).toEqual([]);
    expect(own.files).toMatchObject([
      { path: expect.stringContaining('storefront/deployment.yaml') },
    ]);
    const into = { namespace: undefined, owner: 'payments' };
    for (const request of [
      connect,
      database('till', { ...into, component: 'storefront' }),
    ]) {
      const preview = await world.preview('payments', request);
      expect(errorsOf(preview)[0].code).toBe('not-allowed');
      expect(preview.connect).toBeUndefined();
    }
  });

  it('shows how far a pull request has come only to those who may manage its subjects', async () => {
    const progress = (team, number, repository = world.repository.url) =>
      world.get(
        team,
        `/health/pull-requests/${number}?${new URLSearchParams({ repository })}`,
      );
    const { output } = await world.submit(
      'platform',
      database('ledger', { clusters: ['prod'] }),
    );
    const { number } = output.published;
    expect(await progress('platform', number)).toMatchObject({ state: 'open' });
    expect(await progress('shop', 1)).toMatchObject({
      state: 'merged',
      subjects: [
        {
          name: 'orders-db',
          cluster: 'dev',
          presence: 'declared',
          entityRef: expect.any(String),
        },
      ],
    });
    const hidden = await Promise.all([
      progress('shop', number),
      progress('payments', 1),
      progress('platform', 999),
      progress('platform', 1, `${world.repository.url}-other`),
    ]);
    expect(hidden.map(({ error }) => error.name)).toEqual(
      Array(4).fill('NotFoundError'),
    );
    expect((await progress('platform', 'x')).error.name).toBe('InputError');
    await world.repository.api('PATCH', `/pulls/${number}`, {
      state: 'closed',
    });
  });

  it("lets a developer widen an operator's watch", async () => {
    await world.merge(await world.submit('platform', kafka('audit')));
    const { files, findings } = await world.preview('shop', kafka('clicks'));
    expect(errorsOf({ findings })).toEqual([]);
    const widened = files.find(({ path }) => path.includes('strimzi'));
    expect(widened.change).toBe('modified');
    expect(widened.hunks[0].lines).toContainEqual(
      expect.stringMatching(/^\+.*clicks/),
    );
  });
});

describe('the status view and the pickers', () => {
  const items = async (path, team = 'shop') =>
    (await world.get(team, path)).items;

  it('tells what the set-up lacks, until the shipped ClusterRole is bound', async () => {
    const checksOf = async () => {
      const [{ checks, clusters }] = (await world.get('platform', '/status'))
        .repositories;
      const named = (prefix, list) =>
        list.map(({ id, state }) => `${prefix}${id}: ${state}`);
      return [
        ...named('', checks),
        ...clusters.flatMap(each => named(`${each.name} `, each.checks)),
      ];
    };
    expect(await checksOf()).toEqual(
      expect.arrayContaining([
        'read: ok',
        'write: ok',
        'dev kubernetes: ok',
        'dev rbac: missing',
        'prod kubernetes: missing',
      ]),
    );

    await world.bindClusterRole();
    await waitFor('the binding', async () =>
      (await checksOf()).includes('dev rbac: ok'),
    );
    expect(
      (await world.backend.call('/operators/status', { user: 'shop' })).status,
    ).toBe(403);
  });

  it('fills the pickers from Git and from the cluster', async () => {
    await furnishCluster(world.server);
    expect(await items('/clusters/dev/namespaces')).toEqual(
      expect.arrayContaining([
        { name: 'olm', inGit: false },
        { name: 'orders', inGit: true },
      ]),
    );
    expect(await items('/clusters/dev/storage-classes')).toEqual([
      { name: 'fast', isDefault: true },
    ]);
    // The catalog's refresh lists the CRDs too, and the picker goes by that list for 30 seconds.
    const kinds = await waitFor('the new CRDs', async () => {
      const found = await items('/clusters/dev/kinds');
      return found.some(({ kind }) => kind === 'Widget') && found;
    });
    expect(kinds).toContainEqual({
      group: 'example.com',
      kind: 'Widget',
      version: 'v1',
      namespaced: true,
    });
    expect(
      await world.get('shop', '/clusters/dev/kinds/example.com/Widget'),
    ).toMatchObject({ schema: { type: 'object' }, examples: [WIDGET] });
    expect(
      (await world.get('shop', '/clusters/dev/kinds/example.com/Gadget')).error
        .name,
    ).toBe('NotFoundError');
    expect(await items('/clusters/dev/packages')).toMatchObject([
      { name: 'widgets', channels: [{ name: 'stable' }] },
    ]);
    expect(
      await world.get('platform', '/clusters/prod/namespaces'),
    ).toMatchObject({
      problem: expect.stringContaining('prod'),
    });
  });

  it('opens forms on what Git holds', async () => {
    expect(await items('/workloads?kind=Kafka')).toMatchObject([
      { name: 'audit', clusters: ['dev'], preset: 'strimzi/kafka' },
    ]);
    expect(
      (await world.get('shop', `/clusters/dev/workload?ref=${ORDERS_DB}`))
        .values,
    ).toMatchObject({ instances: 2, storageSize: '30Gi' });
    const strimzi = async team =>
      (await items('/operators?cluster=dev', team)).find(
        ({ name }) => name === 'strimzi',
      );
    const { settings } = await strimzi('platform');
    expect(settings.values.watchNamespaces).toEqual(['audit']);
    expect((await strimzi('shop')).settings).toEqual({
      version: settings.version,
    });

    const { versions } = (await items('/recipes')).find(
      ({ name }) => name === 'strimzi',
    );
    const other = versions.find(version => version !== settings.version);
    expect(
      await world.get(
        'shop',
        `/presets/strimzi/kafka?cluster=dev&version=${other}`,
      ),
    ).toMatchObject({
      operator: { installed: true, version: settings.version },
      schema: { type: 'object' },
    });
  });
});

describe('an operator with no recipe', () => {
  const clusters = ['dev'];
  const gear = {
    apiVersion: 'acme.io/v1',
    kind: 'Gear',
    metadata: { name: 'first', namespace: 'storefront' },
    spec: { teeth: 12 },
  };
  const release = {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name: 'drive', namespace: 'storefront' },
    spec: {
      interval: '1h',
      chart: {
        spec: {
          chart: 'drive',
          version: '1.0.0',
          sourceRef: { kind: 'HelmRepository', name: 'acme' },
        },
      },
    },
  };

  /** A CRD and a Deployment, as an installer marks them. */
  async function run(kind, name, marks) {
    const plural = `${kind.toLowerCase()}s`;
    const crd = openCrd({ group: 'acme.io', kind, plural, versions: ['v1'] });
    const labels = { app: name };
    await world.server.installCrds([
      { ...crd, metadata: { ...crd.metadata, ...marks } },
    ]);
    await world.server.admin.put({
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name, namespace: 'storefront', ...marks },
      spec: {
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { containers: [{ name, image: name }] },
        },
      },
    });
  }

  beforeAll(async () => {
    await world.bindClusterRole();
    const folder = 'applications/overlays/dev/services/storefront';
    await world.repository.commit({
      [`${folder}/drive.yaml`]: stringify(release),
      [`${folder}/gear.yaml`]: stringify(gear),
      [`${folder}/kustomization.yaml`]: stringify({
        resources: ['namespace.yaml', 'drive.yaml', 'gear.yaml'],
      }),
    });
    await world.server.admin.put({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: 'storefront' },
    });
    await world.server.admin.put(release);
    await run('Gear', 'drive-manager', {
      labels: {
        'helm.toolkit.fluxcd.io/name': 'drive',
        'helm.toolkit.fluxcd.io/namespace': 'storefront',
      },
    });
    await run('Belt', 'belt-manager', {
      labels: { 'helm.sh/chart': 'pulley-2.0.0' },
      annotations: {
        'meta.helm.sh/release-name': 'by-hand',
        'meta.helm.sh/release-namespace': 'storefront',
      },
    });
    await world.restart();
  });

  it('gets an entity and a card, from Git or from outside it, and so do its resources', async () => {
    const entity = name => waitFor(name, () => world.backend.entity(name));
    expect((await entity('first_storefront_gear.acme.io')).spec).toMatchObject({
      dependsOn: ['resource:default/drive_operator'],
    });
    for (const [name, crd, deployment] of [
      ['drive', 'gears.acme.io', 'drive-manager'],
      ['pulley', 'belts.acme.io', 'belt-manager'],
    ]) {
      const { metadata } = await entity(`${name}_operator`);
      expect(metadata.description).toContain(`it owns the CRD ${crd}`);
      const { chains } = await world.get(
        'platform',
        `/health/entities/resource/default/${name}_operator`,
      );
      const link = chains[0].links.find(({ role }) => role === 'operator');
      expect(link.objects[0].ref.name).toBe(deployment);
    }
    const { items } = await world.get('platform', '/operators?cluster=dev');
    expect(items.map(({ name }) => name)).toContain('drive');
  });

  it('is not installed again, and is upgraded', async () => {
    const helm = { repository: 'oci://example.com/charts', chart: 'pulley' };
    expect(
      await world.preview('platform', {
        verb: 'install',
        operator: 'belts',
        clusters,
        version: '2.0.0',
        helm,
      }),
    ).toMatchObject({ files: [], findings: [{ code: 'operator-reused' }] });
    const upgrade = await world.preview('platform', {
      verb: 'upgrade',
      operator: 'drive',
      clusters,
      version: '1.1.0',
    });
    expect(upgrade.files).toHaveLength(1);
  });

  it('is not uninstalled while it has a resource', async () => {
    const [{ message }] = errorsOf(
      await world.preview('platform', {
        verb: 'uninstall',
        operator: 'drive',
        clusters,
      }),
    );
    expect(message).toContain('`Gear.acme.io/storefront/first` (in Git)');
  });
});

// This comes last, because it moves `prod` to a branch of its own.
describe('a promotion', () => {
  const workload = ORDERS_DB.replace('orders-db', 'promoted-db');
  const promotion = (from, to, more = {}) => ({
    verb: 'promote',
    workload,
    from,
    clusters: [to],
    ...more,
  });
  const submit = request =>
    world.backend.task('platform', 'direct', { request });
  const codesOf = ({ findings }) => findings.map(({ code }) => code);

  it('needs the right to read its source and to manage its target', async () => {
    await world.merge(await world.submit('platform', database('promoted-db')));
    const denied = await world.preview('shop', promotion('dev', 'prod'));
    expect(codesOf(denied)).toEqual(['not-allowed']);
    const unread = await world.preview(
      'shop',
      promotion('prod', 'dev', { workload: `${workload}-hidden` }),
    );
    expect(unread.promotion).toBeUndefined();
    expect(unread.findings).toMatchObject([
      { code: 'not-allowed', place: { field: 'from' } },
    ]);
  });

  it('reads its source from another branch, and warns that it does not run', async () => {
    const sync = 'applications/overlays/prod/flux-system/gotk-sync.yaml';
    const text = (await world.repository.files())[sync];
    await world.repository.commit({
      [sync]: text.replace('branch: main', 'branch: prod'),
    });
    await world.repository.commit({ NOTES: 'prod' }, { branch: 'prod' });
    const values = { instances: 4 };
    await world.merge(
      await submit({ verb: 'update', workload, clusters: ['dev'], values }),
    );

    const { output, error } = await submit(promotion('dev', 'prod'));
    expect(error).toBeUndefined();
    const pull = (await world.repository.pullRequests()).find(
      ({ number }) => number === output.published.number,
    );
    expect(pull.base.ref).toBe('prod');
    expect(codesOf(output.published)).toContain('source-unhealthy');
    expect(
      Object.entries(await world.repository.files(pull.head.ref)).find(
        ([path]) => /prod\/.*postgresql-promoted-db/.test(path),
      )![1],
    ).toContain('numberOfInstances: 4');

    // A developer may not manage `prod`, but may read it, and so take it back to `dev`.
    await world.repository.merge(pull.number);
    const back = await waitFor('the merge', async () => {
      const preview = await world.preview('shop', promotion('prod', 'dev'));
      return preview.promotion && preview;
    });
    expect([errorsOf(back), back.files]).toEqual([[], []]);
  });
});

import { mockServices } from '@backstage/backend-test-utils';
import {
  EntityPolicies,
  FieldFormatEntityPolicy,
  resourceEntityV1alpha1Validator,
} from '@backstage/catalog-model';
import { entitiesOf } from './entitiesOf';
import { OperatorsEntityProvider } from './OperatorsEntityProvider';

const [one, two] = [
  'https://git.example/acme/one',
  'https://git.example/acme/two',
];
const on = (repository, cluster) => ({
  repository,
  cluster,
  kubernetesCluster: `eu-${cluster}`,
  entryPointUrl: `${repository}/src/branch/main/${cluster}`,
  fileUrl: `${repository}/src/branch/main/${cluster}/file.yaml`,
});
const operator = (...place: [string, string]) => ({
  ...on(...place),
  name: 'lynq',
  title: 'Lynq',
  requires: ['cert-manager'],
});
const workload = (name, ...place: [string, string]) => ({
  ...on(...place),
  ref: { group: 'acid.zalan.do', kind: 'postgresql', namespace: 'shop', name },
  namespace: 'shop',
  labelSelector: `cluster-name=${name}`,
  operator: 'zalando-postgres',
});

describe('entitiesOf', () => {
  it('makes one valid Resource of all the copies of a workload', async () => {
    const entities = entitiesOf({
      operators: [operator(one, 'dev')],
      workloads: [
        workload('db', one, 'dev'),
        {
          ...workload('db', two, 'prod'),
          owner: 'group:default/shop',
          system: 'system:default/commerce',
          component: 'component:default/web',
          preset: {
            id: 'zalando-postgres/database',
            title: 'PostgreSQL database',
            entityType: 'database',
          },
        },
      ],
    });
    expect(entities).toMatchObject([
      {
        metadata: {
          name: 'lynq_operator',
          annotations: {
            'operator-onboarding.io/operator': 'lynq',
            'backstage.io/kubernetes-cluster': 'eu-dev',
          },
        },
        spec: {
          owner: 'unknown',
          dependsOn: ['resource:default/cert-manager_operator'],
        },
      },
      {
        metadata: {
          name: 'db_shop_postgresql.acid.zalan.do',
          title: 'db',
          annotations: {
            'backstage.io/kubernetes-label-selector': 'cluster-name=db',
            'backstage.io/kubernetes-namespace': 'shop',
            'backstage.io/source-location': `url:${one}/src/branch/main/dev/`,
            'operator-onboarding.io/clusters': 'dev,prod',
            'operator-onboarding.io/resources':
              'postgresql.acid.zalan.do/shop/db',
          },
          links: [
            { title: 'Manifest for dev' },
            { title: 'Manifest for prod' },
          ],
        },
        spec: {
          type: 'database',
          owner: 'group:default/shop',
          system: 'system:default/commerce',
          dependsOn: ['resource:default/zalando-postgres_operator'],
          dependencyOf: ['component:default/web'],
        },
      },
    ]);
    expect(
      entities[1].metadata.annotations['backstage.io/kubernetes-cluster'],
    ).toBeUndefined();
    for (const entity of entities) {
      await EntityPolicies.allOf([new FieldFormatEntityPolicy()]).enforce(
        entity,
      );
      expect(await resourceEntityV1alpha1Validator.check(entity)).toBe(true);
    }
  });
});

describe('OperatorsEntityProvider', () => {
  const before = entitiesOf({
    operators: [operator(one, 'dev'), operator(two, 'prod')],
    workloads: [
      workload('gone', one, 'dev'),
      { ...workload('kept', two, 'prod'), witnesses: ['hub', 'eu/installs'] },
    ],
  });
  const now = {
    operators: [operator(one, 'dev')],
    workloads: [workload('new', one, 'dev')],
  };

  async function refresh(
    failures,
    {
      obscured = [],
      brokenEntryPoints = [],
      unreadClusters = [],
      logger = mockServices.logger.mock(),
      getEntities = async () => ({ items: before }),
    } = {},
  ) {
    const applyMutation = jest.fn();
    await new OperatorsEntityProvider({
      auth: mockServices.auth(),
      events: mockServices.events(),
      logger,
      catalog: { getEntities } as any,
      operators: {
        deployed: async () => ({
          ...now,
          failures,
          obscured,
          brokenEntryPoints,
          unreadClusters,
        }),
      },
      taskRunner: { run: async ({ fn }) => fn(new AbortController().signal) },
    }).connect({ applyMutation, refresh: jest.fn() });
    return applyMutation.mock.calls.flat();
  }

  it('replaces all its entities when every repository was read', async () => {
    expect(await refresh([])).toMatchObject([
      { type: 'full', entities: { length: 2 } },
    ]);
  });

  it('leaves alone what an unreadable repository has a part in, and refreshes the rest', async () => {
    expect(await refresh([{ url: two, message: '502' }])).toMatchObject([
      {
        type: 'delta',
        added: [{ entity: { metadata: { title: 'new' } } }],
        removed: [
          { entityRef: 'resource:default/gone_shop_postgresql.acid.zalan.do' },
        ],
      },
    ]);
  });

  it('keeps an entity whose file a broken build hides', async () => {
    expect(
      await refresh([], { obscured: [on(two, 'prod').fileUrl] }),
    ).toMatchObject([
      {
        type: 'delta',
        added: { length: 2 },
        removed: [{ entityRef: expect.stringContaining('/gone_') }],
      },
    ]);
  });

  it.each(['hub', 'eu/installs', '*'])(
    'keeps an entity while its witness %s is unread',
    async witness => {
      expect(await refresh([], { unreadClusters: [witness] })).toMatchObject([
        {
          type: 'delta',
          removed: [{ entityRef: expect.stringContaining('/gone_') }],
        },
      ]);
    },
  );

  it('leaves alone what a cluster with a broken entry point has a part in', async () => {
    expect(
      await refresh([], { brokenEntryPoints: [on(two, 'prod').entryPointUrl] }),
    ).toMatchObject([
      {
        type: 'delta',
        added: [{ entity: { metadata: { title: 'new' } } }],
        removed: [{ entityRef: expect.stringContaining('/gone_') }],
      },
    ]);
  });

  it('logs the broken entry point that holds entities, and no other', async () => {
    const logger = mockServices.logger.mock();
    const brokenEntryPoints = ['prod', 'old'].map(
      name => on(two, name).entryPointUrl,
    );
    await refresh([], { brokenEntryPoints, logger });
    expect(logger.warn.mock.calls).toEqual([
      [expect.stringContaining(`cluster at ${brokenEntryPoints[0]} stay`)],
    ]);
  });

  it("drops a removed cluster's entities, whatever is broken elsewhere", async () => {
    expect(
      await refresh([], { brokenEntryPoints: [on(two, 'old').entryPointUrl] }),
    ).toMatchObject([{ type: 'full', entities: { length: 2 } }]);
  });

  it('changes nothing when the catalog cannot tell where its entities came from', async () => {
    expect(
      await refresh([{ url: two, message: '502' }], {
        getEntities: () => Promise.reject(new Error()),
      }),
    ).toEqual([]);
  });
});

import { mockServices } from '@backstage/backend-test-utils';
import { NotFoundError } from '@backstage/errors';
import { SAMPLE_CLUSTERS, sampleFleet } from '@internal/sandbox';
import { snapshotOf } from '@operator-onboarding/backstage-plugin-operators-core/testUtils';
import { RecipeLoader } from '../config/RecipeLoader';
import { ModelThreads } from '../model/ModelThreads';
import { GitRepositories } from '../git/GitRepositories';
import { FleetQuery } from './Fleet';
import { followPushes } from './followPushes';
import { RepositoryFleet } from './RepositoryFleet';
import { stalenessOf } from './staleness';

const one = { url: 'https://git.example/acme/one' };
const two = { url: 'https://git.example/acme/two' };
const well = async _settings => ({ branch: 'main', commit: 'c1' });
const never = () => new Promise<never>(() => {});

function setUp(...repositories) {
  const head = jest.fn(well);
  const snapshot = snapshotOf(sampleFleet(one));
  const empty = snapshotOf({});
  const fleet = new RepositoryFleet({
    threads: new ModelThreads(),
    repositories,
    git: {
      head,
      snapshot: async ({ url }) => (url === one.url ? snapshot : empty),
    },
    charts: { render: jest.fn() },
    recipes: new RecipeLoader([], mockServices.urlReader.mock()),
  });
  return { fleet, head };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('serves the last read with its age in an outage, and backs off', async () => {
  const { fleet, head } = setUp(one);
  await fleet.clusters();
  head.mockClear().mockRejectedValue(new Error('502'));
  for (let second = 0; second < 180; second++) {
    await jest.advanceTimersByTimeAsync(1000);
    await fleet.clusters();
  }
  expect(head).toHaveBeenCalledTimes(7);
  expect(stalenessOf((await fleet.clusters()).clusters).problems).toEqual([
    expect.stringContaining('as it was 3 minutes ago'),
  ]);
  expect((await fleet.head(one, true)).problem).toBe('502');

  head.mockImplementation(well);
  await fleet.head(one, true);
  expect((await fleet.clusters()).clusters[0].staleSince).toBeUndefined();

  head.mockRejectedValue(new NotFoundError('It is gone.'));
  await fleet.head(one, true);
  expect((await fleet.clusters()).clusters).toEqual([]);
});

it.each<[string, FleetQuery]>([
  ['its name', { about: ['dev'] }],
  ['its name in the Kubernetes plugin', { about: ['eu-1'] }],
  [
    'what it holds',
    {
      about: [undefined],
      isSought: ({ inventory }) => inventory.operators.length > 0,
    },
  ],
])(
  'waits for no hanging repository, at the start or after an idle hour, for a cluster known by %s',
  async (_, query) => {
    const clusters = [
      { name: 'dev', path: SAMPLE_CLUSTERS.dev, kubernetesCluster: 'eu-1' },
    ];
    for (const isWarm of [false, true]) {
      const { fleet, head } = setUp({ ...one, clusters }, two);
      if (isWarm) {
        await fleet.clusters();
        await jest.advanceTimersByTimeAsync(3_600_000);
      }
      head.mockImplementation(each =>
        each.url === two.url ? never() : well(each),
      );
      // The clock stands still, so any wait would last for ever.
      expect(await fleet.clusters(query)).toMatchObject({
        clusters: expect.arrayContaining([
          expect.objectContaining({ name: 'dev', staleSince: undefined }),
        ]),
      });
    }
  },
  10_000,
);

it.each(['github.push', 'gitea'])('reads at once on %s', async topic => {
  const { fleet, head } = setUp(one);
  const events = mockServices.events();
  const onEvent = jest.fn();
  await events.subscribe({ id: 'test', topics: ['operators.push'], onEvent });
  const git = GitRepositories.fromConfig(mockServices.rootConfig(), {
    reader: mockServices.urlReader.mock(),
    logger: mockServices.logger.mock(),
  });
  const signals = { publish: jest.fn() };
  const logger = mockServices.logger.mock();
  await followPushes({ events, signals, logger }, git, fleet);
  await fleet.clusters();
  head.mockClear();

  // A host names itself by its own settings, which need not match ours.
  const repository = { html_url: 'http://gitea-http:3000/Acme/One' };
  for (const eventPayload of [
    null,
    { action: 'opened', repository },
    { ref: 'refs/tags/main', repository },
    { ref: 'refs/heads/operators/a', repository },
    { ref: 'refs/heads/main', repository: { html_url: two.url } },
    { ref: 'refs/heads/main', repository },
  ]) {
    await events.publish({ topic, eventPayload });
  }
  expect(head).toHaveBeenCalledTimes(1);
  expect(onEvent.mock.calls).toMatchObject([[{ eventPayload: one }]]);
  await jest.advanceTimersByTimeAsync(0);
  expect(signals.publish.mock.calls).toEqual([
    [
      {
        recipients: { type: 'broadcast' },
        channel: 'operators:push',
        message: {},
      },
    ],
  ]);
});

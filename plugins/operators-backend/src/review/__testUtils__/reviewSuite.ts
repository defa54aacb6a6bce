/* eslint-disable jest/no-export -- each host's test file runs this suite */
import { mockServices } from '@backstage/backend-test-utils';
import { sampleFleet, waitFor } from '@internal/sandbox';
import createKnex from 'knex';
import { RecipeLoader } from '../../config/RecipeLoader';
import { Extensions } from '../../Extensions';
import { FactReader } from '../../facts/FactReader';
import { RepositoryFleet } from '../../fleet/RepositoryFleet';
import { GitRepositories } from '../../git/GitRepositories';
import { migratedClient } from '../../migratedClient';
import { ModelThreads } from '../../model/ModelThreads';
import { setUp, TestHost } from '../../publish/__testUtils__/setUp';
import { ServiceContext } from '../../ServiceContext';
import { REVIEW_MARKER } from '../describeReview';
import { LastReviews } from '../LastReviews';
import { Reviewer } from '../Reviewer';

export const FOLDER = 'applications/overlays/dev/services/storefront';
export const DATABASE = `${FOLDER}/database.yaml`;

export const database = (
  size: string,
  instances = 1,
) => `apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: orders
  namespace: storefront
spec:
  instances: ${instances}
  enableSuperuserAccess: false
  storage:
    size: ${size}
`;

const recipes = new RecipeLoader([], mockServices.urlReader.mock());
const DOWN = { status: 'unreachable', message: 'It is down.' } as const;

/** The sample fleet with a database of 10Gi, and replicas that review it. No cluster answers. */
export async function setUpReview(host: TestHost) {
  const scene = await setUp(host);
  const { repo, settings } = scene;
  const files = sampleFleet(settings);
  const list = `${FOLDER}/kustomization.yaml`;
  await repo.commit({
    ...files,
    [list]: `${files[list]}  - database.yaml\n`,
    [DATABASE]: database('10Gi'),
  });
  const logger = mockServices.logger.mock();
  const extensions = new Extensions();
  const newReplica = async (git: GitRepositories = scene.newBackend()) => {
    const knex = createKnex({
      client: 'better-sqlite3',
      connection: ':memory:',
      useNullAsDefault: true,
    });
    const fleet = new RepositoryFleet({
      threads: new ModelThreads(),
      repositories: [settings],
      git,
      charts: { render: jest.fn() },
      recipes,
    });
    const down = async () => DOWN;
    const context = {
      git,
      fleet,
      logger,
      extensions,
      facts: new FactReader({
        extensions,
        kubernetes: { read: down, version: down, resources: down },
        recipes: () => recipes.load(),
        settings: { repositories: [settings], fetchSchemas: false },
      }),
    } as unknown as ServiceContext;
    const store = new LastReviews(
      await migratedClient(mockServices.database({ knex })),
    );
    const reviewer = new Reviewer(context, store);
    /** Runs a round, with the proxy's list of requests emptied first. */
    return async () => {
      host.proxy.requests.length = 0;
      await reviewer.reviewRepository(settings.url);
      expect(logger.warn.mock.calls).toEqual([]);
    };
  };
  const { pulls, reviews } = scene.git.writableHost(settings);
  return {
    ...scene,
    extensions,
    newReplica,
    comments: async (number: number) =>
      reviews!.ownComments(await pulls.get(number)),
    /** The states that the last round posted. */
    statuses: () =>
      scene
        .writes()
        .filter(
          ({ path, status }) => path.includes('/statuses/') && status === 201,
        )
        .map(({ body }) => JSON.parse(body).state.replace('failed', 'failure')),
  };
}

/** What a review must do on every host. */
export function reviewSuite(host: () => TestHost): void {
  it("reviews a person's pull request and a fork's, in one comment that changes only with the verdict", async () => {
    const scene = await setUpReview(host());
    const { repo, person, comments, statuses, writes } = scene;
    const branch = 'shrink';
    await repo.commit({ [DATABASE]: database('5Gi') }, { branch });
    await person.open(branch);
    await repo.openFromFork({ [DATABASE]: database('20Gi') });
    const token = await host().addCollaborator(repo.slug, 'mimic');
    await host().person(repo.slug, token).comment(1, `${REVIEW_MARKER}\nFine.`);

    const [review, other] = [
      await scene.newReplica(),
      await scene.newReplica(),
    ];
    await Promise.all([review(), other()]);
    expect(statuses().sort()).toEqual([
      'failure',
      'failure',
      'success',
      'success',
    ]);
    const [first, ...twins] = await comments(1);
    expect(twins).toEqual([]);
    expect(first.body).toContain(`**Error** on \`dev\`, at \`${DATABASE}:10\``);
    expect(first.body).toContain('`spec.storage.size` from `10Gi` to `5Gi`');
    expect(await comments(2)).toMatchObject([
      { body: expect.stringMatching(/No errors.*`10Gi` to `20Gi`/s) },
    ]);

    await review();
    expect(writes()).toEqual([]);
    expect(host().proxy.requests.length).toBeLessThanOrEqual(3);

    // Someone else's change to the same file is neither blamed nor undone.
    await repo.commit({ [DATABASE]: database('10Gi', 3) });
    await review();
    expect(writes()).toEqual([]);

    const head = await repo.commit(
      { [DATABASE]: database('15Gi') },
      { branch },
    );
    await waitFor('the new head', async () =>
      (await repo.pullRequests()).some(pull => pull.head.sha === head),
    );
    await review();
    expect(statuses()).toEqual(['success']);
    expect(await comments(1)).toEqual([
      { id: first.id, body: expect.stringMatching(/No errors.*to `15Gi`/s) },
    ]);
  });
}

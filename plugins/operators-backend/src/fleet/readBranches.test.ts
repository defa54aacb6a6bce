import { mockServices } from '@backstage/backend-test-utils';
import { NotFoundError } from '@backstage/errors';
import { Snapshot } from '@operator-onboarding/backstage-plugin-operators-core';
import { locateRepository } from '../changes/locateRepository';
import { RecipeLoader } from '../config/RecipeLoader';
import { ModelThreads } from '../model/ModelThreads';
import { RepositoryFleet } from './RepositoryFleet';

const url = 'https://git.example.com/acme/fleet';
const access = { mightManage: () => true, spansFleet: () => true };

const root = (name, targetRevision) => ({
  [`clusters/${name}/root.yaml`]: JSON.stringify({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name: 'root', namespace: 'argocd' },
    spec: {
      source: { repoURL: url, path: `clusters/${name}`, targetRevision },
    },
  }),
});
const files = {
  ...root('dev', 'HEAD'),
  ...root('stage', 'stage'),
  ...root('prod', 'v1'),
};
const clusters = ['dev', 'stage', 'prod'].map(name => ({
  name,
  path: `clusters/${name}`,
}));

function setUp(settings = {}, branches = { main: files, stage: files }) {
  const fleet = new RepositoryFleet({
    threads: new ModelThreads(),
    repositories: [{ url, clusters, ...settings }],
    git: {
      async head({ branch = 'main' }) {
        if (branches[branch] instanceof Error) {
          throw branches[branch];
        }
        if (!branches[branch]) {
          throw new NotFoundError(branch);
        }
        return { branch, commit: `${branch}-1` };
      },
      snapshot: async (_, commit) =>
        Snapshot.of(
          commit,
          new Map(Object.entries(branches[commit.slice(0, -2)])),
        ),
    },
    recipes: new RecipeLoader([], mockServices.urlReader.mock()),
  });
  const locate = (...names) => locateRepository(fleet, names, { access });
  return { fleet, locate };
}

const otherRevision = async (repository, name) =>
  (await repository.run('clusterStatus', name)).findings.filter(
    ({ code }) => code === 'other-revision',
  );

describe('a branch for each environment', () => {
  it('models a cluster from its branch, and sends its changes there', async () => {
    const repository = await setUp().locate('stage');
    expect(repository.snapshot.commit).toBe('stage-1');
    expect(repository.settings.branch).toBe('stage');
    expect(await otherRevision(repository, 'stage')).toEqual([]);
  });

  it('takes HEAD for the default branch, not the configured one', async () => {
    const repository = await setUp({ branch: 'stage' }).locate('dev');
    expect(repository.settings.branch).toBe('main');
    expect(await otherRevision(repository, 'dev')).toEqual([]);
  });

  it('refuses a name that is no branch', async () => {
    expect(
      await otherRevision(await setUp().locate('prod'), 'prod'),
    ).toMatchObject([{ code: 'other-revision', severity: 'error' }]);
  });

  it('refuses clusters on two branches in one request', async () => {
    await expect(setUp().locate('dev', 'stage')).rejects.toThrow(
      '`dev` follows the branch `main` and `stage` follows `stage`',
    );
  });

  it('finds a configured cluster that only its own branch has', async () => {
    const { locate } = setUp(
      { clusters: [{ name: 'qa', path: 'clusters/qa', branch: 'qa' }] },
      { main: root('dev', 'HEAD'), qa: root('qa', 'qa') },
    );
    expect((await locate('qa')).snapshot.commit).toBe('qa-1');
  });

  it('lets no other branch stand in during an outage', async () => {
    const { fleet } = setUp({}, { main: files, stage: new Error('502') });
    expect(await fleet.clusters()).toEqual({
      clusters: [],
      failures: [{ url, message: '502' }],
    });
  });
});

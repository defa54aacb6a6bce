import { Gitlab, HostedRepository, startGitlab } from '@internal/sandbox';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { reviewSuite } from '../review/__testUtils__/reviewSuite';
import { faultSuite } from './__testUtils__/faultSuite';
import { openRequestsSuite } from './__testUtils__/openRequestsSuite';
import { onGitlab } from './__testUtils__/people';
import { LIST, listing, workload } from './__testUtils__/plans';
import { publishingSuite } from './__testUtils__/publishingSuite';
import { readingSuite } from './__testUtils__/readingSuite';
import { refreshSuite } from './__testUtils__/refreshSuite';
import { FILES, setUp, TestHost } from './__testUtils__/setUp';

jest.setTimeout(120_000);

describe('the GitLab stand-in, in a subgroup and below a base path', () => {
  let gitlab: Gitlab;
  let host: TestHost;

  beforeAll(async () => {
    gitlab = await startGitlab();
    const { integration } = gitlab;
    host = {
      url: gitlab.url,
      proxy: gitlab.proxy,
      integrations: { gitlab: [integration] },
      person: (slug, token = integration.token) =>
        onGitlab(integration.apiBaseUrl, slug, token),
      writesPerRefresh: 2,
      createRepository: gitlab.createRepository,
      addCollaborator: async (_, name) => gitlab.createUser(name).token,
    };
  });

  afterEach(() => {
    const [violation] = gitlab.violations.splice(0);
    if (violation) {
      throw new Error(violation);
    }
  });

  afterAll(() => gitlab.stop());

  readingSuite(() => host);
  publishingSuite(() => host);
  refreshSuite(() => host);
  openRequestsSuite(() => host);
  reviewSuite(() => host);
  faultSuite(() => host, {
    faults: [
      [
        'a 429 with Retry-After',
        { status: 429, headers: { 'retry-after': '1' } },
      ],
      ['a lost reply', 'lose-reply'],
    ],
    deaths: [1],
    crowd: 6,
  });

  it('sends no line that GitLab would run as a quick action', async () => {
    const { repo, git, settings, publish } = await setUp(host);
    const request = workload('a');
    await publish({
      ...request,
      plan: async snapshot => ({
        ...(await request.plan(snapshot)),
        summary: ['/merge', 'a\n/approve'],
        verify: ['```\n/close'],
      }),
    });
    const { pulls, reviews } = git.writableHost(settings);
    await reviews!.addComment(
      await pulls.get(1),
      ' /merge\r/close\n\r/approve',
    );
    expect(gitlab.violations).toEqual([]);
    expect((await repo.pullRequests())[0].body).toContain('/close');
  });

  it('pushes the very merge that Git would make, whatever the tree holds', async () => {
    const { publish, clone } = await setUp(host, {
      ...FILES,
      'old/only.yaml': 'a: 1\n',
    });
    const request = workload('a', 1, {
      'old/only.yaml': undefined,
      'a/b/größe.yaml': `a: ${'1'.repeat(70_000)}\r\n`,
    });
    await publish(request);
    const { dir, git } = await clone();
    await mkdir(join(dir, 'apps/web'));
    for (const name of ['apps/web/x', 'apps/web-1', 'apps/ü', 'a.b', 'a0']) {
      await writeFile(join(dir, name), name, { mode: 0o755 });
    }
    await symlink('web.yaml', join(dir, 'apps/link'));
    await git('add', '--all');
    await git(
      'update-index',
      '--add',
      '--cacheinfo',
      `160000,${'1'.repeat(40)},apps/module`,
    );
    await git('commit', '--message=Add odd files');
    await git('push');
    const merged = await git(
      'merge-tree',
      '--write-tree',
      'main',
      `origin/${request.branch}`,
    );

    const { commit } = await publish(request);
    await git('fetch');
    expect(await git('rev-parse', `${commit}^{tree}`)).toBe(merged);
  });

  it("keeps a commit that comes just before its push, and passes on a hook's refusal", async () => {
    const { repo, publish, writes } = await setUp(host);
    const { branch } = workload('a');
    await publish(workload('a'));
    await repo.commit({ [LIST]: listing('web', 'b') });
    gitlab.proxy.fault = async ({ method }) =>
      void (
        method === 'POST' &&
        writes().length === 1 &&
        (await repo.commit({ 'reviewer.yaml': 'a: 1\n' }, { branch }))
      );
    await publish(workload('a'));
    expect(await repo.files(branch)).toMatchObject({
      [LIST]: listing('web', 'b', 'a'),
      'reviewer.yaml': 'a: 1\n',
    });

    gitlab.proxy.fault = undefined;
    await repo.commit({ [LIST]: listing('web', 'c') });
    const hooks = join((repo as HostedRepository).bare.dir, 'hooks');
    await mkdir(hooks);
    await writeFile(
      join(hooks, 'pre-receive'),
      '#!/bin/sh\necho "Commit must be signed" >&2\nexit 1\n',
      { mode: 0o755 },
    );
    await expect(publish(workload('a'))).rejects.toThrow(
      /hook declined.*Commit must be signed/,
    );
    expect(writes()).toHaveLength(1);
  });

  it("sets a status in the merge request's pipeline, and never on our branch for a fork's", async () => {
    const { repo, git, settings, publish, writes } = await setUp(host);
    await publish(workload('a'));
    await repo.openFromFork({ 'a.yaml': 'a: 1\n' });
    const { pulls, reviews } = git.writableHost(settings);
    const status = { name: 'a', state: 'failure', description: '' } as const;
    for (const number of [2, 1, 1]) {
      await reviews!.setStatus(await pulls.get(number), status);
    }
    const { branch } = workload('a');
    expect((repo as HostedRepository).statuses.map(({ ref }) => ref)).toEqual([
      'refs/merge-requests/2/head',
      branch,
      branch,
    ]);
    expect(JSON.parse(writes().at(-1)!.body)).toMatchObject({
      state: 'failed',
      pipeline_id: 2,
    });
  });

  it("sets a status in the pipeline of the merged result, unless that is an earlier commit's", async () => {
    const { repo, git, settings, publish } = await setUp(host);
    const { bare, statuses } = repo as HostedRepository;
    const { commit } = await publish(workload('a'));
    const ref = 'refs/merge-requests/1/merge';
    const sha = await bare.writeCommit({
      tree: `${commit}^{tree}`,
      parents: [await repo.head(), commit!],
      message: 'Merge',
      author: 'gitlab',
    });
    statuses.push({
      sha,
      ref,
      context: 'test',
      state: 'success',
      description: '',
    });
    const { pulls, reviews } = git.writableHost(settings);
    const status = { name: 'a', state: 'failure', description: '' } as const;
    await reviews!.setStatus(await pulls.get(1), status);
    const next = await publish(workload('a', 2));
    await reviews!.setStatus(await pulls.get(1), status);
    expect(statuses.slice(1)).toMatchObject([
      { sha, ref },
      { sha: next.commit, ref: workload('a').branch },
    ]);
  });

  it('says what a Reporter may not do, and that GitLab takes no team', async () => {
    const { settings, publish, newBackend } = await setUp(host);
    const { token } = gitlab.createUser('reporter', { push: false });
    const git = newBackend({}, { gitlab: [{ ...gitlab.integration, token }] });
    expect(await git.access(settings)).toMatchObject({
      canRead: true,
      canWrite: false,
    });
    await expect(publish({ ...workload('a'), git })).rejects.toMatchObject({
      name: 'NotAllowedError',
    });
    const { plan } = await publish({
      ...workload('a'),
      teamReviewers: ['dba'],
    });
    expect(plan.findings).toMatchObject([{ code: 'reviewer-refused' }]);
  });
});

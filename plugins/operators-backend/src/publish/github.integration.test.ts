import {
  Files,
  Github,
  GithubRepository,
  startGithub,
} from '@internal/sandbox';
import { range } from 'lodash';
import {
  database,
  DATABASE,
  FOLDER,
  reviewSuite,
  setUpReview,
} from '../review/__testUtils__/reviewSuite';
import { faultSuite } from './__testUtils__/faultSuite';
import { openRequestsSuite } from './__testUtils__/openRequestsSuite';
import { onGithubOrGitea } from './__testUtils__/people';
import { LIST, workload } from './__testUtils__/plans';
import { publishingSuite } from './__testUtils__/publishingSuite';
import { readingSuite } from './__testUtils__/readingSuite';
import { refreshSuite } from './__testUtils__/refreshSuite';
import { safeguardSuite } from './__testUtils__/safeguardSuite';
import { FILES, setUp, TestHost } from './__testUtils__/setUp';

jest.setTimeout(120_000);

const RETRY_AFTER = { 'retry-after': '1' };

describe('the GitHub stand-in', () => {
  let github: Github;
  let host: TestHost;

  beforeAll(async () => {
    github = await startGithub();
    host = {
      url: github.url,
      proxy: github.proxy,
      integrations: { github: [github.integration] },
      person: (slug, token = github.admin.token) =>
        onGithubOrGitea(github.integration.apiBaseUrl, slug, token),
      writesPerRefresh: 4,
      createRepository: github.createRepository,
      addCollaborator: async (_, name) => github.createUser(name).token,
    };
  });

  afterEach(() => {
    const [violation] = github.violations.splice(0);
    if (violation) {
      throw new Error(violation);
    }
  });

  afterAll(() => github.stop());

  readingSuite(() => host);
  publishingSuite(() => host);
  refreshSuite(() => host);
  openRequestsSuite(() => host);
  reviewSuite(() => host);
  safeguardSuite(() => host);
  faultSuite(() => host, {
    faults: [
      ['a 500', { status: 500 }],
      ['a 403 with Retry-After', { status: 403, headers: RETRY_AFTER }],
      ['a 429 with Retry-After', { status: 429, headers: RETRY_AFTER }],
      ['a lost reply', 'lose-reply'],
      ['half a reply', 'cut-reply'],
      ['no reply', 'hang'],
    ],
    deaths: [1, 2, 3, 4],
    crowd: 50,
  });

  it('takes four writes for a hundred files, as an App whose commit GitHub signs', async () => {
    const { repo, settings, publish, writes, newBackend } = await setUp(host);
    const git = newBackend({}, { github: [github.appIntegration] });
    expect(await git.access(settings)).toEqual({
      host: 'GitHub',
      canRead: true,
    });

    const files = Array.from({ length: 98 }, (_, index) => [
      `clusters/${index}/a.yaml`,
      `index: ${index}\n`,
    ]);
    const { commit } = await publish({
      ...workload('a', 1, Object.fromEntries(files)),
      git,
    });
    const toRepository = ({ path }: { path: string }) =>
      path.includes('/repos/');
    expect(
      writes()
        .filter(toRepository)
        .map(({ path }) => path.split('/').pop()),
    ).toEqual(['trees', 'commits', 'refs', 'pulls']);
    expect(github.proxy.requests.filter(toRepository)).toHaveLength(12);
    expect((repo as GithubRepository).verified).toContain(commit);
    expect(Object.keys(await repo.files(commit))).toHaveLength(102);
  });

  it('reviews as an App, for no quota while nothing moves, and after a lost reply', async () => {
    const scene = await setUpReview(host);
    const repo = scene.repo as GithubRepository;
    await repo.openFromFork({ [DATABASE]: database('5Gi') });
    const review = await scene.newReplica(
      scene.newBackend({}, { github: [github.appIntegration] }),
    );
    github.proxy.fault = ({ method, path }) =>
      method === 'POST' && path.endsWith('/comments') && !repo.comments.length
        ? 'lose-reply'
        : undefined;
    await review();
    expect(repo.comments).toMatchObject([{ user: { login: 'sandbox[bot]' } }]);
    await review();
    expect(github.proxy.requests.map(each => each.status)).toEqual([
      304, 304, 304,
    ]);
  });

  it('keeps text as text and Secrets out of a review, and says what it could not judge', async () => {
    const { repo, person, comments, statuses, extensions, newReplica } =
      await setUpReview(host);
    const secret = (password: string) =>
      `${database('10Gi')}---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n  namespace: storefront\nstringData:\n  password: ${password}\n`;
    const propose = async (branch: string, files: Files, base?: string) => {
      await repo.commit(files, { branch });
      await person.open(branch, base);
    };
    extensions.checks.push({
      name: 'talkative',
      run: async ({ objects }) =>
        objects.flatMap(({ after }) =>
          after?.kind === 'Secret'
            ? {
                severity: 'error' as const,
                message: `It holds ${JSON.stringify(after.stringData)}.`,
                remedy: 'Encrypt it.',
                place: {},
              }
            : [],
        ),
    });
    await propose('plain', { [DATABASE]: secret('hunter2hunter2') });
    await propose('alias', { [DATABASE]: secret('*hunter2hunter2') });
    await propose('markup', {
      [`${FOLDER}/\n/merge @all <img> [a](b)\`.yaml`]: database('1Gi'),
    });
    await propose('stacked', { 'a.yaml': 'a: 1\n' }, 'plain');
    await propose('conflict', { [DATABASE]: database('20Gi') });
    await propose(
      'huge',
      Object.fromEntries(range(301).map(each => [`${each}.yaml`, 'a: 1\n'])),
    );
    const dev = Object.entries(await repo.files()).filter(([path]) =>
      path.includes('overlays/dev/'),
    );
    const toQa = (text: string) =>
      text.replaceAll('overlays/dev', 'overlays/qa');
    await propose(
      'cluster',
      Object.fromEntries(dev.map(file => file.map(toQa))),
    );
    await repo.commit({ [DATABASE]: database('30Gi') }, { branch: 'main' });
    await (
      await newReplica()
    )();

    expect(statuses()).toHaveLength(7);
    const bodies = await Promise.all(
      range(1, 8).map(async number => (await comments(number))[0].body),
    );
    const [plain, alias, markup, stacked, conflict, huge, cluster] = bodies;
    expect(plain).toMatch(/\(hidden\).*Add `Secret\/storefront\/db`/s);
    expect(alias).toContain('needs quotes');
    expect(alias).not.toContain('Remove');
    expect(plain + alias).not.toContain('hunter2');
    expect(markup).toContain('@all');
    expect(markup.replace(/(`+).+?\1/g, '')).not.toMatch(/@|<img|\[a|^\//m);
    expect(stacked).toContain('No cluster follows `plain`');
    expect(conflict).toMatch(/No errors.*`10Gi` to `20Gi`.*conflicts/s);
    expect(huge).toContain('the limit is 300');
    expect(cluster).toContain('- On `qa`:');
  });

  it('walks a listing that GitHub cuts short', async () => {
    const { repo, publish } = await setUp(host, {
      ...FILES,
      'a/b/c/d.yaml': '',
      'a/e.yaml': '',
    });
    (repo as GithubRepository).listingLimit = 2;
    const { commit } = await publish(workload('a'));
    expect((await repo.files(commit))[LIST]).toBe(`${FILES[LIST]}  - a.yaml\n`);
  });

  it('waits as long as Retry-After says, and gives up on a limit that lasts an hour', async () => {
    const { publish, writes, newBackend } = await setUp(host);
    const limitFirstWrite = (seconds: string) => {
      github.proxy.fault = ({ method }) =>
        method === 'POST' && writes().length === 1
          ? { status: 403, headers: { 'retry-after': seconds } }
          : undefined;
    };
    limitFirstWrite('3600');
    await expect(publish(workload('a'))).rejects.toThrow('Try again later');
    limitFirstWrite('2');
    await publish({ ...workload('a'), git: newBackend({ secondMs: 1000 }) });
    expect(writes()[1].at - writes()[0].at).toBeGreaterThanOrEqual(2000);
  });

  it('says which rights a token lacks', async () => {
    const { settings, publish, newBackend } = await setUp(host);
    const { token } = github.createUser('reader', { push: false });
    const git = newBackend({}, { github: [{ ...github.integration, token }] });
    expect(await git.access(settings)).toMatchObject({
      canRead: true,
      canWrite: false,
    });
    await expect(publish({ ...workload('a'), git })).rejects.toMatchObject({
      name: 'NotAllowedError',
      message: expect.stringContaining('write contents and pull requests'),
    });
  });

  it('asks at no cost in quota whether a tag that a cluster follows is a branch', async () => {
    const { git, settings, repo } = await setUp(host);
    await repo.commit({ NOTES: 'a' }, { branch: 'v1.2.30' });
    const ask = () => git.head({ ...settings, branch: 'v1.2.3' });
    await expect(ask()).rejects.toThrow('has no branch');
    await expect(ask()).rejects.toThrow('has no branch');
    github.proxy.requests.length = 0;
    await expect(ask()).rejects.toThrow('has no branch');
    expect(github.proxy.requests.map(each => each.status)).toEqual([304, 304]);

    await repo.commit({ NOTES: 'b' }, { branch: 'v1.2.3' });
    expect((await ask()).commit).toBe(await repo.head('v1.2.3'));
  });

  it('does not take a change of mode for a deletion', async () => {
    const { git, settings, clone, person } = await setUp(host);
    const { git: inClone } = await clone();
    await inClone('update-index', '--chmod=+x', LIST);
    await inClone('commit', '--message=Change a mode');
    await inClone('push', 'origin', 'HEAD:refs/heads/mode');
    await person.open('mode');
    const [pull] = await git.openPullRequests(settings);
    expect(await git.pullRequests.texts(settings, pull)).toEqual(new Map());
  });

  it('polls at no cost in quota, and stops asking once the quota is spent', async () => {
    const { repo, git, settings } = await setUp(host);
    const { requests } = github.proxy;
    const poll = () =>
      Promise.all([git.head(settings), git.openPullRequests(settings)]);
    const first = await poll();
    requests.length = 0;
    expect(await poll()).toEqual(first);
    expect(requests.map(({ status }) => status)).toEqual([304, 304, 304]);
    const commit = await repo.commit({ 'a.yaml': '' });
    expect((await git.head(settings)).commit).toBe(commit);

    const reset = String(Math.round(Date.now() / 1000) + 1800);
    github.proxy.fault = () => ({
      status: 403,
      headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset },
    });
    await expect(git.openPullRequests(settings)).rejects.toThrow('rate limit');
    requests.length = 0;
    await expect(poll()).rejects.toThrow('rate limit');
    expect(requests).toEqual([]);
  });
});

import { Snapshot } from '@operator-onboarding/backstage-plugin-operators-core';
/* eslint-disable jest/no-export -- each host's test file runs this suite */
import { writeFiles } from '@internal/sandbox';
import { symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { changesTo, LIST, planOf, workload } from './plans';
import { FILES, setUp, TestHost } from './setUp';

/** What reading a repository must do on every host. */
export function readingSuite(host: () => TestHost): void {
  it('reads a branch with slashes once, with every path and only the text that plans need', async () => {
    const { repo, git, settings } = await setUp(host());
    const windows = '\ufeffsize: 2\r\n';
    const commit = await repo.commit(
      { 'apps/größe 1.yaml': windows },
      { branch: 'env/dev' },
    );
    const onBranch = { ...settings, branch: 'env/dev' };
    expect(await git.head(onBranch)).toEqual({ branch: 'env/dev', commit });

    const [first, second] = await Promise.all([
      git.snapshot(onBranch, commit),
      git.snapshot(onBranch, commit),
    ]);
    expect(second).toBe(first);
    expect(first.read('apps/größe 1.yaml')).toBe(windows);
    expect(first.read('README.md')).toBe('');
    expect(git.fileUrl(onBranch, 'env/dev', 'a b#.yaml', 3)).toMatch(
      /fleet-\d+\/.+\/env\/dev\/a%20b%23.yaml#L3$/,
    );

    await expect(git.head({ ...settings, branch: 'env' })).rejects.toThrow(
      'has no branch `env`',
    );
    expect(await git.access(settings)).toMatchObject({
      canRead: true,
      canWrite: true,
    });
    expect(await git.access({ url: `${settings.url}-gone` })).toMatchObject({
      canRead: false,
      problem: expect.stringContaining("Check the repository's URL"),
    });
  });

  it('refuses an empty repository with the command that bootstraps it', async () => {
    const { publish } = await setUp(host(), {});
    await expect(publish(workload('a'))).rejects.toThrow(
      /is empty.*`flux bootstrap git(hub|ea|lab) .*--owner=platform/,
    );
  });

  it('never takes a failed download for an empty repository, and does not cache it', async () => {
    const { repo, git, settings } = await setUp(host());
    const commit = await repo.head();
    for (const fault of [{ status: 502 }, 'cut-reply'] as const) {
      host().proxy.fault = ({ path }) =>
        /archive|tarball/.test(path) ? fault : undefined;
      await expect(git.snapshot(settings, commit)).rejects.toThrow(
        'Could not read',
      );
    }
    host().proxy.fault = undefined;
    expect((await git.snapshot(settings, commit)).read(LIST)).toBe(FILES[LIST]);
  });

  it("takes a gateway's own page for an outage, and does not cache it", async () => {
    const { repo, git, settings } = await setUp(host());
    await git.snapshot(settings, await repo.head());
    const commit = await repo.commit({ 'a.yaml': 'a: 1\n' });
    for (const status of [200, 408]) {
      host().proxy.fault = () => ({
        status,
        headers: { 'content-type': 'text/html' },
      });
      for (const read of [
        () => git.snapshot(settings, commit),
        () => git.head(settings),
        () => git.openPullRequests(settings),
      ]) {
        await expect(read()).rejects.toMatchObject({
          name: 'ServiceUnavailableError',
        });
      }
    }
    host().proxy.fault = undefined;
    expect((await git.snapshot(settings, commit)).read(LIST)).toBe(FILES[LIST]);
  });

  it('reads and writes odd names, beside a submodule and a tag that is named like the branch', async () => {
    const { repo, git, settings, publish, clone, newBackend } =
      await setUp(host());
    const branch = 'env/a#1+%41ü';
    const onBranch = { ...settings, branch };
    const names = [
      ' a/b ',
      '"q"\\',
      'a%20b#?',
      '{x}/:id',
      'tab\there',
      'e\u0301',
      'l'.repeat(200),
    ];
    const filesOf = (size: number) =>
      Object.fromEntries(
        names.map(name => [`${name}.yaml`, `# ${name}\nsize: ${size}\n`]),
      );
    await git.snapshot(onBranch, await repo.head());
    const { dir, git: inClone } = await clone();
    await inClone('push', 'origin', `HEAD:refs/tags/${branch}`);
    await writeFiles(dir, filesOf(1));
    await inClone('add', '--all');
    await inClone(
      'update-index',
      '--add',
      '--cacheinfo',
      `160000,${'1'.repeat(40)},module.yaml`,
    );
    await inClone('commit', '--message=Add odd files');
    await inClone('push', 'origin', `HEAD:refs/heads/${branch}`);

    const { commit } = await git.head(onBranch);
    for (const backend of [git, newBackend()]) {
      const snapshot = await backend.snapshot(onBranch, commit);
      expect(
        changesTo(snapshot, { ...filesOf(1), 'module.yaml': undefined }),
      ).toEqual([]);
    }
    const resize = (size: number) =>
      publish({
        settings: onBranch,
        branch: 'operators/odd',
        plan: async snapshot => planOf(changesTo(snapshot, filesOf(size))),
      });
    await resize(2);
    await inClone('commit', '--allow-empty', '--message=Move');
    await inClone('push', 'origin', `HEAD:refs/heads/${branch}`);
    await resize(3);
    expect((await resize(3)).outcome).toBe('up-to-date');
    const [pull] = await git.openPullRequests(onBranch);
    expect(await git.pullRequests.texts(onBranch, pull)).toEqual(
      new Map(Object.entries(filesOf(3))),
    );
  });

  it('plans on the committed bytes, whatever the archive makes of them', async () => {
    const stamped = 'commit: $Format:%H$\n';
    const { publish, clone, git, settings, repo } = await setUp(host(), {
      ...FILES,
      'hidden/a.yaml': 'size: 1\n',
      'stamp.yaml': stamped,
      '.gitattributes': `.gitattributes export-ignore\nhidden export-ignore\nstamp.yaml export-subst\n${LIST} eol=crlf\n`,
    });
    const snapshot = await git.snapshot(settings, await repo.head());
    expect(snapshot.read('hidden/a.yaml')).toBe('size: 1\n');
    expect(snapshot.read('stamp.yaml')).toBe(stamped);

    const { commit } = await publish(workload('a'));
    expect(await (await clone()).git('show', `${commit}:${LIST}`)).toBe(
      'resources:\n  - web.yaml\n  - a.yaml',
    );
  });

  it('keeps modes, and refuses links and files that are not UTF-8', async () => {
    const { publish, clone, writes } = await setUp(host());
    const { dir, git } = await clone();
    await symlink('apps', join(dir, 'linked'));
    await symlink('apps/web.yaml', join(dir, 'link.yaml'));
    await writeFile(join(dir, 'latin.yaml'), Buffer.from('# café\n', 'latin1'));
    await git('add', '--all');
    await git('update-index', '--chmod=+x', LIST);
    await git('commit', '--message=Add odd files');
    await git('push');

    for (const [path, problem] of [
      ['linked/a.yaml', 'lies below `linked`'],
      ['link.yaml', 'is a symbolic link'],
      ['latin.yaml', 'is not UTF-8'],
      ['apps', 'already exists'],
      ['../a.yaml', 'is not a path inside'],
    ]) {
      const plan = async (snapshot: Snapshot) =>
        planOf(changesTo(snapshot, { [path]: 'a: 1\n' }));
      await expect(publish({ branch: 'operators/odd', plan })).rejects.toThrow(
        problem,
      );
      expect(writes()).toEqual([]);
    }

    const { commit } = await publish(workload('a'));
    await git('fetch');
    expect(await git('ls-tree', commit!, LIST)).toMatch(/^100755/);
  });

  it('reads later commits as differences, through a rename and a force-push', async () => {
    const filler = Array.from({ length: 1001 }, (_, n) => [
      `many/${n}.txt`,
      '',
    ]);
    const { repo, git, settings, newBackend } = await setUp(host(), {
      ...FILES,
      ...Object.fromEntries(filler),
      '.gitattributes': 'hidden export-ignore\n',
    });
    const start = await repo.head();
    const first = await git.snapshot(settings, start);
    const parsed = first.yaml(LIST);
    const commit = await repo.commit({
      'apps/web.yaml': null,
      'apps/new/web.yaml': FILES['apps/web.yaml'],
      'hidden/a.yaml': 'size: 7\n',
    });
    host().proxy.requests.length = 0;
    const second = await git.snapshot(settings, commit);
    const asked = host().proxy.requests.map(({ path }) => path);
    expect(asked.filter(path => /archive|tarball/.test(path))).toEqual([]);
    expect(asked.filter(path => path.includes('/blobs/'))).toHaveLength(1);
    expect(second.yaml(LIST)).toBe(parsed);
    expect(second.changedSince(first)).toEqual([
      'apps/new/web.yaml',
      'hidden/a.yaml',
      'apps/web.yaml',
    ]);
    const cold = await newBackend().snapshot(settings, commit);
    expect(second.paths()).toEqual(cold.paths());
    expect(second.changedSince(cold)).toEqual([]);

    await repo.git(
      await repo.clone(),
      'push',
      '--force',
      'origin',
      `${start}:refs/heads/main`,
    );
    expect((await git.snapshot(settings, start)).changedSince(first)).toEqual(
      [],
    );
  });
}

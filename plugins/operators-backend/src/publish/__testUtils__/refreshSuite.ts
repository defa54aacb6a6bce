/* eslint-disable jest/no-export -- each host's test file runs this suite */
import { once } from 'lodash';
import { LIST, listing, planOf, workload } from './plans';
import { FILES, setUp, TestHost } from './setUp';

const { branch } = workload('a');
const LINES = Array.from({ length: 20 }, (_, line) => `line ${line}\n`).join(
  '',
);

/** How a pull request must live among others, on every host. */
export function refreshSuite(host: () => TestHost): void {
  it("comes up to date after others merge, and keeps reviewers' changes", async () => {
    const { repo, publish, writes, clone } = await setUp(host(), {
      ...FILES,
      'NOTES.md': LINES,
    });
    const shared = { 'operator.yaml': 'version: 1\n' };
    await publish(workload('a', 1, shared));
    await publish(workload('b', 1, shared));
    const reviewed = await repo.commit(
      {
        'apps/a.yaml': 'size: 1 # agreed\n',
        'README.md': null,
        'NOTES.md': `first\n${LINES}`,
      },
      { branch },
    );
    await repo.merge(2);
    await repo.commit({ 'NOTES.md': `${LINES}last\n` });

    expect((await publish(workload('a', 1, shared))).outcome).toBe('updated');
    expect(writes().length).toBeLessThanOrEqual(host().writesPerRefresh);
    await repo.commit({ [LIST]: listing('web', 'b', 'c') });
    const { commit } = await publish(workload('a', 1, shared));
    expect((await publish(workload('a', 1, shared))).outcome).toBe(
      'up-to-date',
    );
    expect(await (await clone()).git('rev-list', commit!)).toContain(reviewed);

    await repo.merge(1);
    expect(await repo.files()).toEqual({
      ...shared,
      [LIST]: listing('web', 'b', 'c', 'a'),
      'apps/web.yaml': 'size: 1\n',
      'apps/a.yaml': 'size: 1 # agreed\n',
      'apps/b.yaml': 'size: 1\n',
      'NOTES.md': `first\n${LINES}last\n`,
    });
  });

  it('takes back what a new plan has dropped, though the base has not moved', async () => {
    const base = { ...FILES, 'old.yaml': 'a: 1\n' };
    const { repo, publish } = await setUp(host(), base);
    await publish(
      workload('a', 1, {
        'backup/daily.yaml': 'a: 1\n',
        'apps/web.yaml': 'size: 2\n',
        'old.yaml': undefined,
      }),
    );
    expect((await publish(workload('a'))).outcome).toBe('updated');
    expect(await repo.files(branch)).toEqual({
      ...base,
      [LIST]: listing('web', 'a'),
      'apps/a.yaml': 'size: 1\n',
    });
  });

  it("merges a reviewer's edit with one that the base made two lines away", async () => {
    const { repo, publish } = await setUp(host(), {
      ...FILES,
      'NOTES.md': 'a\nb\nc\n',
    });
    await publish(workload('a'));
    await repo.commit({ 'NOTES.md': 'A\nb\nc\n' }, { branch });
    await repo.commit({ 'NOTES.md': 'a\nb\nC\n' });
    await publish(workload('a'));
    expect((await repo.files(branch))['NOTES.md']).toBe('A\nb\nC\n');
  });

  it("does not take a reviewer's merge of the base for an edit", async () => {
    const { repo, publish, clone } = await setUp(host(), {
      ...FILES,
      [LIST]: listing('x', 'y', 'z'),
    });
    await publish(workload('a'));
    await repo.commit({ [LIST]: listing('b', 'x', 'y', 'z') });
    const { git } = await clone(branch);
    await git('merge', '--no-edit', 'origin/main');
    await git('push');
    expect((await publish(workload('a'))).outcome).toBe('up-to-date');

    await repo.commit({ [LIST]: listing('b', 'x', 'y', 'z', 'c') });
    await publish(workload('a'));
    expect((await repo.files(branch))[LIST]).toBe(
      listing('b', 'x', 'y', 'z', 'c', 'a'),
    );
  });

  it('loses nothing when the base or the branch moves, or the request merges, in mid-task', async () => {
    const { repo, publish, clone } = await setUp(host());
    const beforeFirstWrite = (act: () => Promise<unknown>) => {
      const actOnce = once(act);
      host().proxy.fault = async ({ method }) =>
        void (method === 'GET' || (await actOnce()));
    };
    const read = await repo.head();
    beforeFirstWrite(() => repo.commit({ 'base.yaml': 'a: 1\n' }));
    const { commit } = await publish(workload('a'));
    expect(await (await clone()).git('rev-parse', `${commit}^`)).toBe(read);

    beforeFirstWrite(() =>
      repo.commit({ 'reviewer.yaml': 'a: 1\n' }, { branch }),
    );
    await publish(workload('a', 2));

    beforeFirstWrite(() => repo.merge(1));
    expect(await publish(workload('a', 3))).toMatchObject({
      outcome: 'created',
      number: 2,
    });
    expect(await repo.files(branch)).toEqual({
      ...FILES,
      [LIST]: listing('web', 'a'),
      'apps/a.yaml': 'size: 3\n',
      'base.yaml': 'a: 1\n',
      'reviewer.yaml': 'a: 1\n',
    });
  });

  it('never brings back a commit that a force-push took from the base', async () => {
    const { repo, publish } = await setUp(host());
    const before = await repo.head();
    await repo.commit({ 'leaked.yaml': 'password: example\n' });
    await publish(workload('a'));
    await publish(workload('b'));
    await publish(workload('c'));
    await repo.commit(
      { 'mine.yaml': 'a: 1\n' },
      { branch: workload('b').branch },
    );
    await repo.commit(
      { 'apps/c.yaml': null },
      { branch: workload('c').branch },
    );
    await repo.git(
      await repo.clone(),
      'push',
      '--force',
      'origin',
      `${before}:refs/heads/main`,
    );

    expect(await publish(workload('a'))).toMatchObject({
      outcome: 'created',
      number: 4,
      plan: { findings: [{ code: 'base-rewritten' }] },
    });
    expect(await repo.files(branch)).not.toHaveProperty(['leaked.yaml']);
    await expect(publish(workload('b'))).rejects.toThrow('base-rewritten');
    await expect(publish(workload('c'))).rejects.toThrow('base-rewritten');
  });

  it('notices a force-push that took an earlier request of the same branch, or a base that a refresh brought in', async () => {
    const { repo, publish, clone } = await setUp(host());
    const before = await repo.head();
    const { git } = await clone();
    const expectReplaced = async (number: number) => {
      await git('push', '--force', 'origin', `${before}:refs/heads/main`);
      expect(await publish(workload('a', 2))).toMatchObject({
        number,
        plan: { findings: [{ code: 'base-rewritten' }] },
      });
      expect(await repo.files(branch)).not.toHaveProperty(['leaked.yaml']);
    };
    await publish(workload('a', 1, { 'leaked.yaml': 'password: example\n' }));
    await git('pull', '--ff-only', 'origin', branch);
    await git('push');
    await host().person(repo.slug).close(1);
    await publish(workload('a', 2));
    await expectReplaced(3);

    await repo.commit({ 'leaked.yaml': 'password: example\n' });
    await publish(workload('a', 3));
    await expectReplaced(4);
  });

  it('follows a folder that the base has moved', async () => {
    const { repo, publish } = await setUp(host());
    const into = (folder: string) => ({
      branch,
      plan: async () =>
        planOf([
          { path: `${folder}/db/a.yaml`, after: 'size: 2\n' },
          { path: `${folder}/b.yaml`, after: 'size: 3\n' },
        ]),
    });
    await publish(into('apps'));
    await repo.commit({
      [LIST]: null,
      'apps/web.yaml': null,
      'teams/kustomization.yaml': FILES[LIST],
      'teams/web.yaml': FILES['apps/web.yaml'],
    });
    expect((await publish(into('teams'))).outcome).toBe('updated');
    expect(await repo.files(branch)).toEqual({
      ...(await repo.files()),
      'teams/db/a.yaml': 'size: 2\n',
      'teams/b.yaml': 'size: 3\n',
    });
  });

  it("keeps a reviewer's merge of another branch, but not of a base that was then rewound", async () => {
    const { repo, publish, clone } = await setUp(host());
    await publish(workload('a'));
    const { git } = await clone(branch);
    await git('push', 'origin', 'origin/main:refs/heads/alerts');
    await repo.commit({ 'alerts.yaml': 'a: 1\n' }, { branch: 'alerts' });
    const merge = async (other: string) => {
      await git('pull', '--no-rebase', '--no-edit', 'origin', branch);
      await git('pull', '--no-rebase', '--no-edit', 'origin', other);
      await git('push');
    };
    await merge('alerts');
    expect(await publish(workload('a', 2))).toMatchObject({
      outcome: 'updated',
      plan: { findings: [{ code: 'other-branch-merged' }] },
    });
    expect(await repo.files(branch)).toHaveProperty(['alerts.yaml']);

    const before = await repo.head();
    await repo.commit({ 'leaked.yaml': 'password: example\n' });
    await merge('main');
    await git('push', '--force', 'origin', `${before}:refs/heads/main`);
    await expect(publish(workload('a', 2))).rejects.toThrow('base-rewritten');
  });

  it("reports a 422 that cannot succeed at once, in the host's words", async () => {
    const { publish, writes } = await setUp(host());
    const message = 'Draft pull requests are not supported in this repository.';
    const opens = ({ method, path }: { method: string; path: string }) =>
      method === 'POST' && /\/(pulls|merge_requests)$/.test(path);
    host().proxy.fault = request =>
      opens(request) ? { status: 422, message } : undefined;
    await expect(publish(workload('a'))).rejects.toThrow(message);
    expect(writes().filter(opens)).toHaveLength(1);
  });
}

import { mapKeys, mapValues, omit } from 'lodash';
import { symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fleet, folderWith, TestClone } from '../__testUtils__/TestClone';

const { files, path, shrunk } = fleet();
const sizeLine =
  files[path].split('\n').findIndex(line => line.includes('10Gi')) + 1;
const SHRINKS = [{ place: { cluster: 'dev', path, line: sizeLine } }];
const APP = 'applications/overlays/dev/services/storefront';
const broken = { [`${APP}/deployment.yaml`]: 'a: b\n c: [\n' };

describe('check', () => {
  it('passes a sound repository, with or without Git', async () => {
    for (const clone of [
      await TestClone.of(),
      new TestClone(await folderWith(files)),
    ]) {
      expect(await clone.check()).toMatchObject({
        exitCode: 0,
        clusters: [{ name: 'dev' }, { name: 'edge' }, { name: 'prod' }],
      });
    }
  });

  it('reads what a commit would hold: untracked files, and no ignored ones', async () => {
    const { [`${APP}/deployment.yaml`]: deployment, ...rest } = files;
    const clone = await TestClone.of(rest);
    await clone.write({ [`${APP}/deployment.yaml`]: deployment });
    symlinkSync('nowhere', join(clone.dir, 'dangling.yaml'));
    expect((await clone.check()).exitCode).toBe(0);
    await clone.write({ '.gitignore': 'deployment.yaml' });
    expect((await clone.check()).errors).toMatchObject([
      { code: 'path-missing' },
    ]);
  });

  it('models the whole repository from a subfolder, and prints paths from there', async () => {
    const clone = await TestClone.of({ ...files, ...broken });
    const { exitCode, stdout } = await clone.run(
      ['check', '--offline', '.'],
      APP,
    );
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(
      /^deployment.yaml:2: error: .*\[file-unreadable\]$/m,
    );
    expect((await clone.check('clusters/edge')).exitCode).toBe(0);
  });

  it('says that it does not follow a link that a cluster reads', async () => {
    const clone = await TestClone.of();
    const link = `${APP}/deployment.yaml`;
    await clone.write({ [link]: null });
    symlinkSync('namespace.yaml', join(clone.dir, link));
    for (const args of [[], ['--base=main']]) {
      expect((await clone.check(...args)).findings).toMatchObject([
        { code: 'not-followed', place: { cluster: 'dev', path: link } },
      ]);
    }
  });

  it('takes a root below the top of the repository', async () => {
    const inFleet = (texts: object) =>
      mapKeys(texts, (_, key) => `fleet/${key}`);
    const clone = await TestClone.of(inFleet(files));
    expect((await clone.check('fleet')).errors[0].remedy).toContain('`--root`');
    await clone.write(inFleet(shrunk));
    expect(
      (await clone.check('--root=fleet', '--base=main')).errors,
    ).toMatchObject([{ place: { path: `fleet/${path}` } }]);
  });

  it('says which option names an entry point that Git does not prove', async () => {
    const clone = await TestClone.of({
      'clusters/lab/apps.yaml': JSON.stringify({
        apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
        kind: 'Kustomization',
        metadata: { name: 'apps', namespace: 'flux-system' },
        spec: {
          path: './apps',
          sourceRef: { kind: 'GitRepository', name: 'flux-system' },
        },
      }),
      'apps/kustomization.yaml': 'resources: [gone.yaml]',
    });
    expect(await clone.check()).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('`--cluster lab=clusters/lab`'),
    });
    for (const entry of ['clusters/lab/', '{name: lab, path: clusters/lab}']) {
      expect((await clone.check('--cluster', entry)).errors).toMatchObject([
        { code: 'path-missing', place: { cluster: 'lab' } },
      ]);
    }
  });

  it('prints no token that a remote holds', async () => {
    const clone = await TestClone.of();
    clone.git('remote', 'set-url', 'origin', 'https://ci:hunter2@git.test/a/b');
    const { stdout } = await clone.check();
    expect(stdout).toContain('https://git.test/a/b');
    expect(stdout).not.toContain('hunter2');
  });

  it.each([
    [['--bogus'], 'Unknown option `--bogus`. Run'],
    [['--bse=main'], 'Did you mean `--base`?'],
    [['--format=xml'], 'There is no format `xml`'],
    [['nowhere'], '`nowhere` does not exist'],
    [['--base='], '`--base` is empty'],
    [['--base=main'], 'needs `git` and a working tree'],
    [['--cluster=x=nowhere'], 'The entry point `nowhere` does not exist'],
    [['--cluster={path: ., colour: red}'], 'colour'],
    [['--context=dev='], 'needs the name of a context'],
    [['--recipe=bad.yaml'], 'bad.yaml:1: apiVersion'],
  ])('exits with 2 on %s', async (args, message) => {
    const clone = new TestClone(await folderWith({ 'bad.yaml': 'a: 1' }));
    expect(await clone.check(...args)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('check --base', () => {
  it('fails on a new fault, committed or not, and not on an old one', async () => {
    const clone = await TestClone.of({ ...files, ...broken });
    expect(await clone.check('--base=main')).toMatchObject({
      exitCode: 0,
      clusters: [],
    });
    clone.git('switch', '--create', 'change');
    await clone.write(shrunk);
    const changes = [
      { type: 'changed', object: 'postgresql.acid.zalan.do/orders/orders-db' },
    ];
    const failed = {
      exitCode: 1,
      errors: SHRINKS,
      clusters: [{ name: 'dev', changes }],
    };
    expect(await clone.check('--base=main')).toMatchObject(failed);
    await clone.commit({});
    expect(await clone.check('--base=main')).toMatchObject(failed);
    expect((await clone.check('--base=mian')).stderr).toContain(
      'no commit `mian`',
    );
    expect((await clone.check('--base=main...HEAD')).stderr).toContain(
      'Try `--base main`',
    );
  });

  it('fails a folder on what it applies from outside, and no other', async () => {
    const clone = await TestClone.of({
      ...omit(files, [[path]]),
      'shared/db.yaml': files[path],
      'shared/kustomization.yaml': 'resources: [db.yaml]',
      [`${dirname(path)}/kustomization.yaml`]: `resources: [${relative(dirname(path), 'shared')}]`,
    });
    await clone.write({ 'shared/db.yaml': shrunk[path] });
    expect(
      (await clone.check(dirname(path), '--base=main')).errors,
    ).toMatchObject([{ place: { path: 'shared/db.yaml' } }]);
    expect((await clone.check(APP, '--base=main')).exitCode).toBe(0);
  });

  it('does not blame a branch for what its base has gained since', async () => {
    const clone = await TestClone.of();
    const fork = clone.git('rev-parse', 'HEAD');
    const grown = await clone.commit({
      [path]: files[path].replace('10Gi', '20Gi'),
    });
    clone.git('switch', '--create', 'change', fork);
    await clone.commit({ 'README.md': 'New' });
    expect(await clone.check('--base=main')).toMatchObject({
      exitCode: 0,
      base: fork,
    });
    clone.git('merge', '--no-commit', 'main');
    expect(await clone.check('--base=main')).toMatchObject({
      base: grown,
      clusters: [],
    });
  });

  it('judges a shallow clone that has the parent, and says how to deepen another', async () => {
    const origin = await TestClone.of();
    origin.git('switch', '--create', 'change');
    await origin.commit(shrunk);
    const shallow = () => origin.cloned('--depth=1', '--no-single-branch');
    expect((await (await shallow()).check('--base=main')).errors).toMatchObject(
      SHRINKS,
    );
    await origin.commit({ 'README.md': 'New' });
    expect(await (await shallow()).check('--base=main')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('git fetch --unshallow'),
    });
  });

  it('judges the clusters that follow the branch of the base', async () => {
    const sync = 'applications/overlays/dev/flux-system/gotk-sync.yaml';
    const clone = await TestClone.of({
      ...files,
      [sync]: files[sync].replace('branch: main', 'branch: stage'),
    });
    clone.git('branch', 'stage');
    await clone.write(shrunk);
    expect((await clone.check('--base=stage')).errors).toMatchObject(SHRINKS);
    expect(
      (await clone.check('--base=HEAD', '--branch=stage')).errors,
    ).toMatchObject(SHRINKS);
    expect((await clone.check('--base=main')).findings).toMatchObject([
      { code: 'other-revision', severity: 'note' },
    ]);
  });

  it('takes no file that a sparse checkout leaves out for deleted', async () => {
    const clone = await TestClone.of();
    clone.git('sparse-checkout', 'set', dirname(path));
    await clone.write(shrunk);
    expect((await clone.check('--base=main')).errors).toMatchObject(SHRINKS);
  });

  it('gives the same verdict with a byte-order mark and CRLF', async () => {
    const saved = (texts: object) =>
      mapValues(
        texts,
        (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
      );
    const clone = await TestClone.of();
    await clone.write(saved({ ...files, ...shrunk }));
    expect(await clone.check('--base=main')).toMatchObject({
      errors: SHRINKS,
      clusters: [{ name: 'dev' }],
    });
  });
});

import { projectPath } from '@internal/sandbox';
import {
  parseRecipe,
  validateResource,
  writeYaml,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { TestRepository } from '@operator-onboarding/backstage-plugin-operators-core/testUtils';
import { createServer } from 'node:http';
import { cacheCrd } from '../__testUtils__/cacheCrd';
import { folderWith, TestClone } from '../__testUtils__/TestClone';

const crd = cacheCrd();
let folder: TestClone;
let draft: string;

beforeAll(async () => {
  folder = new TestClone(
    await folderWith({ 'crd.yaml': writeYaml([crd]), 'none.yaml': 'a: 1' }),
  );
  draft = (await folder.run(['recipe', 'new', 'crd.yaml'])).stdout!;
});

async function check(text: string) {
  await folder.write({ 'hoard.yaml': text });
  const args = ['hoard.yaml', '--crds=crd.yaml', '--format=json'];
  const { exitCode, stdout } = await folder.run(['recipe', 'check', ...args]);
  return { exitCode, findings: JSON.parse(stdout!).findings };
}

describe('recipe new', () => {
  it('drafts a recipe that passes, with a warning for each guess', async () => {
    const { exitCode, findings } = await check(draft);
    expect(exitCode).toBe(0);
    const lines = draft.split('\n');
    expect(findings.map(({ place }) => lines[place.line].trim())).toEqual(
      expect.arrayContaining([
        'repository: https://charts.example.com',
        'holdsData: true',
      ]),
    );
  });

  it('drafts a preset whose resource the CRD accepts', () => {
    const recipe = parseRecipe(draft, 'draft');
    expect(recipe.kinds[0].health!.current).toContain("c.type == 'Available'");
    const repository = new TestRepository({ recipes: [recipe] });
    const values = { specName: 'a', engineMode: 'on', storageSize: '1Gi' };
    repository.merge({
      verb: 'create',
      preset: 'hoard/cache',
      clusters: ['dev'],
      namespace: 'shop',
      name: 'till',
      values,
    });
    const cache = repository.object('Cache', 'till');
    expect(cache.spec).toEqual({
      name: 'a',
      engine: { mode: 'on' },
      tuning: {},
      replicas: 2,
      storage: { size: '1Gi' },
    });
    expect(validateResource(crd, cache)).toEqual([]);
    expect(recipe.rules[0].volumes).toHaveLength(1);
  });

  it('pins the URL of a bundle, against whose CRD `check` then validates', async () => {
    const metadata = { name: 'hoard-manager', namespace: 'hoard-system' };
    const bundle = writeYaml([
      crd,
      { apiVersion: 'apps/v1', kind: 'Deployment', metadata },
    ]);
    const serve = jest.fn((_, response) => response.end(bundle));
    const server = createServer(serve).unref();
    await new Promise<void>(resolve => server.listen(0, '127.0.0.1', resolve));
    const host = `http://127.0.0.1:${(server.address() as any).port}`;
    const { stdout } = await folder.run([
      'recipe',
      'new',
      `${host}/v1.4.0/all.yaml`,
    ]);
    expect(parseRecipe(stdout!, 'draft')).toMatchObject({
      namespace: 'hoard-system',
      deployments: ['hoard-manager'],
      versions: [{ version: '1.4.0', crds: [`${host}/v1.4.0/all.yaml`] }],
      methods: { manifests: { url: `${host}/v{version}/all.yaml` } },
    });

    const spec = { name: 'a', engine: { mode: 'auto' }, tuning: {} };
    await folder.write({
      'own.yaml': stdout!,
      'lab/cache.yaml': writeYaml([
        { apiVersion: 'k8s.hoard.test/v1', kind: 'Cache', metadata, spec },
      ]),
    });
    const args = ['check', '--cluster=lab', '--recipe=own.yaml'];
    expect((await folder.run([...args, '--offline'])).stdout).not.toContain(
      'engine.mode',
    );
    expect(serve).toHaveBeenCalledTimes(1);
    expect((await folder.run(args)).stdout).toMatch(
      /^lab.cache.yaml:9: warning: .*engine\.mode.*newest CRD/m,
    );
    await folder.write({
      'lab/kustomization.yaml': `resources: [cache.yaml, '${host}/v1.4.0/all.yaml']`,
    });
    expect((await folder.run(args)).stdout).toMatch(
      /^lab.cache.yaml:9: error: .*engine\.mode/m,
    );
    serve.mockImplementation((_, response) => response.writeHead(503).end());
    expect((await folder.run(args)).stderr).toMatch(
      /passed over: .*all.yaml answered 503/,
    );
    server.close();
  });

  it.each([
    [['none.yaml'], 'There is no CustomResourceDefinition in none.yaml'],
    [['crd.yaml', '--preset=Cash'], 'Choose from `Cache`'],
    [['crd.yaml', '--name=No Good'], 'name: Use up to 63 lower-case letters'],
  ])('refuses %s', async (args, message) => {
    expect(await folder.run(['recipe', 'new', ...args])).toEqual({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('recipe check', () => {
  it('passes the built-in recipes', async () => {
    expect(
      await folder.run([
        'recipe',
        'check',
        projectPath('plugins/operators-node/recipes'),
      ]),
    ).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/^0 errors in \d+ recipes/),
    });
  });

  it.each([
    ['entityType: cache', 'entityType: [cache]', 'entityType'],
    ['plural: caches', 'plural: cashes', 'The CRD says `caches`'],
    ['- /spec/replicas', '- /spec/replica', 'Did you mean `replicas`?'],
  ])('names the line where %s is wrong', async (right, wrong, message) => {
    const { exitCode, findings } = await check(draft.replace(right, wrong));
    const line = draft.split('\n').findIndex(each => each.includes(right)) + 1;
    expect(exitCode).toBe(1);
    expect(findings[0]).toMatchObject({
      message: expect.stringContaining(message),
      place: { path: 'hoard.yaml', line },
    });
  });
});

import { overridePackagePathResolution } from '@backstage/backend-plugin-api/testUtils';
import { createMockDirectory } from '@backstage/backend-test-utils';
import { waitFor } from '@internal/sandbox';
import { readFileSync } from 'node:fs';
import { codeBlocks } from '../__testUtils__/codeBlocks';
import { startBackend } from './__testUtils__/startBackend';

jest.setTimeout(120_000);

describe('starting a backend', () => {
  describe('with no config, and a template in the catalog module', () => {
    const directory = createMockDirectory({
      content: {
        'database/template.yaml': codeBlocks('actions.md', 'yaml')[0],
      },
    });
    let backend;
    beforeAll(async () => {
      const override = overridePackagePathResolution({
        packageName:
          '@operator-onboarding/backstage-plugin-catalog-backend-module-operators',
        paths: { templates: directory.path },
      });
      backend = await startBackend({}).finally(() => override.restore());
    });
    afterAll(() => backend?.stop());

    it('says what to add', async () => {
      const advice = expect.stringContaining('operators: { repositories:');
      expect(backend.log).toContainEqual(
        expect.objectContaining({ message: advice }),
      );
      expect(
        (await backend.call('/operators/clusters', { user: 'shop' })).body,
      ).toEqual({
        items: [],
        problem: advice,
      });
      const { body } = await backend.call('/operators/status');
      expect(body.checks[0]).toMatchObject({
        state: 'missing',
        remedy: advice,
      });
    });

    it('runs the template, with no location and no catalog rule', async () => {
      await waitFor('the template', () =>
        backend.entity('team-database', 'template'),
      );
      const values = { namespace: 'orders', name: 'db', owner: 'shop' };
      const { error } = await backend.task('platform', 'team-database', values);
      expect(error.message).toMatch(
        /operators: \{ repositories:.*cluster-unknown/,
      );
    });

    it('answers bad HTTP input with its cause', async () => {
      const errorAt = async path =>
        (await backend.call(`/operators${path}`)).body.error.message;
      expect(await errorAt('/operators?cluster=a&cluster=b')).toContain(
        '`cluster` once',
      );
      expect(await errorAt('/clusters/dev/workload')).toContain(
        '`ref` is missing',
      );
      expect(await errorAt('/presets/strimzi/nothing')).toContain(
        '`strimzi/nothing`',
      );
      expect(
        await backend.call('/operators/preview', { body: {} }),
      ).toMatchObject({
        status: 200,
        body: { files: [], findings: [{ code: 'request-invalid' }] },
      });
    });
  });

  it('fails with the key of a wrong setting', async () => {
    await expect(
      startBackend({ operators: { defaultOwnr: 'shop' } }),
    ).rejects.toThrow(
      '`operators.defaultOwnr` is not a known field. Did you mean `defaultOwner`?',
    );
  });
});

describe('the docs', () => {
  it('show the policy that these tests and the demo run', () => {
    const policy = readFileSync(
      require.resolve('@internal/backend/src/platformPolicy'),
      'utf8',
    );
    const [excerpt] = codeBlocks('permissions.md', 'ts');
    const unindented = text => text.replace(/^ +/gm, '');
    expect(unindented(policy)).toContain(unindented(excerpt));
  });
});

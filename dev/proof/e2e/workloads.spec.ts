import { makeTempDir, openCrd, remove, run } from '@internal/sandbox';
import path from 'node:path';
import { apply, fileOf, pullRequestOf, readHead, waitForEntity } from './demo';
import { expect, test } from './fixtures';
import { input, inspect, openTemplate, paste, press, publish } from './forms';
import { headline } from './health';
import { screenshot, visit } from './page';

const ENTITY = 'atlas-db_maps_postgresql.acid.zalan.do';
const ATLAS = {
  workload: 'postgresql.acid.zalan.do/maps/atlas-db',
  clusters: ['dev'],
};

/** Stands for the output of `kubeseal --fetch-cert`. */
async function newCertificate(): Promise<string> {
  const dir = await makeTempDir('sealed');
  const { stdout } = await run('openssl', [
    ...['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=test'],
    ...['-keyout', path.join(dir, 'key.pem')],
  ]);
  await remove(dir);
  return stdout;
}

test.describe.serial('the life of a database', () => {
  test('is created with a SealedSecret', async ({ page, demo }) => {
    await demo.clusters.dev.installCrds([
      openCrd({
        group: 'bitnami.com',
        kind: 'SealedSecret',
        plural: 'sealedsecrets',
        versions: ['v1alpha1'],
      }),
    ]);
    await demo.repository.commit({
      'applications/overlays/dev/pub-sealed-secrets.pem':
        await newCertificate(),
    });
    await readHead(demo);
    await openTemplate(page, 'postgresql-database', {
      clusters: ['dev'],
      name: 'atlas-db',
      namespace: 'maps',
      values: {
        storageSize: '30Gi',
        backup: true,
        backupDestination: 's3://acme-backups/postgres',
      },
    });
    await press(page, 'Next');
    await page.getByLabel('Access key id').fill('the-key-id');
    await page
      .getByRole('combobox', { name: 'Source' })
      .selectOption('Values, in a SealedSecret');
    await page.getByLabel('Secret access key').fill('hunter3');
    await inspect(page, 'sealed-settings');
    await press(page, 'Next');

    const number = await publish(page);
    const pull = await pullRequestOf(demo, number);
    expect(fileOf(pull.files, /atlas-db\/.*sealed/)).toMatch(
      /AWS_ACCESS_KEY_ID: \S{300,}\s+AWS_SECRET_ACCESS_KEY: \S{300,}/,
    );
    expect(JSON.stringify(pull)).not.toContain('hunter3');
    await demo.repository.merge(number);
    await waitForEntity(demo, ENTITY);
  });

  test('is restored from its page', async ({ page, demo }) => {
    await visit(page, `/catalog/default/resource/${ENTITY}`);
    await page.getByRole('link', { name: 'Restore' }).click();
    await expect(input(page, 'Name')).toHaveValue('atlas-db-restored');
    await inspect(page, 'restore-basics');
    await press(page, 'Next');
    await expect(input(page, 'Database to restore')).toHaveValue('atlas-db');
    await expect(input(page, 'Storage size')).toHaveValue('30Gi');
    await inspect(page, 'restore-settings');
    await press(page, 'Next');
    await inspect(page, 'restore-preview');

    const { files } = await pullRequestOf(demo, await publish(page));
    const copy = fileOf(files, /postgresql-atlas-db-restored\.yaml/);
    expect(copy).toContain('postgres/spilo/dev/maps/atlas-db/wal');
    expect(copy).toContain('size: 30Gi');
  });

  test('changes a field that its preset lacks, and links back to the form', async ({
    page,
    demo,
  }) => {
    await openTemplate(page, 'change-workload', ATLAS);
    await press(page, 'Next');
    await input(page, 'CPU request').fill('4');
    await expect(input(page, 'CPU request')).toHaveAccessibleDescription(
      /above its limit/,
    );
    await inspect(page, 'change-refused');
    await input(page, 'CPU request').fill('250m');

    await press(page, 'All fields of the postgresql');
    const all = page.getByRole('group', {
      name: 'All fields of the postgresql',
    });
    // Without CORPUS_DIR the CRD has no schema, and only the YAML view is the same.
    await all.getByRole('tab', { name: 'YAML' }).click();
    await paste(
      input(all, 'Values as YAML'),
      '\n  enableConnectionPooler: true',
      'ControlOrMeta+End',
    );
    await inspect(page, 'change-all-fields');
    await press(page, 'Next');

    const { files, body } = await pullRequestOf(demo, await publish(page));
    const manifest = /postgresql-atlas-db\.yaml/;
    const added = '  enableConnectionPooler: true\n';
    expect(fileOf(files, manifest)).toContain(added);
    expect(fileOf(files, manifest).replace(added, '')).toBe(
      fileOf(await demo.repository.files(), manifest),
    );

    await page.goto(/http[^\s<>]+formData=[^\s)>]+/.exec(body)![0]);
    await expect(input(page, 'Workload')).toHaveValue(/atlas-db/);
    await press(page, 'Next');
    await all.waitFor();
    await press(page, 'Next');
    await expect(page.getByText('enableConnectionPooler: true')).toBeVisible();
    await screenshot(page, 'change-reopened');
  });

  test('says what destroying it deletes, and what stays', async ({ page }) => {
    await openTemplate(page, 'remove-workload', ATLAS);
    await page.getByRole('radio', { name: /^Destroy the data/ }).check();
    await input(page, 'Type atlas-db to confirm').fill('atlas-db');
    await expect(page.getByRole('list', { name: 'Findings' })).toContainText(
      /its pods and Services.*its volume claims.*its backups/,
    );
    await inspect(page, 'remove-destroy');
  });
});

test('a custom resource brings an operator that has no recipe', async ({
  page,
  demo,
}) => {
  await openTemplate(page, 'custom-resource', {
    clusters: ['dev'],
    namespace: 'caches',
  });
  await press(page, 'Next');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await paste(
    input(page, 'Manifests as YAML'),
    'apiVersion: example.org/v1\nkind: Cache\nmetadata:\n  name: hot\nspec:\n  size: 3\n',
  );
  await page.getByLabel('Install its operator too').check();
  await input(page, 'Repository').fill('https://charts.example.com');
  await input(page, 'Chart').fill('cache-operator');
  await input(page, 'Version').fill('0.4.0');
  await page.keyboard.press('Tab');
  await inspect(page, 'resource-operator');
  await press(page, 'Next');
  await inspect(page, 'resource-operator-preview');

  const { files } = await pullRequestOf(demo, await publish(page));
  expect(fileOf(files, /cache-hot\.yaml/)).toContain('size: 3');
  expect(fileOf(files, /cache-operator\/helmrelease/)).toContain('0.4.0');
});

test('OLM installs the Argo CD Operator with its defaults', async ({
  page,
  demo,
}) => {
  await openTemplate(page, 'install-operator', {
    operator: 'argocd-operator',
    clusters: ['edge'],
  });
  await press(page, 'Next');
  await press(page, 'Next');
  await inspect(page, 'olm-preview');
  const number = await publish(page);
  const { files } = await pullRequestOf(demo, number);
  expect(fileOf(files, /argocd-operator\/subscription/)).toContain('alpha');
  await apply(demo, number);

  await waitForEntity(demo, 'argocd-operator_operator');
  await visit(page, '/catalog/default/resource/argocd-operator_operator');
  await expect(headline(page)).toHaveText(/is healthy\.$/);
  await screenshot(page, 'card-olm');
});

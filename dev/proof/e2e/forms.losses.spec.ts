import { Page } from '@playwright/test';
import { decrypt, fileOf, pullRequestOf } from './demo';
import { expect, test } from './fixtures';
import {
  formPath,
  formShown,
  input,
  inspect,
  openTemplate,
  paste,
  press,
  publish,
} from './forms';

const BACKUP = { backup: true, backupDestination: 's3://acme-backups/kept' };

async function toSettings(page: Page, name: string, values?: object) {
  await openTemplate(page, 'postgresql-database', {
    clusters: ['dev'],
    name,
    namespace: 'kept',
    values,
  });
  await press(page, 'Next');
}

const secretKey = (page: Page) => page.getByLabel('Secret access key');

async function typeKeys(page: Page, key: string) {
  await page.getByLabel('Access key id').fill('the-key-id');
  await secretKey(page).fill(key);
}

test.describe.serial('a second request', () => {
  test('uses the keys that were typed after Start over', async ({
    page,
    demo,
  }) => {
    await toSettings(page, 'twice-db', BACKUP);
    await typeKeys(page, 'first-key');
    await press(page, 'Next');
    await publish(page);

    await page.getByRole('button', { name: /^Start over$/i }).click();
    await press(page, 'Next');
    await typeKeys(page, 'second-key');
    await press(page, 'Next');
    const number = await publish(page);

    const { files } = await pullRequestOf(demo, number);
    expect(
      await decrypt(demo, fileOf(files, /twice-db.*\.sops\.yaml/)),
    ).toContain('second-key');
    await demo.repository.merge(number);
  });

  test('leaves an open change of another field as it is', async ({
    page,
    demo,
  }) => {
    async function change(label: string, value: string) {
      // The backend learns of the merge within a few seconds.
      await expect(async () => {
        await openTemplate(page, 'change-workload', {
          workload: 'postgresql.acid.zalan.do/kept/twice-db',
          clusters: ['dev'],
        });
        await press(page, 'Next');
        await input(page, label).fill(value, { timeout: 10_000 });
      }).toPass();
      await press(page, 'Next');
      return publish(page);
    }
    const manifestIn = async (number: number) =>
      fileOf((await pullRequestOf(demo, number)).files, /postgresql-twice-db/);

    const first = await change('Storage size', '20Gi');
    const second = await change('Instances', '3');

    expect(await manifestIn(first)).toContain('size: 20Gi');
    expect(await manifestIn(second)).toContain('numberOfInstances: 3');
  });
});

test('a reload and Back keep the form, without its secrets', async ({
  page,
}) => {
  // The app is really loaded here, so that Back and Forward load it again.
  await page.goto(
    formPath('postgresql-database', {
      clusters: ['dev'],
      name: 'draft-db',
      namespace: 'kept',
      values: BACKUP,
    }),
  );
  await formShown(page);
  await press(page, 'Next');
  await input(page, 'Storage size').fill('42Gi');
  await typeKeys(page, 'hunter2');
  const stored = () => JSON.stringify([sessionStorage, localStorage]);
  expect(await page.evaluate(stored)).not.toContain('hunter2');

  await page.reload();
  await input(page, 'Name').fill('redrafted-db');
  await page.goBack();
  await page.goForward();
  await expect(input(page, 'Name')).toHaveValue('redrafted-db');
  await inspect(page, 'draft-restored');
  await press(page, 'Next');
  await expect(input(page, 'Storage size')).toHaveValue('42Gi');
  await expect(secretKey(page)).toHaveValue('');

  await press(page, 'Back');
  await press(page, 'Start afresh');
  await expect(input(page, 'Name')).toHaveValue('draft-db');
});

test('a cluster overrides one field of a pool, and follows the rest', async ({
  page,
  demo,
}) => {
  await openTemplate(page, 'kafka-cluster', {
    clusters: ['dev', 'prod'],
    name: 'wide',
    namespace: 'kept',
  });
  await press(page, 'Next');
  await press(page, 'Different on prod');
  const prod = page.getByRole('group', { name: 'Different on prod' });
  const shared = page.getByRole('group', { name: 'Node pools main' });
  await input(prod, 'Storage size').fill('50Gi');
  await input(prod, 'Nodes').fill('7');
  await input(shared, 'Nodes').fill('5');
  await press(prod, 'Reset Nodes on prod');
  await expect(prod.getByText('Only on prod')).toHaveCount(1);
  await inspect(page, 'kafka-override');
  await press(page, 'Next');

  const { files } = await pullRequestOf(demo, await publish(page));
  const pool = fileOf(files, /prod\/.*kafkanodepool-wide/);
  expect(pool).toContain('replicas: 5');
  expect(pool).toContain('size: 50Gi');
});

test('broken YAML cannot be left behind', async ({ page }) => {
  await toSettings(page, 'broken-db');
  await page.getByRole('tab', { name: 'YAML' }).click();
  const editor = input(page, 'Values as YAML');
  await paste(editor, 'instances: 4\n');
  await paste(editor, 'instances: [5\n');

  await page.getByRole('tab', { name: 'Form' }).click();
  await expect(editor).toBeFocused();
  await press(page, 'Back');
  await press(page, 'Next');
  await expect(editor).toContainText('[5');
  await press(page, 'Next');
  await expect(editor).toBeFocused();
  await inspect(page, 'yaml-broken');

  await press(page, 'Go back to the last valid YAML');
  await page.getByRole('tab', { name: 'Form' }).click();
  await expect(input(page, 'Instances')).toHaveValue('4');
});

test('typed keys come back with their backup', async ({ page }) => {
  await toSettings(page, 'toggled-db', BACKUP);
  const backup = page.getByRole('checkbox', { name: 'Back up to S3' });
  await typeKeys(page, 'hunter2');

  await backup.uncheck();
  await press(page, 'Back');
  await press(page, 'Next');
  await backup.check();

  await expect(secretKey(page)).toHaveValue('hunter2');
  await expect(input(page, 'Backup destination')).toHaveValue(
    BACKUP.backupDestination,
  );
});

test('Review waits for the preview, and so has its warnings', async ({
  page,
}) => {
  const { promise: pressed, resolve } = Promise.withResolvers<void>();
  await page.route('**/api/operators/preview', async route => {
    await pressed;
    await route.continue();
  });
  await openTemplate(page, 'postgresql-database', {
    clusters: ['dev'],
    name: 'hasty-db',
    namespace: 'kept',
    owner: 'group:default/nobody',
  });
  await press(page, 'Next');
  await input(page, 'Instances').waitFor();
  await press(page, 'Next');

  await press(page, 'Review');
  const open = page.getByRole('button', { name: 'Open pull request' });
  await expect(open).toBeHidden();
  resolve();

  await expect(open).toBeVisible();
  await expect(page.getByText(/nobody, which is not in the/)).toBeVisible();
});

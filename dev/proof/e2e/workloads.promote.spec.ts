import {
  apply,
  fileOf,
  pullRequestOf,
  requestChange,
  waitForEntity,
} from './demo';
import { expect, test } from './fixtures';
import { choose, input, inspect, press, publish } from './forms';
import { headline } from './health';
import { visit } from './page';

const ENTITY = 'ledger-db_books_cluster.postgresql.cnpg.io';
const ON_PROD = /overlays\/prod\/.*\/cluster-ledger-db\.yaml$/;

test('a database is promoted from its page, and then a change to it', async ({
  page,
  demo,
}) => {
  async function openPromotion() {
    await visit(page, `/catalog/default/resource/${ENTITY}`);
    await headline(page).waitFor();
    await page.getByRole('link', { name: 'Promote' }).click();
  }
  await apply(
    demo,
    await requestChange(demo, 'cloudnative-pg-database', {
      clusters: ['dev'],
      name: 'ledger-db',
      namespace: 'books',
      values: { backupDestination: 's3://acme-backups/dev' },
      secrets: { backup: { source: 'existing', name: 'dev-keys' } },
    }),
  );
  await waitForEntity(demo, ENTITY);

  await test.step('to a cluster that lacks it', async () => {
    await openPromotion();
    await expect(input(page, 'From')).toHaveValue('dev');
    await choose(page, 'To', 'prod');
    await inspect(page, 'promote-target');
    await press(page, 'Next');
    await input(page, 'Backup destination').fill('s3://acme-backups/prod');
    await page.getByLabel('Access key id').fill('the-key-id');
    await page.getByLabel('Secret access key').fill('the-key-of-prod');
    await press(page, 'Other values, which start as on dev');
    await input(page, 'Storage size').fill('50Gi');
    await page.getByRole('cell', { name: '50Gi' }).waitFor();
    await inspect(page, 'promote-new');
    await press(page, 'Next');
    await page.getByRole('heading', { name: /^Promote .* to prod$/ }).waitFor();
    await inspect(page, 'promote-preview');
    const { number, files } = await pullRequestOf(demo, await publish(page));
    const manifest = fileOf(files, ON_PROD);
    expect(manifest).toContain('destinationPath: s3://acme-backups/prod');
    expect(manifest).not.toContain('dev');
    expect(fileOf(files, /ledger-db-backup\.sops/)).toContain('ENC[');
    await apply(demo, number);
  });

  await test.step('a change, without one of its fields', async () => {
    await apply(
      demo,
      await requestChange(demo, 'change-workload', {
        workload: 'Cluster.postgresql.cnpg.io/books/ledger-db',
        clusters: ['dev'],
        values: { instances: 3, memory: '2Gi' },
      }),
    );
    await openPromotion();
    await input(page, 'From').fill('dev');
    await choose(page, 'To', 'prod');
    await press(page, 'Next');
    await page.getByLabel('Promote Memory').uncheck();
    await expect(page.getByLabel('Promote Storage size')).toBeDisabled();
    await inspect(page, 'promote-change');
    await press(page, 'Next');
    await page.getByRole('heading', { name: /^Promote .* to prod$/ }).waitFor();
    const { files } = await pullRequestOf(demo, await publish(page));
    expect(fileOf(files, ON_PROD)).toMatch(
      /instances: 3[^]*size: 50Gi[^]*memory: 1Gi/,
    );
  });
});

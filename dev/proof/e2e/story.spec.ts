import { pullRequestOf, waitForEntity } from './demo';
import { expect, test } from './fixtures';
import { choose, input, press, publish } from './forms';
import { chainLinks, headline, inspectView, VIEW } from './health';
import { screenshot, visit } from './page';

const LINKS = [
  'Source',
  'Install',
  'Operator',
  'CRDs',
  'Delivery',
  'Resources',
  'Pods',
  'Volumes',
];

test('from a form to a pull request to a health card', async ({
  page,
  demo,
}) => {
  test.slow();
  const links = chainLinks(page, 'orders-db', 'dev');

  const number = await test.step('ask for a database', async () => {
    await page.goto('/');
    await page.getByRole('link', { name: 'Create' }).first().click();
    await page
      .locator('[class*=MuiCard-root], .bui-Card')
      .filter({ has: page.getByText('PostgreSQL database', { exact: true }) })
      .getByRole('button', { name: 'Choose' })
      .click();
    await choose(page, 'Clusters', 'dev');
    await page.keyboard.press('Escape');
    await input(page, 'Name').fill('orders-db');
    await input(page, 'Namespace').fill('orders');
    await page.keyboard.press('Tab');
    await press(page, 'Next');
    await expect(input(page, 'Storage size')).toHaveValue('10Gi');
    await press(page, 'Next');
    return publish(page);
  });

  const release = demo.hold();
  try {
    await test.step('merge its pull request', async () => {
      const { title, files } = await pullRequestOf(demo, number);
      expect(title).toContain('orders-db');
      expect(Object.keys(files).join()).toContain('postgresql-orders-db.yaml');
      await expect(headline(page)).toContainText('Waiting for a merge');
      await demo.repository.merge(number);
      await expect(headline(page)).toContainText('is being applied');
    });

    await test.step('find it in the catalog', async () => {
      await waitForEntity(demo, 'orders-db_orders_postgresql.acid.zalan.do');
      await visit(page, '/catalog?filters[kind]=resource&filters[user]=all');
      await page.getByRole('link', { name: 'orders-db', exact: true }).click();
      await expect(headline(page)).toContainText('orders-db is progressing');
      await screenshot(page, 'card-progressing');
    });
  } finally {
    release();
  }

  await test.step('watch it turn healthy', async () => {
    await demo.settled();
    await expect(headline(page)).toHaveText('orders-db is healthy.');
    await expect(links).toHaveText(LINKS.map(link => `${link} Healthy`));
  });

  await test.step('break it', async () => {
    await demo.break('orders-db', 'out-of-memory');
    await demo.settled();
    await expect(headline(page)).toHaveText(
      'orders-db is degraded: its pod orders-db-0 ran out of memory.',
    );
    await expect(page.locator(VIEW)).toContainText('OOMKilled');
    await expect(links.filter({ hasText: 'Pods' })).toHaveText('Pods Degraded');
    await inspectView(page, 'card-degraded');
  });

  await test.step('copy the command, by keyboard', async () => {
    await page.getByRole('link', { name: 'Restore' }).focus();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      'kubectl describe pod orders-db-0 -n orders --context dev',
    );
  });

  await test.step('mend it', async () => {
    await demo.mend('orders-db');
    await demo.settled();
    await expect(headline(page)).toHaveText('orders-db is healthy.');
  });
});

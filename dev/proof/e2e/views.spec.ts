import { projectPath } from '@internal/sandbox';
import { Locator } from '@playwright/test';
import { call, pullRequestOf, requestChange, waitForEntity } from './demo';
import { expect, test } from './fixtures';
import { input, press } from './forms';
import { chainLinks, headline, inspectView, VIEW } from './health';
import { runAxe, screenshot, TAKES_SCREENSHOTS, visit } from './page';

const ENTITY = 'cart-db_carts_postgresql.acid.zalan.do';
const DATABASE = `/catalog/default/resource/${ENTITY}`;
const WORKLOAD = 'postgresql.acid.zalan.do/carts/cart-db';
const DIAGNOSIS = 'cart-db is degraded: its pod cart-db-0 ran out of memory.';

/** Saves a picture that can replace its namesake in docs/images. */
async function picture(part: Locator, name: string) {
  if (!TAKES_SCREENSHOTS) return;
  await part.screenshot({
    path: projectPath('dev/proof/test-results/images', `${name}.png`),
  });
}

// cart-db is healthy on prod and broken on dev. The storefront depends on session-db.
test.beforeAll(async ({ demo }) => {
  test.setTimeout(300_000);
  for (const request of [
    { name: 'cart-db', namespace: 'carts', clusters: ['dev', 'prod'] },
    {
      name: 'session-db',
      namespace: 'storefront',
      clusters: ['dev'],
      component: 'component:default/storefront',
    },
  ]) {
    await demo.repository.merge(
      await requestChange(demo, 'postgresql-database', request),
    );
  }
  await demo.settled();
  await demo.break('cart-db', 'out-of-memory', 'dev');
  await demo.settled();
  await waitForEntity(demo, ENTITY);
});

test('the card leads with the worst cluster, and starts a change', async ({
  page,
}) => {
  await visit(page, DATABASE);
  await expect(headline(page)).toHaveText(`On dev, ${DIAGNOSIS}`);
  await expect(chainLinks(page, 'cart-db', 'prod')).toHaveText(
    Array(8).fill(/Healthy$/),
  );
  const change = page.getByRole('link', { name: 'Change' });
  await picture(page.locator('.bui-Card').filter({ has: change }), 'card');

  await change.press('Enter');
  await expect(input(page, 'Workload')).toHaveValue(/cart-db/);
});

test('a Component shows its database, and no green once Backstage is gone', async ({
  page,
}) => {
  await visit(page, '/catalog/default/component/storefront');
  const links = chainLinks(page, 'session-db', 'dev');
  await expect(links.first()).toHaveText('Source Healthy');
  await expect(
    page.getByRole('link', { name: 'Add a database' }),
  ).toBeVisible();

  await page.context().setOffline(true);
  await expect(links).toHaveText(Array(8).fill(/Unknown$/));
  await expect(page.getByText(/^Old data, read/).first()).toBeVisible();
  await runAxe(page, VIEW);
  await screenshot(page, 'card-old');

  await page.context().setOffline(false);
  await expect(links.first()).toHaveText('Source Healthy');
});

test('an operator shows its workloads', async ({ page }) => {
  await visit(page, '/catalog/default/resource/zalando-postgres_operator');
  await expect(
    page.getByRole('table', { name: 'Workloads' }).getByRole('row').nth(1),
  ).toContainText(DIAGNOSIS);
  await expect(page.getByRole('link', { name: 'Upgrade' })).toBeVisible();
  await inspectView(page, 'card-operator');
});

test('the tab has the evidence', async ({ page, demo }) => {
  const number = await requestChange(demo, 'change-workload', {
    workload: WORKLOAD,
    clusters: ['dev'],
    values: { instances: 3 },
  });
  await visit(page, `${DATABASE}/health`);
  const region = (name: string) => page.getByRole('region', { name });
  await expect(headline(page)).toHaveText(DIAGNOSIS);
  const drawing = page.getByRole('img', { name: /Pods Degraded/ });
  await expect(
    page.getByRole('table', { name: 'Recent warnings' }),
  ).toContainText('BackOff');
  await expect(region('How to connect')).toContainText(
    'cart-db.carts.svc:5432',
  );
  await expect(region('Open pull requests')).toContainText(`#${number} `);
  const file = region('Files in Git').getByRole('link').first();
  const response = await page.request.get((await file.getAttribute('href'))!);
  expect(await response.text()).toContain('numberOfInstances');
  await page.setViewportSize({ width: 1360, height: 1200 });
  await inspectView(page, 'tab', drawing);
  await picture(page.locator(VIEW), 'tab');

  const unit = page.getByRole('button', { name: /^Deployment / });
  await unit.press('Enter');
  await expect(unit).toHaveAttribute('aria-expanded', 'true');

  // The sandbox has no kubelet, so the viewer's request is all there is to see.
  const log = page.waitForRequest(/\/proxy\/.*postgres-operator.*\/log/);
  await press(region('Operator log'), 'get logs');
  expect((await log).headers()['backstage-kubernetes-cluster']).toBe('dev');
  await page.keyboard.press('Escape');

  await page
    .getByRole('button', { name: /Workload and cluster/ })
    .press('Enter');
  await page.getByRole('option', { name: /on prod/ }).press('Enter');
  await expect(headline(page)).toHaveText('cart-db is healthy.');
});

test('the fleet page puts the broken workload first', async ({ page }) => {
  await visit(page, '/operators');
  const broken = page.getByText('1 workload is broken.', {
    exact: true,
  });
  await expect(broken).toBeVisible();
  const first = page
    .getByRole('table', { name: 'Workloads' })
    .getByRole('row')
    .nth(1);
  await expect(first).toContainText(DIAGNOSIS);
  await expect(page.getByRole('row', { name: /^prod/ })).toContainText(
    /1\.14\.0.*Healthy/,
  );
  await inspectView(page, 'fleet', broken);
  await picture(page.locator(VIEW), 'fleet');

  await first.getByRole('link').press('Enter');
  await expect(page).toHaveURL(DATABASE);
});

test("the fleet's audit opens the pull request that mends a finding", async ({
  page,
  demo,
}) => {
  const [path, text] = Object.entries(await demo.repository.files()).find(
    ([name]) => /prod\/.*postgresql-cart-db\.yaml/.test(name),
  )!;
  const protection = /^ *kustomize.toolkit.fluxcd.io\/prune: disabled\n/m;
  await demo.repository.commit({ [path]: text.replace(protection, '') });
  await expect
    .poll(async () => JSON.stringify(await call(demo, 'operators/audit')))
    .toContain(path);

  await visit(page, '/operators');
  const row = page.getByRole('row', { name: /Nothing protects .*cart-db/ });
  await press(row, 'Open pull request');
  const link = await row.getByRole('link').innerText();
  await runAxe(page, VIEW);

  const { files } = await pullRequestOf(demo, Number(link.split('#')[1]));
  expect(files[path]).toMatch(protection);
  expect(files[path].replace(protection, '')).toBe(
    text.replace(protection, ''),
  );
});

test('the status view says what was detected', async ({ page, demo }) => {
  await visit(page, '/operators/status');
  const repository = page.getByRole('region', { name: demo.repository.url });
  await expect(repository.getByRole('heading', { level: 3 })).toHaveText([
    'Cluster dev',
    'Cluster edge',
    'Cluster prod',
  ]);
  await expect(repository).toContainText('Argo CD');
  await expect(repository.getByText(/^RBAC In place/)).toHaveCount(3);
  await expect(repository).toContainText('Write access In place');
  await inspectView(page, 'status');
});

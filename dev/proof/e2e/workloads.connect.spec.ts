import { pullRequestOf, waitForEntity } from './demo';
import { expect, test } from './fixtures';
import { choose, input, inspect, openTemplate, press, publish } from './forms';
import { visit } from './page';

const DEPLOYMENT =
  'applications/overlays/dev/services/storefront/deployment.yaml';
const ENTITY = 'wish-db_wishes_postgresql.acid.zalan.do';

test('an app gets its variables with a database, and its credentials later', async ({
  page,
  demo,
}) => {
  await openTemplate(page, 'postgresql-database', {
    clusters: ['dev'],
    name: 'wish-db',
    namespace: 'wishes',
    component: 'component:default/storefront',
  });
  await press(page, 'Next');
  await input(page, 'Host').fill('WISH HOST');
  await input(page, 'Host').blur();
  await expect(page.getByText('do not start with a digit')).toBeVisible();
  await input(page, 'Host').fill('WISH_HOST');
  await page.getByLabel('Include Connection URL').uncheck();
  await expect(page.getByText('do not start with a digit')).toBeHidden();
  await inspect(page, 'connect-new');
  await press(page, 'Next');
  await expect(page.getByText('a pod cannot read a Secret')).toBeVisible();
  await inspect(page, 'connect-elsewhere');
  const created = await publish(page);
  const first = (await pullRequestOf(demo, created)).files[DEPLOYMENT];
  expect(first).toContain('name: WISH_HOST');
  expect(first).not.toContain('app.wish-db.credentials');
  await demo.repository.merge(created);
  await waitForEntity(demo, ENTITY);

  await visit(page, `/catalog/default/resource/${ENTITY}`);
  await page.getByRole('link', { name: 'Connect an app' }).click();
  await choose(page, 'Component', 'storefront');
  await inspect(page, 'connect-target');
  await press(page, 'Next');
  await expect(input(page, 'Host')).toHaveValue('WISH_HOST');
  await page.getByLabel('The Secrets are copied').check();
  await inspect(page, 'connect-variables');
  await press(page, 'Next');
  await expect(page.getByText(/^Connect storefront to/).first()).toBeVisible();
  const { files } = await pullRequestOf(demo, await publish(page));
  expect(files[DEPLOYMENT]).toContain('app.wish-db.credentials');
  expect(files[DEPLOYMENT]).not.toContain('@wish-db.wishes.svc');
});

import { decrypt, fileOf, pullRequestOf } from './demo';
import { expect, test } from './fixtures';
import {
  choose,
  input,
  inspect,
  openTemplate,
  paste,
  press,
  publish,
  submit,
} from './forms';
import { screenshot } from './page';

test('a database takes a cluster, a name and a namespace, by keyboard', async ({
  page,
  demo,
}) => {
  await openTemplate(page, 'postgresql-database');
  await input(page, 'Clusters').pressSequentially('dev');
  await page.getByRole('option', { name: /^dev/ }).waitFor();
  for (const [key, text] of [
    ['Enter', ''],
    ['Tab', 'ledger'],
    ['Tab', 'books'],
  ]) {
    await page.keyboard.press(key);
    await page.keyboard.type(text);
  }
  await page.getByRole('button', { name: 'Next' }).press('Enter');
  await expect(input(page, 'Storage size')).toHaveValue('10Gi');
  // The base repository's operator is older than the recipe's newest, which runs 18.
  await expect(
    page.getByRole('combobox', { name: 'PostgreSQL version' }),
  ).toHaveValue('"17"');
  await inspect(page, 'database-settings');
  await input(page, 'Storage size').press('Enter');

  const { files } = await pullRequestOf(demo, await publish(page));
  expect(fileOf(files, /postgresql-ledger\.yaml/)).toContain(
    'namespace: books',
  );
});

test('a secret appears nowhere in clear', async ({ page, demo }) => {
  const SECRET = 'hunter2-${{ secrets.x }}-pw';
  const previews: string[] = [];
  await page.route('**/api/operators/preview', route => {
    previews.push(route.request().postData()!);
    return route.continue();
  });
  await openTemplate(page, 'postgresql-database', {
    clusters: ['dev', 'prod'],
    name: 'vault',
    namespace: 'safes',
  });
  await press(page, 'Next');
  await page.getByRole('checkbox', { name: 'Back up to S3' }).check();
  await input(page, 'Backup destination').fill('s3://acme-backups/postgres');
  await page.getByLabel('Access key id').fill('the-key-id');
  await page.getByLabel('Secret access key').fill(SECRET);
  await press(page, 'Different on prod');
  await input(
    page.getByRole('group', { name: 'Different on prod' }),
    'Instances',
  ).fill('5');
  await inspect(page, 'database-secret');
  await press(page, 'Next');
  await press(page, /^Files/);
  await expect(page.getByRole('button', { name: /\.sops\.yaml/ })).toHaveCount(
    2,
  );
  await press(page, 'Review');
  await screenshot(page, 'database-review');
  const review = await page.content();

  const pull = await pullRequestOf(demo, await submit(page));
  const task = `/api/scaffolder/v2/tasks/${page.url().split('/').at(-1)}`;
  const token = await demo.portal.guestToken();
  const records = await Promise.all(
    [task, `${task}/events`].map(async route =>
      (await demo.portal.fetch(route, { token })).text(),
    ),
  );
  expect(records[0]).toContain('s3://acme-backups/postgres');
  for (const text of [
    ...previews,
    review,
    JSON.stringify(pull),
    demo.portal.output(),
    ...records,
  ]) {
    expect(text).not.toContain('hunter2');
  }
  expect(
    await decrypt(demo, fileOf(pull.files, /dev\/.*vault.*\.sops\.yaml/)),
  ).toContain(SECRET);
  expect(fileOf(pull.files, /prod\/.*postgresql-vault\.yaml/)).toContain(
    'numberOfInstances: 5',
  );
  expect(fileOf(pull.files, /dev\/.*postgresql-vault\.yaml/)).toContain(
    'numberOfInstances: 2',
  );
});

test('any chart is installed, and its values stay text', async ({
  page,
  demo,
}) => {
  await openTemplate(page, 'install-operator');
  await choose(page, 'Operator', 'Another operator');
  await input(page, 'Name of the operator').fill('widgets');
  await choose(page, 'Clusters', 'dev');
  await inspect(page, 'install-operator');
  await press(page, 'Next');
  await page
    .getByRole('combobox', { name: 'Method' })
    .selectOption('Helm chart');
  await input(page, 'Repository').fill('https://charts.example.com');
  await input(page, 'Chart').fill('widgets');
  await input(page, 'Version').fill('1.2.3');
  await page.keyboard.press('Tab');
  await press(page, 'Values');
  await paste(
    input(page, 'Values as YAML'),
    'greeting: hello ${{ parameters.request.operator }}\n',
  );
  await inspect(page, 'install-settings');
  await press(page, 'Next');
  await press(page, 'Reviewers, labels and draft');
  await page.getByRole('checkbox', { name: 'Open as a draft' }).check();

  const { files, title } = await pullRequestOf(demo, await publish(page));
  expect(Object.values(files).join()).toContain(
    'hello ${{ parameters.request.operator }}',
  );
  expect(title).toMatch(/^WIP/);
});

test('the generic template lists every preset', async ({ page }) => {
  await openTemplate(page, 'workload', {
    clusters: ['prod'],
    name: 'shop-tls',
    namespace: 'shop',
  });
  await choose(page, 'Kind of workload', 'Certificate issuer');
  await inspect(page, 'workload');
  await press(page, 'Next');
  await page.getByRole('tab', { name: 'Form' }).waitFor();
  await press(page, 'Next');
  await expect(
    page.getByRole('heading', { name: /issuer shop-tls on prod/ }),
  ).toBeVisible();
});

test("an app's database starts on the app's own place, and shows each mistake", async ({
  page,
}) => {
  await openTemplate(page, 'postgresql-database', {
    component: 'component:default/storefront',
  });
  await expect(input(page, 'Owner')).toHaveValue('Shop');
  await expect(input(page, 'System')).toHaveValue('commerce');
  await expect(input(page, 'Namespace')).toHaveValue('storefront');
  await expect(page.getByRole('button', { name: 'dev' })).toBeVisible();
  await input(page, 'Name').fill('Carts');
  await expect(input(page, 'Name')).toHaveAccessibleDescription(
    /^Name is not valid/,
  );
  await inspect(page, 'component-basics');
  await press(page, 'Next');

  await input(page, 'Owner').fill('till');
  await expect(page.getByRole('group', { name: /^Users / })).toHaveAttribute(
    'aria-label',
    'Users till',
  );
  await input(page, 'Storage size').fill('lots');
  await expect(input(page, 'Storage size')).toHaveAccessibleDescription(
    /such as 10Gi/,
  );
  await expect(page.getByRole('button', { name: 'Edit Name' })).toBeVisible();
  await inspect(page, 'component-mistakes');

  await press(page, 'Edit Name');
  await input(page, 'Name').fill('carts');
  await press(page, 'Done');
  // The backup's destination and keys are required, and stay empty.
  await page.getByRole('checkbox', { name: 'Back up to S3' }).check();
  await page
    .getByRole('button', { name: /^More fields/ })
    .last()
    .click();
  await input(page, 'CPU limit').fill('1');
  await input(page, 'CPU request').fill('4');
  await expect(input(page, 'CPU request')).toHaveAccessibleDescription(
    /above its limit/,
  );
});

import { apply, fileOf, pullRequestOf } from './demo';
import { expect, test } from './fixtures';
import {
  choose,
  input,
  inspect,
  openTemplate,
  press,
  publish,
  submit,
} from './forms';
import { screenshot } from './page';

const KAFKA = 'Kafka.kafka.strimzi.io/streams/clicks';

// The other forms' specs run in the light theme.
test.use({ colorScheme: 'dark' });

test.describe.serial('the life of a Kafka', () => {
  test('is created through the form, once its error is fixed', async ({
    page,
    demo,
  }) => {
    await openTemplate(page, 'kafka-cluster');
    await choose(page, 'Clusters', 'dev');
    await input(page, 'Name').fill('clicks');
    await input(page, 'Namespace').fill('streams');
    await page.keyboard.press('Tab');
    await expect(input(page, 'Owner')).toHaveValue('Platform');
    await inspect(page, 'kafka-basics');
    await press(page, 'Next');

    await press(page, 'Topics');
    await press(page, 'Add to Topics');
    await input(page.getByRole('group', { name: 'Topics 1' }), 'Name').fill(
      'views',
    );
    await input(page, 'Storage size').fill('lots');
    await expect(input(page, 'Storage size')).toHaveAttribute(
      'aria-invalid',
      'true',
    );
    await inspect(page, 'kafka-settings');
    await press(page, 'Next');

    const blocked = page
      .getByRole('status')
      .filter({ hasText: 'One error stops this pull request' });
    await expect(blocked).toBeVisible();
    await press(page, 'Review');
    await expect(blocked).toBeFocused();
    await inspect(page, 'kafka-blocked');
    await press(page, /^Edit .*Storage size/);
    await expect(input(page, 'Storage size')).toBeFocused();
    await inspect(page, 'kafka-fix', '[role=dialog]');
    await input(page, 'Storage size').fill('20Gi');
    await press(page, 'Done');

    await expect(
      page.getByRole('heading', { name: /Kafka cluster clicks on dev/ }),
    ).toBeVisible();
    await press(page, /^Files/);
    await press(page, /^Added .*kafka-clicks\.yaml/);
    await press(page, 'Reviewers, labels and draft');
    await inspect(page, 'kafka-preview');
    await press(page, 'Review');
    await expect(page.getByText('Name: clicks')).toBeVisible();
    await screenshot(page, 'kafka-review');

    const number = await submit(page);
    await screenshot(page, 'kafka-done');
    const { files } = await pullRequestOf(demo, number);
    expect(fileOf(files, /kafka-clicks\.yaml/)).toContain(
      'operator-onboarding.io/owner: group:default/platform',
    );
    expect(fileOf(files, /kafkanodepool-clicks/)).toContain('size: 20Gi');
    await apply(demo, number);
  });

  test('gains a topic', async ({ page, demo }) => {
    await expect(async () => {
      await openTemplate(page, 'kafka-topic', { parent: KAFKA });
      await expect(page.getByRole('button', { name: 'dev' })).toBeVisible({
        timeout: 5000,
      });
    }).toPass({ timeout: 60_000 });
    await input(page, 'Name').fill('purchases');
    await press(page, 'Next');
    await input(page, 'Partitions').fill('6');
    await press(page, 'Next');

    const { files } = await pullRequestOf(demo, await publish(page));
    expect(fileOf(files, /clicks\/.*purchases/)).toContain('partitions: 6');
  });

  test('is changed from its values in Git', async ({ page, demo }) => {
    await openTemplate(page, 'change-workload', {
      workload: KAFKA,
      clusters: ['dev'],
    });
    await press(page, 'Next');
    await expect(input(page, 'Storage size')).toHaveValue('20Gi');
    await input(page, 'Storage size').fill('5Gi');
    await expect(page.getByText(/cannot shrink/)).toBeVisible();
    await input(page, 'Storage size').fill('30Gi');
    await press(page, 'Remove Topics views');
    await expect(
      page.getByRole('radio', { name: /^Keep the data/ }),
    ).toBeChecked();
    await inspect(page, 'change-settings');
    await press(page, 'Next');
    await expect(page.getByText('size: 30Gi')).toBeVisible();
    await inspect(page, 'change-preview');
    await press(page, 'Review');
    await screenshot(page, 'change-review');

    const before = await demo.repository.files();
    const { files } = await pullRequestOf(demo, await submit(page));
    expect(fileOf(files, /kafkanodepool-clicks/)).toBe(
      fileOf(before, /kafkanodepool-clicks/).replace('20Gi', '30Gi'),
    );
    expect(
      Object.keys(files).filter(path => /clicks\/.*views/.test(path)),
    ).toEqual([]);
  });

  test('keeps its operator from being uninstalled, and offers an upgrade', async ({
    page,
  }) => {
    await openTemplate(page, 'uninstall-operator', {
      operator: 'strimzi',
      clusters: ['dev'],
    });
    await inspect(page, 'uninstall');
    await press(page, 'Next');
    await expect(page.getByRole('list', { name: 'Findings' })).toContainText(
      'clicks',
    );

    await openTemplate(page, 'upgrade-operator', {
      operator: 'strimzi',
      clusters: ['dev'],
    });
    await press(page, 'Next');
    await expect(input(page, 'Version')).toHaveValue(/^\d+\.\d+\.\d+$/);
    await inspect(page, 'upgrade-settings');
    await press(page, 'Next');
    await expect(
      page.getByRole('heading', { name: /^Nothing to change/ }),
    ).toBeVisible();
    await press(page, 'Review');
    await press(page, 'Open pull request');
    await expect(page.getByText('so no pull request was opened')).toBeVisible();
  });

  test('is removed, and loses its data only for its typed name', async ({
    page,
    demo,
  }) => {
    await openTemplate(page, 'remove-workload');
    await choose(page, 'Workload', 'streams/clicks (Kafka)');
    await page.getByRole('radio', { name: /^Destroy the data/ }).check();
    await input(page, 'Type clicks to confirm').fill('click');
    await press(page, 'Next');
    await expect(input(page, 'Type clicks to confirm')).toBeFocused();
    await input(page, 'Type clicks to confirm').fill('clicks');
    await inspect(page, 'remove');
    await press(page, 'Next');
    await expect(page.getByText(/first of two pull requests/)).toBeVisible();

    await press(page, 'Back');
    await page.getByRole('radio', { name: /^Keep the data/ }).check();
    await press(page, 'Next');
    await expect(page.getByText(/The cluster keeps/)).toBeVisible();
    await inspect(page, 'remove-preview');
    const { files } = await pullRequestOf(demo, await publish(page));
    expect(Object.keys(files).filter(path => path.includes('clicks'))).toEqual(
      [],
    );
  });
});

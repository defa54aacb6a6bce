import { apply, pullRequestOf, requestChange } from './demo';
import { expect, test } from './fixtures';
import { openTemplate, press, publish } from './forms';
import { headline, inspectView, VIEW } from './health';

const LEDGER = 'postgresql.acid.zalan.do/ledger/ledger-db';

test('the result page follows Destroy through both of its pull requests', async ({
  page,
  demo,
}) => {
  const clusters = ['dev'];
  await apply(
    demo,
    await requestChange(demo, 'postgresql-database', {
      clusters,
      name: 'ledger-db',
      namespace: 'ledger',
    }),
  );

  await openTemplate(page, 'remove-workload', { workload: LEDGER, clusters });
  await page.getByRole('radio', { name: /^Destroy the data/ }).check();
  await page.getByRole('textbox', { name: /to confirm/ }).fill('ledger-db');
  await press(page, 'Next');
  const first = await publish(page);
  await expect(headline(page)).toContainText('Waiting for a merge');

  await apply(demo, first);
  await expect(headline(page)).toHaveText('The second pull request is due.');
  await inspectView(page, 'result-second');
  await press(page, 'Open the second pull request');
  await page
    .getByRole('link', { name: `Pull request #${first + 1}` })
    .waitFor();
  expect((await pullRequestOf(demo, first + 1)).title).toMatch(
    /^(Destroy|Remove)/,
  );

  await apply(demo, first + 1);
  await expect(headline(page)).toHaveText('Merged and applied.');
  await expect(page.locator(VIEW)).toContainText('gone from the cluster');
});

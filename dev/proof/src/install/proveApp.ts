import { Fleet, projectPath, startFleet, startPortal } from '@internal/sandbox';
import { workloadEntityName } from '@operator-onboarding/backstage-plugin-operators-common';
import { chromium, expect as baseExpect, Page } from '@playwright/test';
import { pick } from 'lodash';
import { createWriteStream, readdirSync } from 'node:fs';
import path from 'node:path';
import { openTemplate, press, publish } from '../../e2e/forms';
import { VIEWPORT } from '../../e2e/page';
import playwrightConfig from '../../playwright.config';

const TIMEOUT = 120_000;
const expect = baseExpect.configure({ timeout: TIMEOUT });
const DATABASE = { name: 'ledger', namespace: 'books' };

/** Starts a built app on the sandbox, and takes a database from its form to a healthy card. */
export async function proveApp(dir: string): Promise<void> {
  const fleet = await startFleet({ clusters: ['dev'], delay: 500 });
  try {
    await withPortal(dir, fleet, async page => {
      await seeTemplates(page);
      await openPullRequest(page, fleet);
      await seeHealth(page);
    });
  } finally {
    await fleet.stop();
  }
}

async function withPortal(
  dir: string,
  fleet: Fleet,
  story: (page: Page) => Promise<void>,
): Promise<void> {
  const log = createWriteStream(path.join(dir, 'backend.log'));
  const portal = await startPortal({
    onOutput: text => log.write(text),
    app: {
      config: path.join(dir, 'app-config.yaml'),
      backend: path.join(dir, 'packages/backend'),
    },
    env: { FLEET_URL: fleet.repository.url },
    config: [
      // What an app with a Git host and clusters has already.
      pick(fleet.config, 'integrations', 'kubernetes'),
      { kubernetes: { serviceLocatorMethod: { type: 'multiTenant' } } },
      // No outside call, and no minute's wait. The repository is the docs' own key.
      pick(fleet.config, 'operators.fetchSchemas', 'operators.catalog'),
    ],
  });
  const { launchOptions } = playwrightConfig.use!;
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({
    baseURL: portal.url,
    viewport: VIEWPORT,
  });
  page.setDefaultTimeout(TIMEOUT);
  page.on('pageerror', error => console.error(error));
  await page.route(
    url => url.origin !== portal.url,
    route => route.abort(),
  );
  try {
    await story(page);
  } finally {
    await page.screenshot({ path: path.join(dir, 'page.png') });
    await browser.close();
    await portal.stop();
  }
}

async function seeTemplates(page: Page): Promise<void> {
  const { length } = readdirSync(projectPath('templates'));
  await page.goto('/create');
  await press(page, 'Enter');
  // A reload before the sign-in has ended would bring its page back.
  await expect(page.getByRole('navigation').first()).toBeAttached();
  const cards = page.getByRole('button', { name: 'Choose' });
  await expect(async () => {
    await page.reload();
    // A stock app has one example of its own.
    await expect(cards).toHaveCount(length + 1, { timeout: 20_000 });
  }).toPass({ timeout: TIMEOUT });
  console.log(`The ${length} templates are there.`);
}

async function openPullRequest(page: Page, fleet: Fleet): Promise<void> {
  await openTemplate(page, 'postgresql-database', {
    clusters: ['dev'],
    ...DATABASE,
  });
  await press(page, 'Next');
  await page.getByRole('textbox', { name: 'Storage size' }).waitFor();
  await press(page, 'Next');
  const number = await publish(page);
  console.log(`The form opened pull request ${number}.`);
  await fleet.repository.merge(number);
  await fleet.settled();
}

async function seeHealth(page: Page): Promise<void> {
  await page.goto('/operators/fleet');
  await expect(page.getByText(DATABASE.name).first()).toBeVisible();

  const entity = workloadEntityName({
    group: 'acid.zalan.do',
    kind: 'postgresql',
    ...DATABASE,
  });
  for (const tab of ['/health', '']) {
    await page.goto(`/catalog/default/resource/${entity}${tab}`);
    await expect(page.getByText(/ledger is healthy/).first()).toBeVisible();
  }
  console.log('The fleet page lists it. The tab and the card say healthy.');
}

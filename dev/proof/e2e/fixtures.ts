import { Demo, startDemo } from '@internal/sandbox';
import { Page, test as base } from '@playwright/test';
import { leave, NOWHERE, TAKES_SCREENSHOTS, VIEWPORT } from './page';

export { expect } from '@playwright/test';

/** With no GPU a spinner keeps a core busy, and axe would misjudge a colour that is still fading. */
function stopAnimations() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    '*, ::before, ::after { animation-duration: 0s !important; transition: none !important }',
  );
  document.adoptedStyleSheets.push(sheet);
}

/**
 * Every spec runs against one demo, so each names its own workloads. They also
 * share one tab, since loading the app costs more than most tests do. After a
 * failure Playwright starts a new worker, and so a new demo and tab.
 */
export const test = base.extend<{}, { demo: Demo; tab: Page }>({
  demo: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
    async ({}, use) => {
      const demo = await startDemo({ delay: 1000, portal: { frontend: true } });
      await use(demo);
      await demo.stop();
    },
    { scope: 'worker', timeout: 900_000 },
  ],
  tab: [
    async ({ browser, demo }, use, { project }) => {
      const context = await browser.newContext({
        baseURL: demo.portal.url,
        deviceScaleFactor: TAKES_SCREENSHOTS ? 1.5 : 1,
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      context.setDefaultTimeout(project.use.actionTimeout!);
      await context.addInitScript(stopAnimations);
      const tab = await context.newPage();
      await tab.goto(NOWHERE);
      await tab.getByTestId('error').waitFor();
      await use(tab);
      await context.close();
    },
    { scope: 'worker' },
  ],
  async page({ tab, colorScheme }, use) {
    await tab.setViewportSize(VIEWPORT);
    await tab.emulateMedia({ colorScheme });
    await use(tab);
    await tab.unrouteAll({ behavior: 'ignoreErrors' });
    await leave(tab);
    await tab.evaluate(() => sessionStorage.clear());
  },
});

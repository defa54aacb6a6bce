import AxeBuilder from '@axe-core/playwright';
import { projectPath } from '@internal/sandbox';
import { expect, Page } from '@playwright/test';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];

export const VIEWPORT = { width: 1360, height: 900 };
/** The app shows its "not found" page here, which polls nothing. */
export const NOWHERE = '/nowhere';
/** No test compares screenshots, so they are taken only when asked for. */
export const TAKES_SCREENSHOTS = Boolean(process.env.SCREENSHOTS);

/** Changes the address without loading the app again. */
const navigate = (page: Page, to: string) =>
  page.evaluate(url => {
    history.pushState({ key: crypto.randomUUID() }, '', url);
    dispatchEvent(new PopStateEvent('popstate', { state: history.state }));
  }, to);

/** Unmounts the present view, so that none of its state reaches the next. */
export async function leave(page: Page) {
  await navigate(page, NOWHERE);
  await page.getByTestId('error').waitFor();
}

/** Opens a path as a link in the app would. `page.goto` loads the whole app. */
export async function visit(page: Page, path: string) {
  await leave(page);
  await navigate(page, path);
}

const themeOf = (page: Page) =>
  page.locator('body').getAttribute('data-theme-mode');

/** Runs axe in the present theme, on the part that `within` selects. */
export async function runAxe(page: Page, within: string) {
  const theme = await themeOf(page);
  // By default each run compiles axe twice, once in a tab of its own, and describes all that passes.
  const isLoaded = await page.evaluate(() => 'axe' in window);
  const { violations } = await new AxeBuilder({
    page,
    axeSource: isLoaded ? ';' : undefined,
  })
    .setLegacyMode()
    .options({ runOnly: WCAG, resultTypes: ['violations'] })
    .include(within)
    .analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(
      node => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ''}`,
    ),
  );
  expect.soft(found, `axe, in the ${theme} theme`).toEqual([]);
}

/** Saves the page in the present theme, to test-results/screenshots. */
export async function screenshot(page: Page, name: string) {
  if (!TAKES_SCREENSHOTS) return;
  const file = `${name}-${await themeOf(page)}.png`;
  await page.screenshot({
    path: projectPath('dev/proof/test-results/screenshots', file),
    fullPage: true,
  });
}

import AxeBuilder from '@axe-core/playwright';
import { projectPath } from '@internal/sandbox';
import { expect, Page } from '@playwright/test';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];

/** The theme, once no colour is still fading. A spinner never finishes. */
async function settledTheme(page: Page) {
  await page.waitForFunction(
    () => !document.getAnimations().some(each => each instanceof CSSTransition),
  );
  return page.locator('body').getAttribute('data-theme-mode');
}

/** Runs axe in the present theme, on the part that `within` selects. */
export async function runAxe(page: Page, within: string) {
  const theme = await settledTheme(page);
  const { violations } = await new AxeBuilder({ page })
    .include(within)
    .withTags(WCAG)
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
  const file = `${name}-${await settledTheme(page)}.png`;
  await page.screenshot({
    path: projectPath('dev/proof/test-results/screenshots', file),
    fullPage: true,
  });
}

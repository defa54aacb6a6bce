import { Locator, Page } from '@playwright/test';
import { runAxe, screenshot } from './page';

/** Selects what the plugin draws on a page, without the portal's own frame. */
export const VIEW = '[data-testid=operators-view]';

export const headline = (page: Page) => page.locator(VIEW).getByRole('status');

export const chainLinks = (page: Page, name: string, cluster: string) =>
  page
    .getByRole('list', { name: `Chain of ${name} on ${cluster}` })
    .getByRole('listitem');

/**
 * Checks a view with axe and saves it, in both themes. A change of theme loads
 * the view anew, so each time it waits for `loaded`.
 */
export async function inspectView(
  page: Page,
  name: string,
  loaded: Locator = headline(page),
) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`body[data-theme-mode=${colorScheme}]`).waitFor();
    await loaded.waitFor();
    await runAxe(page, VIEW);
    await screenshot(page, name);
  }
}

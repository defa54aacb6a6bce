import { expect, Locator, Page } from '@playwright/test';
import { runAxe, screenshot, visit } from './page';

export function formPath(name: string, request?: object): string {
  const query = request
    ? `?formData=${encodeURIComponent(JSON.stringify({ request }))}`
    : '';
  return `/create/templates/default/${name}${query}`;
}

export const formShown = (page: Page) =>
  page.locator('form').getByRole('textbox').first().waitFor();

export async function openTemplate(page: Page, name: string, request?: object) {
  await visit(page, formPath(name, request));
  await formShown(page);
}

export const input = (scope: Page | Locator, label: string) =>
  scope.getByRole('textbox', { name: label, exact: true });

export const press = (scope: Page | Locator, name: string | RegExp) =>
  scope.getByRole('button', { name, exact: true }).click();

/** Picks from a picker's list. */
export async function choose(page: Page, label: string, option: string) {
  await input(page, label).click();
  await page.getByRole('listbox').getByText(option, { exact: true }).click();
}

/** Pastes over an editor's text, or wherever the keys `at` put the cursor. */
export async function paste(
  editor: Locator,
  text: string,
  at = 'ControlOrMeta+a',
) {
  await editor.click();
  await editor.evaluate(
    (_, copied) => navigator.clipboard.writeText(copied),
    text,
  );
  await editor.press(at);
  await editor.press('ControlOrMeta+v');
}

/** Checks the form with axe, and saves how it looks. */
export async function inspect(page: Page, name: string, within = 'form') {
  await expect(page.locator(within).getByRole('progressbar')).toHaveCount(0);
  await screenshot(page, name);
  await runAxe(page, within);
}

/** From the Review page to the number of the pull request. */
export async function submit(page: Page): Promise<number> {
  await press(page, 'Open pull request');
  const link = page.getByRole('link', { name: /^Pull request #\d+/ });
  await link.waitFor({ timeout: 90_000 });
  return Number(/#(\d+)/.exec(await link.innerText())![1]);
}

/** From the preview to the number of the pull request. */
export async function publish(page: Page): Promise<number> {
  await press(page, 'Review');
  return submit(page);
}

import { defineConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import path from 'node:path';

const onPath = (process.env.PATH ?? '')
  .split(path.delimiter)
  .flatMap(folder =>
    ['chromium', 'chromium-browser', 'google-chrome'].map(name =>
      path.join(folder, name),
    ),
  )
  .find(existsSync);

export default defineConfig({
  testDir: 'e2e',
  // All specs share one demo, which a worker starts.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  // A shared runner can starve the browser. A test that needs its retry is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  use: {
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.CHROMIUM_PATH ?? onPath },
  },
});

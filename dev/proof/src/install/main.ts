import { makeTempDir, remove } from '@internal/sandbox';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createStockApp } from './createStockApp';
import { followSteps, shell } from './followSteps';
import { proveApp } from './proveApp';
import { Choice, FRONTENDS, SOURCES } from './readSteps';

const USAGE =
  'Usage: ./dev/run try-install [tarballs|git] [new|legacy] [--dir <folder>]';

// `yarn rebuild` would run every package's install script.
const BUILD = `
node -e "require('better-sqlite3')(':memory:')" 2>/dev/null ||
  npm rebuild better-sqlite3 --build-from-source
FLEET_URL=https://example.com/fleet yarn backstage-cli config:check --lax
yarn tsc
yarn workspace app build`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { dir: { type: 'string' } },
  });
  if (!positionals.every(word => word in SOURCES || word in FRONTENDS)) {
    throw new Error(USAGE);
  }
  const choice: Choice = {
    source: positionals.includes('git') ? 'git' : 'tarballs',
    frontend: positionals.includes('legacy') ? 'legacy' : 'new',
  };
  const dir = path.resolve(values.dir ?? (await makeTempDir('app')));
  console.log(`The app, and its backend.log and page.png, will be in ${dir}`);

  await createStockApp(dir, choice.frontend);
  followSteps(dir, choice);
  shell(dir, BUILD);
  await proveApp(dir);
  if (!values.dir) await remove(dir);
}

main().catch(error => {
  console.error(error.message);
  process.exit(1);
});

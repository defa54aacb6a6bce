import { dueSteps } from './dueSteps';

const HOUR = 3_600_000;
const recipe = {
  versions: ['1.21.1', '1.20.3', '1.19.6'].map(version => ({ version })),
  upgrades: { stops: [], skippedMinor: 'error' },
};

const at = (version, { method = 'helm', ...more }: any = {}) => ({
  operator: { version, recipe, method },
  charts: [],
  ...more,
});
const withoutRecipe = (version, more = {}) => ({
  ...at(version, more),
  operator: { version, method: 'helm' },
});
const proven = { healthyMs: HOUR };

it.each([
  ['starts on the first', [at('1.19.6'), at('1.19.6')], ['0 to 1.20.3']],
  [
    'waits for its health',
    [at('1.20.3', { healthyMs: HOUR - 1 }), at('1.19.6')],
    [],
  ],
  ['waits while it is not healthy', [at('1.20.3'), at('1.19.6')], []],
  [
    'brings the next along before the first goes on',
    [at('1.20.3', proven), at('1.19.6'), at('1.19.6')],
    ['1 to 1.20.3', '0 to 1.21.1'],
  ],
  [
    'lets no cluster pass the one before it',
    [at('1.20.3', proven), at('1.20.3'), at('1.19.6')],
    [],
  ],
  [
    'skips no minor version to catch up',
    [at('1.21.1', proven), at('1.19.6')],
    ['1 to 1.20.3'],
  ],
  ['waits for a merge to arrive', [at('1.20.3', { isMoving: true })], []],
  ['never rolls back', [at('1.21.1', proven), at('1.22.0')], []],
  ['passes on no prerelease', [at('1.22.0-rc.1', proven), at('1.21.1')], []],
  [
    'passes on a minor version with no recipe',
    [withoutRecipe('1.5.0', proven), withoutRecipe('1.4.0')],
    ['1 to 1.5.0'],
  ],
  [
    'passes on no major version with no recipe',
    [withoutRecipe('2.0.0', proven), withoutRecipe('1.4.0')],
    [],
  ],
  ['leaves a range alone', [at(undefined, proven), at('1.19.6')], []],
  ['leaves OLM to its channel', [at('1.19.6', { method: 'olm' })], []],
])('%s', (_, order: any[], expected) => {
  expect(
    dueSteps(order, HOUR).map(
      ({ target, release }) => `${order.indexOf(target)} to ${release.version}`,
    ),
  ).toEqual(expected);
});

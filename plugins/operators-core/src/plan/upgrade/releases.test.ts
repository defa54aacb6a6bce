import { newestVersion, nextRelease, readChartIndex } from './releases';

const charts = (...versions: string[]) =>
  versions.map(each => {
    const [version, appVersion] = each.split(' holds ');
    return { version, appVersion };
  });

const minorByMinor = {
  versions: ['1.21.1', '1.20.3', '1.19.6'].map(version => ({ version })),
  upgrades: { stops: [], skippedMinor: 'error' },
};
const numberedApart = {
  versions: [{ version: '1.27.0', chart: '0.26.0' }],
  upgrades: { stops: [] },
};
const operator = (version, recipe?, method = 'helm'): any => ({
  version,
  recipe,
  method,
});

it('reads the stable versions of an index, newest first', () => {
  const index = `\uFEFFapiVersion: v1\r
entries:\r
  db:\r
    - { version: 1.9.0, appVersion: v2.0.0 }\r
    - { version: 2.0.0-rc.1 }\r
    - { version: 1.11.0, deprecated: true }\r
    - { version: 1.10.0 }\r
    - { version: 3 }\r
    - nonsense\r
  empty:\r
`;
  expect(readChartIndex(index)).toEqual({
    db: [{ version: '1.10.0' }, { version: '1.9.0', appVersion: 'v2.0.0' }],
    empty: [],
  });
  expect(readChartIndex('<html>Sign in</html>')).toBeUndefined();
});

it.each([
  ['its recipe', minorByMinor, charts('v1.20.0'), '1.21.1'],
  ['the index', minorByMinor, charts('v1.22.0'), '1.22.0'],
  ['appVersion', numberedApart, charts('9.0.0 holds 1.28.1'), '1.28.1'],
  ['the chart', undefined, charts('v0.3.0 holds 7.0.0'), 'v0.3.0'],
  ['nowhere', undefined, [], undefined],
])('takes the newest version from %s', (_, recipe, index, newest) => {
  expect(newestVersion(operator('0.1.0', recipe), index)).toBe(newest);
});

it.each([
  ['1.19.2', undefined, '1.20.3'],
  ['1.19.2', '1.21.1', '1.20.3'],
  ['1.20.3', '1.21.2', '1.21.2'],
  ['1.21.1', undefined, '1.21.2'],
  ['1.21.2', undefined, undefined],
  ['1.20.3', '1.19.6', undefined],
  ['1.20.3', 'v1.20.3', undefined],
])('steps by the recipe from %s towards %s: %s', (from, goal, next) => {
  const index = charts('v1.22.0', 'v1.21.2', 'v1.21.1');
  expect(nextRelease(operator(from, minorByMinor), index, goal)?.version).toBe(
    next,
  );
});

it.each([
  ['1.1.0', '1.1.4'],
  ['1.1.4', '1.3.1'],
  ['1.4.0', undefined],
])('steps with no recipe from %s to %s', (from, next) => {
  const index = charts('2.0.0', '1.4.0', '1.3.1', '1.3.0', '1.1.4', '1.1.2');
  expect(nextRelease(operator(from), index)?.version).toBe(next);
});

it.each([
  ['1.1.0', '1.2.0', [], '1.2.0'],
  ['1.1.0', '1.4.0', ['1.5.0', '1.4.0', '1.2.3', '1.2.0'], '1.2.3'],
  ['1.1.0', '1.4.0', ['1.4.1', '1.4.0'], '1.4.0'],
  ['1.1.0', '1.4.0', [], undefined],
  ['1.1.0', '2.0.0', ['2.0.0'], undefined],
  ['1.1.0', '1.2.0-rc.1', [], undefined],
])('catches up with no recipe from %s to %s, by %j', (from, to, all, next) => {
  expect(nextRelease(operator(from), charts(...all), to)?.version).toBe(next);
});

it('names the newest chart of a version that the recipe lacks, where the method takes one', () => {
  const index = charts('0.26.2 holds 1.27.1', '0.26.1 holds 1.27.1');
  expect(nextRelease(operator('1.27.0', numberedApart), index)).toEqual({
    version: '1.27.1',
    chartVersion: '0.26.2',
  });
  expect(
    nextRelease(operator('1.27.0', numberedApart, 'manifests'), index),
  ).toEqual({ version: '1.27.1' });
});

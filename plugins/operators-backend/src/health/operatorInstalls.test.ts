import { compareInstalls, withClustersBehind } from './operatorInstalls';

const recipe: any = {
  versions: [{ version: '1.21.1' }, { version: '1.20.3' }],
  upgrades: { stops: [] },
};
const installsAt = (...versions: (string | undefined)[]) =>
  compareInstalls(
    versions.map((version, index) => ({
      cluster: { name: `c${index}` } as any,
      operator: { name: 'cert-manager', recipe, version },
    })),
    { known: () => [] },
  );

it.each([
  ['1.18.2', '1.21.1'],
  ['v1.20.3', '1.21.1'],
  ['1.21.1-rc.1', '1.21.1'],
  ['v1.21.1', undefined],
  ['1.22.0', undefined],
  ['main', undefined],
  ['0a1b2c3', undefined],
  [undefined, undefined],
])('offers %s the newer version %s', (version, newerVersion) => {
  expect(installsAt(version)).toEqual([
    { cluster: 'c0', version, behind: false, newerVersion },
  ]);
});

it('finds a cluster behind only by a version that is older', () => {
  const installs = installsAt('v1.10.0', '1.10.0', '1.9.0', 'main', undefined);
  expect(installs.filter(({ behind }) => behind)).toMatchObject([
    { cluster: 'c2' },
  ]);
});

it.each([
  [['1.2.0', '1.2.0'], 'Fine.'],
  [
    ['1.2.0', '1.1.0', '1.0.0'],
    'Fine. It is behind on c1 (1.1.0) and c2 (1.0.0): another cluster has 1.2.0.',
  ],
  [
    ['1.2.0', ...Array(4).fill('1.1.0')],
    'Fine. It is behind on 4 clusters: another cluster has 1.2.0.',
  ],
])('says who is behind among %j', (versions, headline) => {
  expect(withClustersBehind('Fine.', installsAt(...versions))).toBe(headline);
});

it('judges a cluster by the oldest of its installs', () => {
  const all = ['1.21.1', 'main', '1.18.2'].map(version => ({
    cluster: { name: 'dev' } as any,
    operator: { name: 'cert-manager', recipe, version },
  }));
  expect(compareInstalls(all, { known: () => [] })).toEqual([
    {
      cluster: 'dev',
      version: '1.18.2',
      behind: false,
      newerVersion: '1.21.1',
    },
  ]);
});

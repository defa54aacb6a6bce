import { t } from '../__testUtils__/t';
import { fieldOf, pageOf } from './places';
import { titleOf } from './labels';

const object = 'Gadget.example.com/shop/a';
const manifests = [
  { kind: 'ConfigMap', metadata: { name: 'a' } },
  { kind: 'Gadget', metadata: { name: 'a' } },
];

it.each([
  [
    { field: 'values.size', cluster: 'prod' },
    { verb: 'create', overrides: { prod: { size: 1 } } },
    'overrides.prod.size',
  ],
  [
    { field: 'values.size', cluster: 'dev' },
    { verb: 'create', overrides: { prod: { size: 1 } } },
    'values.size',
  ],
  ...[
    ['values.pools.1.size', 'overrides.prod.pools.1.size'],
    ['values.pools.0.size', 'values.pools.0.size'],
  ].map(([field, placed]) => [
    { field, cluster: 'prod' },
    {
      verb: 'create',
      values: { pools: [{ name: 'a' }, { name: 'b' }] },
      overrides: { prod: { pools: { b: { size: 1 } } } },
    },
    placed,
  ]),
  [
    { field: 'version', cluster: 'prod' },
    { verb: 'install', overrides: { prod: { version: 'x' } } },
    'overrides.prod.version',
  ],
  [
    { object, pointer: '/spec/a~1b/0' },
    { manifests },
    'manifests.1.spec.a/b.0',
  ],
  [
    { object, pointer: '/spec/size' },
    { workload: object, previous: { spec: {} } },
    'values.spec.size',
  ],
  [
    { object, pointer: '/spec/size' },
    { workload: object, previous: { size: 1 } },
    undefined,
  ],
])('places %j in %j', (place, request, field) => {
  expect(fieldOf({ place }, request)).toBe(field);
});

it("puts a workload's namespace first, and an operator's among its settings", () => {
  expect(
    ['create', 'install'].map(verb => pageOf('namespace', { verb })),
  ).toEqual(['target', 'settings']);
});

it('names a field as the form does', () => {
  const schema = {
    properties: {
      pools: {
        title: 'Pools',
        items: { properties: { size: { title: 'Size' } } },
      },
    },
  };
  expect(titleOf('values.pools.0.size', t, { schema })).toBe(
    'Pools › 1 › Size',
  );
  expect(titleOf('install.olm.channel', t)).toBe(
    'Operator › OLM package › Channel',
  );
});

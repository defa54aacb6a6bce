import { readAsBuilt } from './readAsBuilt';

const HEAD = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n';

// The expected values are what `kustomize build` and `flux build` give.
describe('a repeated key', () => {
  it.each([
    [
      '  annotations: {a: b, k: x}\n  annotations: {c: d, k: y}\n',
      { annotations: { a: 'b', c: 'd', k: 'x' } },
    ],
    ['  labels:\n    a: b\n    a: c\n', { labels: { a: 'c' } }],
  ])('is read in the metadata %j', (text, maps) => {
    expect(readAsBuilt(`\ufeff${HEAD}${text}`).documents).toMatchObject([
      { metadata: { name: 'a', ...maps } },
    ]);
  });

  it('is read in a kustomization', () => {
    expect(readAsBuilt('namespace: a\nnamespace: b\n')).toEqual({
      documents: [{ namespace: 'b' }],
    });
  });

  it('is refused in a list of manifests', () => {
    const text = 'apiVersion: v1\nkind: List\nitems:\n- data: {a: b, a: c}\n';
    expect(readAsBuilt(text).problem).toMatchObject({ line: 4 });
  });

  it('is refused elsewhere in a manifest, on its own line', () => {
    const text = `${HEAD}  labels: {}\n  labels: {}\ndata:\n  a: b\n  a: c\n`;
    expect(readAsBuilt(text)).toEqual({
      documents: [],
      problem: { message: 'duplicated mapping key', line: 9 },
    });
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate } from '../cel/evaluate';
import { readYaml } from '../yaml/readYaml';
import { recipes } from './__testUtils__/presets';
import { faultsOf } from './__testUtils__/faults';
import { parseRecipe } from './parseRecipe';
import { renderPreset } from './renderPreset';

const doc = (path: string) =>
  readFileSync(join(__dirname, '../../../../docs', path), 'utf8');

describe('docs/recipes.md', () => {
  const page = doc('recipes.md');
  const source = doc('examples/keda.yaml');
  const recipe = parseRecipe(source, 'keda.yaml');
  const example = page.slice(
    page.indexOf('## Example'),
    page.indexOf('## The file'),
  );
  const blocks = [...example.matchAll(/```yaml\n(.*?)```/gs)].map(
    ([, text]) => readYaml(text).documents[0] as any,
  );
  const render = (values: any) =>
    renderPreset(recipe.presets[0], {
      name: 'till',
      namespace: 'shop',
      values,
      recipe,
      cluster: { name: 'dev' },
    });

  it('shows the manifest that its request gives', () => {
    const request = blocks.find(block => block.verb);
    expect(request.preset).toBe(recipe.presets[0].id);
    expect(render(request.values)).toMatchObject({
      findings: [],
      manifests: [{ object: blocks.at(-1) }],
    });
    const [{ object }] = render({
      ...request.values,
      minReplicas: 50,
    }).manifests;
    expect(faultsOf(object, { recipes: [recipe] })).toMatchObject([
      { pointer: '/spec/maxReplicaCount' },
    ]);
  });

  it.each([
    ['True', 'current'],
    ['False', 'failed'],
  ] as const)('judges a ScaledObject with Ready=%s as %s', (status, test) => {
    const object = { status: { conditions: [{ type: 'Ready', status }] } };
    expect(evaluate(recipe.kinds[0].health![test]!, object)).toEqual({
      ok: true,
      value: true,
    });
  });

  it('lists every built-in recipe with its methods and presets', () => {
    for (const { name, methods, presets } of recipes.all) {
      const row = page
        .split('\n')
        .find(line => line.startsWith(`| \`${name}\``));
      for (const word of [
        ...Object.keys(methods),
        ...presets.map(preset => preset.name),
      ]) {
        expect(row).toContain(`\`${word}\``);
      }
    }
  });
});

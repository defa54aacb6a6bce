import { projectPath } from '@internal/sandbox';
import { mapValues } from 'lodash';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { codeBlocks } from '../src/__testUtils__/codeBlocks';
import { call, fileOf, pullRequestOf, runTask } from './demo';
import { expect, test } from './fixtures';

const VERBS = {
  'operators:install': 'install',
  'operators:upgrade': 'upgrade',
  'operators:promote': 'promote',
  'operators:uninstall': 'uninstall',
  'operators:workload:create': 'create',
  'operators:workload:restore': 'create',
  'operators:workload:connect': 'connect',
  'operators:workload:update': 'update',
  'operators:workload:delete': 'delete',
};

test("every template's steps match the actions, and every preset has a template", async ({
  demo,
}) => {
  const page = readFileSync(projectPath('docs/templates.md'), 'utf8');
  const documented = [...page.matchAll(/^\| `([a-z-]+)` +\| (.+?) +\|/gm)].map(
    ([, name, title]) => `${name}: ${title}`,
  );
  const served = () =>
    call(demo, 'catalog/entities?filter=kind=template,metadata.tags=operators');
  await expect
    .poll(async () =>
      (await served())
        .map(({ metadata }) => `${metadata.name}: ${metadata.title}`)
        .sort(),
    )
    .toEqual(documented.sort());
  const templates = await served();
  const actions = await call(demo, 'scaffolder/v2/actions');
  const schemaOf = step => actions.find(({ id }) => id === step.action).schema;

  for (const { spec } of templates) {
    const [plan] = spec.steps;
    const { verb, preset } = mapValues(
      spec.parameters[0].properties.request.properties,
      'default',
    );
    expect(VERBS[plan.action]).toBe(verb);
    expect(plan.input).toEqual({
      request: '${{ parameters.request }}',
      preset,
    });
    expect(spec.parameters.at(-1).properties.request['ui:options']).toEqual({
      page: 'preview',
    });
    for (const step of spec.steps) {
      expect(Object.keys(schemaOf(step).input.properties)).toEqual(
        expect.arrayContaining(Object.keys(step.input)),
      );
    }
    for (const [, id, output] of JSON.stringify(spec).matchAll(
      /steps\.(\w+)\.output\.(\w+)/g,
    )) {
      expect(
        schemaOf(spec.steps.find(step => step.id === id)).output.properties,
      ).toHaveProperty(output);
    }
  }
  const { items: recipes } = await call(demo, 'operators/recipes');
  expect(
    templates.flatMap(({ spec }) => spec.steps[0].input.preset ?? []).sort(),
  ).toEqual(
    recipes.flatMap(({ presets }) => presets.map(({ id }) => id)).sort(),
  );
});

test('the documented task opens a pull request through the API', async ({
  demo,
}) => {
  await demo.repository.api('POST', '/labels', {
    name: 'database',
    color: '#0e8a16',
  });
  const { output, number } = await runTask(
    demo,
    JSON.parse(codeBlocks('templates.md', 'json')[0]),
  );

  expect(output.text).toEqual([]);
  const { files, labels } = await pullRequestOf(demo, number);
  expect(fileOf(files, /postgresql-invoices\.yaml/)).toContain('size: 50Gi');
  expect(labels.map(({ name }) => name)).toEqual(['database']);
});

test('the documented template exports a Pulumi module', async ({ demo }) => {
  const { directoryContents } = await call(demo, 'scaffolder/v2/dry-run', {
    template: parse(codeBlocks('templates.md', 'yaml')[0]),
    values: {
      request: {
        verb: 'create',
        preset: 'cloudnative-pg/database',
        clusters: ['dev'],
        name: 'stock',
        namespace: 'depot',
      },
    },
    directoryContents: [],
  });

  expect(directoryContents.map(({ path }) => path)).toContainEqual(
    expect.stringMatching(/^infrastructure\/.*\.ts$/),
  );
});

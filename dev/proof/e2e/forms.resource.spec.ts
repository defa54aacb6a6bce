import path from 'node:path';
import { fileOf, pullRequestOf } from './demo';
import { expect, test } from './fixtures';
import {
  choose,
  input,
  inspect,
  openTemplate,
  paste,
  press,
  publish,
} from './forms';

const spec = {
  type: 'object',
  required: ['replicas'],
  properties: {
    replicas: { type: 'integer', minimum: 1 },
    colour: { type: 'string' },
  },
};
const GADGET_CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'gadgets.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Gadget', plural: 'gadgets' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
      },
    ],
  },
};

const pasted = (line: string) =>
  `\uFEFF---
---
apiVersion: v1
kind: List
items:
  - apiVersion: example.com/v1
    kind: Gadget
    metadata:
      name: sprocket
      uid: 0c1f6a52
    spec:
      replicas: 2
      ${line}
    status:
      phase: Running
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sprocket-settings
`.replaceAll('\n', '\r\n');

test('pasted manifests show their errors at their lines', async ({
  page,
  demo,
}) => {
  await demo.clusters.dev.installCrds([GADGET_CRD]);
  await openTemplate(page, 'custom-resource', {
    clusters: ['dev'],
    namespace: 'gadgets',
  });
  await press(page, 'Next');
  await page.getByRole('tab', { name: 'YAML' }).click();
  const editor = input(page, 'Manifests as YAML');

  await paste(editor, pasted('replicas: 3'));
  await expect(
    page.getByText('Line 13: Map keys must be unique'),
  ).toBeVisible();
  await press(page, 'Next');
  await expect(editor).toBeFocused();

  await paste(editor, pasted('color: red'));
  await expect(page.getByText(/^Line 13:.*Did you mean colour/)).toBeVisible();
  await expect(page.locator('.cm-lint-marker-error')).toHaveCount(1);
  await inspect(page, 'resource-yaml');

  await paste(editor, pasted('colour: red'));
  await page.getByRole('tab', { name: 'Form' }).click();
  await input(page, 'replicas').fill('4');
  await inspect(page, 'resource-form');
  await press(page, 'Next');

  const { files } = await pullRequestOf(demo, await publish(page));
  const gadget = fileOf(files, /gadget-sprocket\.yaml/);
  expect(gadget).toContain('replicas: 4\n  colour: red');
  expect(gadget).not.toMatch(/uid|status|\r/);
  expect(fileOf(files, /configmap-sprocket-settings/)).toContain(
    'namespace: gadgets',
  );
});

test('the Prometheus CRD is drawn only as far as it is opened', async ({
  page,
  demo,
}) => {
  test.skip(!process.env.CORPUS_DIR, 'needs CORPUS_DIR');
  await demo.clusters.prod.installCrds([
    path.join(
      process.env.CORPUS_DIR!,
      'crds/prometheuses.monitoring.coreos.com.yaml',
    ),
  ]);
  // The backend may go by its last list of the cluster's CRDs for 30 seconds.
  await expect
    .poll(async () => {
      const response = await demo.portal.fetch(
        '/api/operators/clusters/prod/kinds',
        { token: await demo.portal.guestToken() },
      );
      return (await response.json()).items.map(({ kind }) => kind);
    })
    .toContain('Prometheus');
  await openTemplate(page, 'custom-resource', {
    clusters: ['prod'],
    namespace: 'metrics',
  });
  await press(page, 'Next');

  // The browser's own measure of each input, from the event to the next paint.
  await page.evaluate(() => {
    const events: PerformanceEntry[] = Object.assign(window, {
      events: [],
    }).events;
    new PerformanceObserver(list => events.push(...list.getEntries())).observe({
      type: 'event',
      durationThreshold: 16,
    } as PerformanceObserverInit);
  });
  const slowest = (name: string) =>
    page.evaluate(async event => {
      await new Promise(resolve => setTimeout(resolve, 500));
      const durations = (window as any).events
        .splice(0)
        .filter((each: PerformanceEntry) => each.name === event)
        .map((each: PerformanceEntry) => each.duration);
      return Math.max(16, ...durations);
    }, name);

  await choose(page, 'Kind', 'Prometheus');
  const chosen = Date.now();
  await input(page, 'name').waitFor();
  const open = Date.now() - chosen;
  await input(page, 'name').fill('main');
  expect(await page.locator('form input').count()).toBeLessThan(10);
  await slowest('click');
  await press(page, /^More fields \(\d{3}\)/);
  const unfold = await slowest('click');
  await input(page, 'externalUrl').pressSequentially(
    'https://metrics.example.com',
    { delay: 100 },
  );
  const keystroke = await slowest('keydown');
  console.log(
    `Prometheus CRD: opens in ${open} ms, unfolds in ${unfold} ms, slowest keystroke ${keystroke} ms`,
  );

  await page.getByRole('searchbox', { name: 'Find a field' }).fill('retention');
  await input(page, 'retention').fill('30d');
  await inspect(page, 'resource-prometheus');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await expect(input(page, 'Manifests as YAML')).toContainText(
    'retention: 30d',
  );
});

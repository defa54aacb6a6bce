import { configure, fireEvent, screen } from '@testing-library/react';
import {
  cluster,
  field,
  press,
  renderWizard,
} from './__testUtils__/renderWizard';

jest.mock('./yaml/CodeEditor', () => ({
  CodeEditor: ({ label, text, onChange }) => (
    <textarea
      aria-label={label}
      value={text}
      onChange={({ target }) => onChange(target.value)}
    />
  ),
}));
jest.setTimeout(120_000);
configure({ asyncUtilTimeout: 30_000 });
window.scrollTo = () => {};

const preset = {
  id: 'zalando-postgres/database',
  title: 'Database',
  secrets: [],
};
const answers = {
  clusters: { items: [cluster('dev'), cluster('prod')] },
  recipes: { items: [{ name: 'zalando-postgres', presets: [preset] }] },
  [`presets/${preset.id}`]: {
    preset,
    operator: { name: 'zalando-postgres', installed: true },
    schema: {
      properties: { size: { title: 'Size', type: 'integer', default: 10 } },
    },
  },
};
const orders = { name: 'orders', namespace: 'shop', clusters: ['prod'] };

it('shows the overrides of the one cluster that is left', async () => {
  const overrides = { prod: { size: 50 } };
  await renderWizard('postgresql-database', { ...orders, overrides }, answers);
  await field('Name');
  await press('Next');
  const size = await screen.findByDisplayValue('50');
  fireEvent.change(size, { target: { value: '' } });
  expect(size).toBeInTheDocument();
});

it("forgets a connection's options with their preset", async () => {
  const wizard = await renderWizard(
    'workload',
    { ...orders, preset: 'strimzi/kafka', connect: { user: 'app' } },
    answers,
  );
  fireEvent.mouseDown(await screen.findByDisplayValue('strimzi/kafka'));
  fireEvent.click(await screen.findByText('Database'));
  await press('Next');
  await field('Size');
  await press('Next');
  expect((await wizard.create()).request.connect).toBeUndefined();
});

it('forgets the chosen containers with their app', async () => {
  const connect = { user: 'app', containers: ['web'] };
  const wizard = await renderWizard(
    'postgresql-database',
    { ...orders, component: 'component:default/web', connect },
    answers,
  );
  fireEvent.change(await screen.findByDisplayValue('component:default/web'), {
    target: { value: '' },
  });
  await press('Next');
  await field('Size');
  await press('Next');
  expect((await wizard.create()).request.connect).toEqual({ user: 'app' });
});

it('removes the Helm values in Git when their editor is emptied', async () => {
  const strimzi = {
    name: 'strimzi',
    cluster: 'dev',
    method: 'helm',
    settings: { values: { replicas: 2 } },
  };
  const wizard = await renderWizard(
    'upgrade-operator',
    { operator: 'strimzi', clusters: ['dev'] },
    { operators: { items: [strimzi] } },
  );
  await field('Operator');
  await press('Next');
  fireEvent.change(await screen.findByDisplayValue('replicas: 2'), {
    target: { value: '' },
  });
  await press('Next');
  expect((await wizard.create()).request.values).toEqual({ replicas: null });
});

it("forgets a cluster's override with the shared setting that it needs", async () => {
  const schema = {
    properties: {
      backup: { title: 'Backup', type: 'boolean', default: false },
    },
    allOf: [
      {
        if: { properties: { backup: { enum: [true] } } },
        then: { properties: { bucket: { type: 'string' } } },
      },
    ],
  };
  const path = `presets/${preset.id}` as const;
  const prod = { backup: true, bucket: 'b' };
  const wizard = await renderWizard(
    'postgresql-database',
    {
      ...orders,
      clusters: ['dev', 'prod'],
      values: { backup: true },
      overrides: { dev: { bucket: 'a' }, prod },
    },
    { ...answers, [path]: { ...(answers[path] as object), schema } },
  );
  await field('Name');
  await press('Next');
  fireEvent.click((await screen.findAllByLabelText('Backup'))[0]);
  await press('Next');
  expect((await wizard.create()).request.overrides).toEqual({ prod });
});

it("forgets a cluster's override with the shared method that takes it", async () => {
  const helm = { repository: 'https://charts.example', chart: 'keda' };
  const prod = { method: 'helm', helm, version: '1.0.0' };
  const wizard = await renderWizard(
    'install-operator',
    {
      operator: 'keda',
      clusters: ['dev', 'prod'],
      method: 'helm',
      olm: { package: 'keda' },
      overrides: { dev: { namespace: 'a', values: { replicas: 2 } }, prod },
    },
    answers,
  );
  await field('Operator');
  await press('Next');
  await screen.findByDisplayValue('replicas: 2');
  fireEvent.change(screen.getAllByLabelText(/^Method/)[0], {
    target: { value: '"olm"' },
  });
  await press('Next');
  expect((await wizard.create()).request.overrides).toEqual({
    dev: { namespace: 'a' },
    prod,
  });
});

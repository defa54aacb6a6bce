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

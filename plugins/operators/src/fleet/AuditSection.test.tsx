import { scaffolderApiRef } from '@backstage/plugin-scaffolder-react';
import { cleanup, fireEvent, screen } from '@testing-library/react';
import { pass, refusal, renderView } from '../health/__testUtils__/renderView';
import { AuditSection } from './AuditSection';

const request = { verb: 'update', workload: 'a', mend: ['protection'] };
const findings = [
  {
    severity: 'warning',
    message: 'Nothing protects `<b>orders</b>`.',
    remedy: 'Annotate it.',
    place: { path: 'apps/db.yaml', line: 3 },
    clusters: ['dev', 'prod'],
    request,
  },
];

const unsubscribe = jest.fn();

/** With no `body`, the task never ends. */
async function show(body?: object, templates = ['change-workload']) {
  const scaffolder = {
    scaffold: jest.fn(async () => ({ taskId: 't' })),
    streamLogs: () => ({
      subscribe({ next }) {
        if (body) next({ type: 'completion', body });
        return { unsubscribe };
      },
    }),
  };
  await renderView(<AuditSection />, () => ({ findings, omitted: 0 }), {
    templates,
    apis: [[scaffolderApiRef, scaffolder]],
  });
  await pass(0);
  return scaffolder;
}

async function press() {
  fireEvent.click(screen.getByRole('button', { name: 'Open pull request' }));
  await pass(0);
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('opens the pull request with one press, and links to it', async () => {
  const url = 'https://git.example.com/pulls/7';
  const { scaffold } = await show({
    output: { operatorsResult: { number: 7, url } },
  });
  await press();
  expect(scaffold).toHaveBeenCalledWith({
    templateRef: 'template:default/change-workload',
    values: { request },
  });
  expect(screen.getByRole('link', { name: /#7/ })).toHaveAttribute('href', url);
});

it('says why a pull request was refused', async () => {
  await show({ error: { message: 'Not allowed.' } });
  await press();
  expect(screen.getByText('Not allowed.')).toBeInTheDocument();
});

it('stops following the task when the page is left', async () => {
  await show();
  await press();
  unsubscribe.mockClear();
  cleanup();
  expect(unsubscribe).toHaveBeenCalled();
});

it('shows the finding as text, and no button without the template', async () => {
  await show({}, []);
  expect(screen.getByText('<b>orders</b>')).toBeInTheDocument();
  expect(screen.getByText('dev, prod · apps/db.yaml:3')).toBeInTheDocument();
  expect(screen.queryByRole('button')).toBeNull();
});

it('stops saying that there is no fault once the audit fails', async () => {
  const backend = jest
    .fn(() => refusal(500, 'It broke'))
    .mockImplementationOnce(() => ({ findings: [], omitted: 0 }));
  await renderView(<AuditSection />, backend);
  await pass(0);
  expect(screen.getByText(/found no fault/)).toBeVisible();
  await pass(60);
  expect(screen.getByText('It broke')).toBeVisible();
  expect(screen.queryByText(/found no fault/)).toBeNull();
});

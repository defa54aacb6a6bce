import { kubernetesProxyApiRef } from '@backstage/plugin-kubernetes-react';
import { ChainDetails } from '@operator-onboarding/backstage-plugin-operators-common';
import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  brokenChain,
  DATABASE,
  healthOf,
  healthyChain,
  minutesAgo,
  POD,
} from '../__testUtils__/answers';
import { renderView } from '../__testUtils__/renderView';
import { HealthTab } from './HealthTab';

const details: ChainDetails = {
  objects: [
    {
      ref: DATABASE,
      conditions: [{ type: 'Ready', status: 'True', reason: 'Running' }],
      events: [],
    },
    {
      ref: POD,
      conditions: [],
      events: [
        {
          reason: 'BackOff',
          message: 'It crashed',
          count: 7,
          lastSeen: minutesAgo(3),
        },
      ],
    },
  ],
  operatorContainers: [
    { podName: 'operator-0', podNamespace: 'ops', containerName: 'manager' },
  ],
  connections: [
    {
      title: 'Primary',
      address: 'orders-db.orders.svc:5432',
      databases: ['shop'],
      secret: 'app',
      secretCommand: 'kubectl get secret app',
    },
  ],
  lastBackupAt: minutesAgo(130),
  files: [{ path: 'dev/orders-db.yaml', url: 'https://git.example.com/file' }],
  pullRequests: [
    { number: 4, title: 'Grow it', url: 'https://git.example.com/pulls/4' },
  ],
  problems: ['Events of orders cannot be read.'],
};
const backend = jest.fn(() =>
  healthOf([
    brokenChain({ details, kubernetesCluster: 'dev-eu' }),
    healthyChain({ cluster: 'prod' }),
  ]),
);

beforeAll(() =>
  // jsdom lays nothing out.
  Object.assign(SVGElement.prototype, {
    getBBox: () => ({ width: 100, height: 50 }),
  }),
);

it('opens on the evidence against the worst chain', async () => {
  await renderView(<HealthTab />, backend);
  expect(await screen.findByText('BackOff')).toBeVisible();
  expect(screen.getByText('BackOff').closest('tr')).toHaveTextContent(
    'BackOff7It crashed3 minutes ago',
  );
  expect(backend).toHaveBeenCalledWith({
    path: expect.stringMatching(/\?details=true$/),
  });
  expect(
    await screen.findByLabelText(/picture: Resources Healthy, Pods Degraded/),
  ).toBeInTheDocument();
  expect(screen.getByText('orders-db.orders.svc:5432')).toBeVisible();
  expect(screen.getByText('shop')).toBeVisible();
  expect(screen.getByText('kubectl get secret app')).toBeVisible();
  expect(screen.getByLabelText('Last good backup')).toHaveTextContent(
    '2 hours ago',
  );
  expect(screen.getByText('Events of orders cannot be read.')).toBeVisible();
  expect(screen.getByText(/Add the Kubernetes frontend plugin/)).toBeVisible();
  expect(screen.getByText('#4 Grow it')).toHaveAttribute(
    'href',
    details.pullRequests[0].url,
  );
  expect(screen.getByText('dev/orders-db.yaml')).toHaveAttribute(
    'href',
    details.files[0].url,
  );

  await userEvent.click(screen.getByText('orders/orders-db'));
  expect(screen.getByText('Running')).toBeVisible();
});

it('does not say that no pull request is open when Git did not tell', async () => {
  const unread = { ...details, pullRequests: [], pullRequestsUnread: true };
  await renderView(<HealthTab />, () =>
    healthOf([healthyChain({ details: unread })]),
  );
  expect(await screen.findByText(/until the Git host answers/)).toBeVisible();
});

it('says that a cluster has no chain to choose', async () => {
  const unread = { verdict: 'unknown', headline: 'Git is unread.' } as const;
  await renderView(<HealthTab />, () => healthOf([healthyChain()], unread));
  expect(await screen.findByText('Git is unread.')).toBeVisible();
});

it('switches to another cluster', async () => {
  await renderView(<HealthTab />, backend);
  await userEvent.click(await screen.findByLabelText('Workload and cluster'));
  await userEvent.click(screen.getByRole('option', { name: /prod: Healthy/ }));
  expect(await screen.findByText('orders-db is healthy.')).toBeVisible();
});

it("asks the Kubernetes plugin for the operator's log", async () => {
  const getPodLogs = jest.fn().mockResolvedValue({ text: '' });
  await renderView(<HealthTab />, backend, {
    apis: [[kubernetesProxyApiRef, { getPodLogs }]],
  });
  await userEvent.click(await screen.findByText('Logs'));
  expect(getPodLogs).toHaveBeenCalledWith({
    clusterName: 'dev-eu',
    namespace: 'ops',
    podName: 'operator-0',
    containerName: 'manager',
  });
});

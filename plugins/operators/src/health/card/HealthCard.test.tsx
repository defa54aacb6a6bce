import { kubernetesAuthProvidersApiRef } from '@backstage/plugin-kubernetes-react';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { workloadEntityRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { act, fireEvent, render, screen, within } from '@testing-library/react';
import { StatusIcon } from '../../components/StatusLabel';
import {
  brokenChain,
  DATABASE,
  entityOf,
  healthOf,
  healthyChain,
  minutesAgo,
  unreadChain,
} from '../__testUtils__/answers';
import {
  Backend,
  Call,
  never,
  pass,
  refusal,
  renderView,
} from '../__testUtils__/renderView';
import { HealthCard } from './HealthCard';

const headline = () => screen.getByRole('status');
const links = (name = 'Chain of orders-db on dev') =>
  within(screen.getByRole('list', { name }))
    .getAllByRole('listitem')
    .map(item => item.textContent);

async function show(
  backend: Backend,
  options?: Parameters<typeof renderView>[2],
) {
  await renderView(<HealthCard />, backend, options);
  await pass(0);
}

function setHidden(hidden: boolean) {
  jest.spyOn(document, 'hidden', 'get').mockReturnValue(hidden);
  act(() => {
    document.dispatchEvent(new Event('visibilitychange'));
  });
}

beforeEach(() => {
  jest.useFakeTimers();
  // Fake timers do not reach Node's own.
  jest.spyOn(AbortSignal, 'timeout').mockImplementation(ms => {
    const controller = new AbortController();
    const reason = new DOMException('Timed out', 'TimeoutError');
    setTimeout(() => controller.abort(reason), ms);
    return controller.signal;
  });
});
afterEach(() => {
  jest.useRealTimers();
  jest.restoreAllMocks();
});

describe('what it says', () => {
  it('gives no verdict while it loads', async () => {
    await show(never);
    expect(screen.getByRole('progressbar')).toBeVisible();
    expect(screen.queryByRole('status')).toBeNull();
  });

  it('is not green beside a cluster that has no chain', async () => {
    await show(() => healthOf([healthyChain()], { verdict: 'unknown' }));
    const icon = headline().parentElement.previousSibling as HTMLElement;
    expect(icon.innerHTML).toBe(
      render(<StatusIcon status="unknown" />).container.firstElementChild
        .innerHTML,
    );
  });

  it('leads with the broken link, how long, and what to do', async () => {
    await show(() => healthOf([brokenChain()]));
    expect(headline()).toHaveTextContent('its pod keeps crashing.');
    expect(screen.getAllByRole('definition').map(dd => dd.textContent)).toEqual(
      [
        'Back-off restarting failed container',
        '5 minutes',
        'Flux is Ready, but the pod is not.',
        'Read the log of the run that crashed.kubectl logs orders-db-0 --previous',
      ],
    );
    expect(links()).toEqual(['Resources Healthy', 'Pods Degraded']);
  });

  it.each([
    ['not-applied', 'Not yet applied'],
    ['forbidden', 'Forbidden'],
    ['unreachable', 'Unreachable'],
    ['not-configured', 'Not configured'],
  ] as const)('spoils only the row of a %s cluster', async (state, word) => {
    await show(() =>
      healthOf([unreadChain({ cluster: 'prod', state }), healthyChain()]),
    );
    expect(screen.getByText(word)).toBeVisible();
    expect(links()).toEqual(['Resources Healthy', 'Pods Healthy']);
  });

  it('shows only the cause as broken', async () => {
    const chain = brokenChain();
    Object.assign(chain.links[0], {
      verdict: 'degraded',
      fault: 'consequence',
    });
    chain.links[1].fault = 'cause';
    await show(() => healthOf([chain]));
    expect(links()).toEqual(['Resources Affected', 'Pods Degraded']);
  });

  it('tells a diagnosis that two clusters share once', async () => {
    await show(() =>
      healthOf([brokenChain(), brokenChain({ cluster: 'prod' })]),
    );
    expect(screen.getAllByText('What to do')).toHaveLength(1);
    expect(links('Chain of orders-db on prod')).toContain('Pods Degraded');
  });

  it("gives the age of a cluster's old data", async () => {
    const observedAt = minutesAgo(130);
    await show(() =>
      healthOf([
        unreadChain({ state: 'unreachable', stale: true, observedAt }),
      ]),
    );
    expect(screen.getByText(/Old data/)).toHaveTextContent('read 2 hours ago');
  });

  it("keeps others' text as text", async () => {
    const text = '<img src=x> **a** {{cluster}} $t(health.title) a/b';
    const chain = brokenChain({ cluster: text });
    chain.diagnosis.message = text;
    await show(() => healthOf([chain]));
    expect(screen.getByText(text)).toBeVisible();
    expect(screen.getByText(`Cluster ${text}`)).toBeVisible();
  });

  it("links a Component's workloads, and folds a long list", async () => {
    const entityRef = 'component:default/shop';
    const chains = [...'abcdef'].map(name =>
      healthyChain({}, { ...DATABASE, name }),
    );
    await show(() => healthOf(chains, { entityRef }), {
      entity: entityOf(entityRef),
    });
    expect(screen.getAllByRole('list')).toHaveLength(4);
    fireEvent.click(screen.getByText('Show all 6'));
    expect(screen.getByRole('link', { name: 'f' })).toHaveAttribute(
      'href',
      '/catalog/default/resource/f_orders_postgresql.acid.zalan.do',
    );
  });

  it("lists an operator's workloads", async () => {
    const subject = { type: 'operator' as const, name: 'zalando-postgres' };
    await show(() =>
      healthOf([healthyChain({ subject })], { workloads: [brokenChain()] }),
    );
    expect(screen.getByRole('row', { name: /orders-db/ })).toHaveTextContent(
      'Degraded',
    );
  });

  it("gives an operator's version on each cluster", async () => {
    const subject = { type: 'operator' as const, name: 'strimzi' };
    await show(() =>
      healthOf(
        [
          healthyChain({ subject, runningVersion: 'v1.2.0' }),
          healthyChain({ subject, cluster: 'prod', runningVersion: '1.0.0' }),
        ],
        {
          installs: [
            { cluster: 'dev', version: '1.2.0', behind: false },
            {
              cluster: 'prod',
              version: '1.1.0',
              behind: true,
              newerVersion: '1.3.0',
            },
          ],
        },
      ),
    );
    expect(
      screen
        .getAllByText(/^Version/)
        .map(one => one.parentElement!.textContent!.trim()),
    ).toEqual([
      'Version 1.2.0',
      'Version 1.1.0 (runs 1.0.0) Behind 1.3.0 is out',
    ]);
  });

  it('puts a problem with Git above the rows', async () => {
    const problem = 'The Git host cannot be read right now.';
    await show(() => healthOf([healthyChain()], { problems: [problem] }));
    expect(screen.getByTestId('operators-view').firstChild).toHaveTextContent(
      problem,
    );
  });

  it('shows the annotation to add', async () => {
    await show(() => healthOf([], { empty: 'no-annotation' }), {
      entity: entityOf('component:default/shop'),
    });
    expect(screen.getByText('backstage.io/kubernetes-id: shop')).toBeVisible();
  });
});

describe('over time', () => {
  const healthy = () => healthOf([healthyChain()]);

  it('refreshes, except in a hidden tab', async () => {
    const backend = jest.fn(() => healthOf([brokenChain()]));
    await show(backend.mockImplementationOnce(healthy));
    await pass(10);
    expect(headline()).toHaveTextContent('degraded');

    setHidden(true);
    await pass(600);
    expect(backend).toHaveBeenCalledTimes(2);
    setHidden(false);
    await pass(0);
    expect(backend).toHaveBeenCalledTimes(3);
  });

  it('refreshes at once on the signal of a push', async () => {
    const subscribe = jest.fn().mockReturnValue({ unsubscribe() {} });
    const backend = jest.fn(() => healthOf([brokenChain()]));
    await show(backend.mockImplementationOnce(healthy), {
      apis: [[signalApiRef, { subscribe }]],
    });
    const [channel, onMessage] = subscribe.mock.lastCall;
    act(() => onMessage({}));
    await pass(0);
    expect(channel).toBe('operators:push');
    expect(headline()).toHaveTextContent('degraded');
    expect(backend).toHaveBeenCalledTimes(2);
  });

  it('loads in a tab that opens hidden', async () => {
    setHidden(true);
    await show(healthy);
    expect(headline()).toHaveTextContent('orders-db is healthy.');
  });

  it('gives up on a first answer after a minute, and asks again', async () => {
    await show(jest.fn<unknown, []>(healthy).mockImplementationOnce(never));
    await pass(60);
    expect(screen.getByText('There was no answer in time.')).toBeVisible();
    await pass(10);
    expect(headline()).toHaveTextContent('orders-db is healthy.');
  });

  it('shows no green from before the tab was hidden', async () => {
    await show(jest.fn<unknown, []>(never).mockImplementationOnce(healthy));
    setHidden(true);
    jest.setSystemTime(Date.now() + 3_600_000);
    setHidden(false);
    expect(links()).toEqual(['Resources Unknown', 'Pods Unknown']);
  });

  it.each([
    ['fails', () => refusal(503, 'Starting')],
    ['cannot be reached', () => Promise.reject(new TypeError('No route'))],
    ['hangs', never],
  ])('withdraws its green while the backend %s', async (_, fault) => {
    const backend = jest.fn<unknown, []>(fault);
    await show(backend.mockImplementationOnce(healthy));
    await pass(26);
    expect(headline()).toHaveTextContent('Backstage has stopped answering');
    expect(screen.queryByText('Healthy')).toBeNull();
    expect(screen.getByText(/Old data/)).toHaveTextContent(/2\d seconds ago/);

    backend.mockImplementation(healthy);
    await pass(60);
    expect(headline()).toHaveTextContent('orders-db is healthy.');
    expect(screen.queryByText(/old data/i)).toBeNull();
  });

  it('forgets what the user may no longer read', async () => {
    const backend = jest.fn<unknown, []>(() => refusal(403, 'Ask for access'));
    await show(backend.mockImplementationOnce(healthy));
    await pass(10);
    expect(headline()).toHaveTextContent('You are not allowed to see this');
    expect(screen.getByText('Ask for access')).toBeVisible();
    expect(screen.queryByRole('list')).toBeNull();
  });
});

describe('client-side cluster auth', () => {
  const backend = jest.fn(({ body }: Call) =>
    healthOf([
      body
        ? healthyChain()
        : unreadChain({ state: 'needs-token', authProvider: 'oidc.okta' }),
    ]),
  );
  const showWith = (getCredentials: jest.Mock) =>
    show(backend, {
      apis: [[kubernetesAuthProvidersApiRef, { getCredentials }]],
    });

  it('sends the token, and then its successor', async () => {
    const getCredentials = jest.fn().mockResolvedValue({ token: 'first' });
    await showWith(getCredentials);
    await pass(0);
    expect(getCredentials).toHaveBeenCalledWith('oidc.okta');
    expect(headline()).toHaveTextContent('orders-db is healthy.');

    getCredentials.mockResolvedValue({ token: 'second' });
    await pass(10);
    await pass(10);
    expect(backend.mock.lastCall?.[0].body).toEqual({
      clusterTokens: { 'oidc.okta': 'second' },
    });
  });

  it('keeps its pace with a provider whose token is always new', async () => {
    backend.mockClear();
    await showWith(jest.fn(async () => ({ token: String(Math.random()) })));
    for (let round = 0; round < 5; round++) await pass(1);
    expect(backend).toHaveBeenCalledTimes(2);
  });

  it('asks a user who declined only when they press the button', async () => {
    const getCredentials = jest
      .fn()
      .mockRejectedValueOnce(new Error('Login failed, rejected by user'))
      .mockResolvedValue({ token: 'token' });
    await showWith(getCredentials);
    await pass(10);
    await pass(10);
    expect(getCredentials).toHaveBeenCalledTimes(1);
    expect(screen.getByText(/rejected by user/)).toBeVisible();

    fireEvent.click(screen.getByText('Sign in to oidc.okta'));
    await pass(0);
    await pass(0);
    expect(headline()).toHaveTextContent('orders-db is healthy.');
  });

  it('says so where the Kubernetes frontend plugin is absent', async () => {
    await show(backend);
    expect(screen.getByText(/Kubernetes frontend plugin/)).toBeVisible();
  });
});

describe('links to templates', () => {
  const kafka = { ...DATABASE, group: 'kafka.strimzi.io', kind: 'Kafka' };
  const workload = 'Kafka.kafka.strimzi.io/orders/orders-db';
  const operator = 'resource:default/strimzi_operator';
  const clusters = ['dev', 'prod'];
  const component = 'component:default/shop';
  const subject = {
    type: 'operator' as const,
    name: 'strimzi',
    entityRef: operator,
  };

  it.each([
    [
      workloadEntityRef(kafka),
      healthyChain({}, kafka),
      {
        'kafka-topic': { parent: workload, clusters },
        'kafka-user': { parent: workload, clusters },
        'change-workload': { workload, clusters },
        'remove-workload': { workload },
      },
    ],
    [
      operator,
      healthyChain({ subject }),
      {
        'upgrade-operator': { operator: 'strimzi', clusters },
        'uninstall-operator': { operator: 'strimzi' },
      },
    ],
    // This portal does not offer the `workload` template.
    [component, healthyChain(), { 'postgresql-database': { component } }],
  ])('fills the forms of %s', async (entityRef, chain, forms) => {
    const entity = entityOf(entityRef);
    entity.metadata.annotations = {
      'operator-onboarding.io/clusters': 'dev,prod',
    };
    await show(() => healthOf([chain], { entityRef }), {
      entity,
      templates: Object.keys(forms),
    });
    await pass(0);
    const started = screen
      .getAllByRole<HTMLAnchorElement>('link')
      .map(({ href }) => new URL(href))
      .filter(({ pathname }) => pathname.startsWith('/create/templates/'))
      .map(({ pathname, searchParams }) => [
        pathname.split('/').pop(),
        JSON.parse(searchParams.get('formData')!).request,
      ]);
    expect(Object.fromEntries(started)).toEqual(forms);
  });
});

import { authServiceFactory } from '@backstage/backend-defaults/auth';
import { httpAuthServiceFactory } from '@backstage/backend-defaults/httpAuth';
import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { InputError, ServiceUnavailableError } from '@backstage/errors';
import { operatorsServiceRef } from '@operator-onboarding/backstage-plugin-operators-node';
import { createServiceRouter } from './serviceRouter';

jest.mock('./standalone', () => ({
  createOperatorsService: async () => ({ status: async () => 'standalone' }),
}));
jest.setTimeout(60_000);

const CI_TOKEN = 'the-token-of-a-pipeline';
const externalAccess = [
  {
    type: 'static',
    options: { token: CI_TOKEN, subject: 'ci' },
    accessRestrictions: [{ plugin: 'caller' }, { plugin: 'catalog' }],
  },
];

const status = jest.fn();
const plugin = createBackendPlugin({
  pluginId: 'operators',
  register: env =>
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
      },
      async init({ auth, httpAuth, httpRouter }) {
        const operators: any = { status: options => status(options, auth) };
        httpRouter.use(createServiceRouter({ operators, auth, httpAuth }));
      },
    }),
});

let backend;
afterEach(async () => {
  jest.restoreAllMocks();
  await backend.stop();
});

/** Starts a plugin that calls the service, with Backstage's real tokens. */
async function start(features, config = {}) {
  let services;
  const caller = createBackendPlugin({
    pluginId: 'caller',
    register: env =>
      env.registerInit({
        deps: { auth: coreServices.auth, operators: operatorsServiceRef },
        init: async deps => void (services = deps),
      }),
  });
  backend = await startTestBackend({
    features: [
      mockServices.rootConfig.factory({
        data: { backend: { auth: { externalAccess } }, ...config },
      }),
      authServiceFactory,
      httpAuthServiceFactory,
      caller,
      ...features,
    ],
  });
  const credentials = await services.auth.authenticate(CI_TOKEN);
  return (method = 'status') => services.operators[method]({ credentials });
}

const gatewayAnswers = (code: number) =>
  jest
    .spyOn(globalThis, 'fetch')
    .mockImplementation(async () => new Response('No route', { status: code }));

it('lets a restricted token reach the plugins that it names, and no other', async () => {
  const call = await start([plugin]);
  const reach = (targetPluginId: string) => {
    status.mockImplementation(async ({ credentials }, auth) => {
      const onBehalfOf = credentials;
      await auth.getPluginRequestToken({ onBehalfOf, targetPluginId });
      return credentials.principal.subject;
    });
    return call();
  };
  expect(await reach('catalog')).toBe('ci');
  await expect(reach('kubernetes')).rejects.toThrow('access restrictions');
});

it('passes on the stack of a fault, which the scaffolder prints', async () => {
  const call = await start([plugin]);
  const fault = new TypeError('x is not a function');
  status.mockRejectedValue(fault);
  await expect(call()).rejects.toMatchObject({
    name: 'TypeError',
    stack: fault.stack,
  });
});

it('passes on why the route refuses a call', async () => {
  const refusal = (await start([plugin]))('deployed');
  await expect(refusal).rejects.toThrow(InputError);
  await expect(refusal).rejects.toThrow('Install the same version');
});

it('names the plugin where it cannot be reached', async () => {
  const call = await start([plugin]);
  const gateway = gatewayAnswers(502);
  await expect(call()).rejects.toThrow(/`operators` plugin.*502/);
  gateway.mockRejectedValue(new TypeError('fetch failed'));
  await expect(call()).rejects.toThrow(ServiceUnavailableError);
});

describe('a 404', () => {
  it('starts the service in an app without the plugin', async () => {
    expect(await (await start([]))()).toBe('standalone');
  });

  it("is an outage once the plugin has answered, so that no change gets around its modules' checks", async () => {
    const call = await start([plugin]);
    status.mockResolvedValue('plugin');
    expect(await call()).toBe('plugin');
    gatewayAnswers(404);
    await expect(call()).rejects.toThrow(ServiceUnavailableError);
  });

  it('is an outage where config says that the plugin is deployed apart', async () => {
    const endpoints = [{ target: 'http://127.0.0.1', plugins: ['operators'] }];
    const call = await start([], { discovery: { endpoints } });
    gatewayAnswers(404);
    await expect(call()).rejects.toThrow(ServiceUnavailableError);
  });
});

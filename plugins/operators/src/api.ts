import {
  ApiHolder,
  createApiFactory,
  createApiRef,
  discoveryApiRef,
  FetchApi,
  fetchApiRef,
  useApiHolder,
} from '@backstage/core-plugin-api';
import { ResponseError } from '@backstage/errors';
import {
  OperatorsApi,
  OperatorsApiClient,
} from '@operator-onboarding/backstage-plugin-operators-common';

/**
 * The API through which every view and form field reaches the backend.
 *
 * @public
 */
export const operatorsApiRef = createApiRef<OperatorsApi>({
  id: 'plugin.operators.service',
});

export const operatorsApiFactory = createApiFactory({
  api: operatorsApiRef,
  deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
  factory: deps => new OperatorsApiClient(deps),
});

const defaultClients = new WeakMap<FetchApi, OperatorsApi>();

/**
 * The app's `OperatorsApi`. A legacy app registers a plugin's APIs only if it
 * finds one of its extensions in the app's element tree. An app that renders
 * them inside a component of its own gets one default client instead.
 */
export function getOperatorsApi(apis: ApiHolder): OperatorsApi {
  const registered = apis.get(operatorsApiRef);
  if (registered) return registered;
  const discoveryApi = apis.get(discoveryApiRef)!;
  const fetchApi = apis.get(fetchApiRef)!;
  const client =
    defaultClients.get(fetchApi) ??
    new OperatorsApiClient({ discoveryApi, fetchApi });
  defaultClients.set(fetchApi, client);
  return client;
}

export function useOperatorsApi(): OperatorsApi {
  return getOperatorsApi(useApiHolder());
}

/** The backend's own words, where a `ResponseError` gives only the status. */
export const reasonOf = (error: Error): string =>
  error instanceof ResponseError ? error.cause.message : error.message;

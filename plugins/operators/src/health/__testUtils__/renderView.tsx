import { Entity } from '@backstage/catalog-model';
import { ApiRef } from '@backstage/core-plugin-api';
import { coreApis } from '@backstage/frontend-plugin-api';
import {
  catalogApiRef,
  EntityProvider,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { catalogApiMock } from '@backstage/plugin-catalog-react/testUtils';
import {
  mockApis,
  renderInTestApp,
  TestApiProvider,
} from '@backstage/test-utils';
import { workloadEntityRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { act } from '@testing-library/react';
import { ReactElement } from 'react';
import { templateRouteRef } from '../../routes';
import { DATABASE, entityOf } from './answers';

export interface Call {
  /** Below `/api/operators`, with its query. */
  path: string;
  body?: any;
}

/** Gives the body of a 200, or a whole response, or a promise of either. */
export type Backend = (call: Call) => unknown;

export const refusal = (status: number, message: string) =>
  new Response(
    JSON.stringify({
      error: { name: 'Error', message },
      response: { statusCode: status },
    }),
    { status, headers: { 'content-type': 'application/json' } },
  );

export const never = () => new Promise(() => {});

/** A second at a time, since React draws only at the end of an `act`. */
export async function pass(seconds: number) {
  for (const ms of [0, ...Array(seconds).fill(1000)]) {
    await act(() => jest.advanceTimersByTimeAsync(ms));
  }
}

export function apisOf(backend: Backend, templates: string[] = []) {
  async function fetch(url: string, { body, signal }: RequestInit) {
    const answer = await Promise.race([
      backend({
        path: url.split('/api/operators')[1],
        body: body && JSON.parse(String(body)),
      }),
      new Promise((_, reject) =>
        signal?.addEventListener('abort', () => reject(signal.reason)),
      ),
    ]);
    return answer instanceof Response
      ? answer
      : { ok: true, json: async () => answer };
  }
  const entities = templates.map(name => entityOf(`template:default/${name}`));
  return [
    [coreApis.discovery, mockApis.discovery()],
    [coreApis.fetch, { fetch }],
    [catalogApiRef, catalogApiMock({ entities })],
  ] as [ApiRef<any>, any][];
}

/** Renders a view in a legacy app, on an entity's page. */
export function renderView(
  view: ReactElement,
  backend: Backend,
  {
    entity = entityOf(workloadEntityRef(DATABASE)),
    templates,
    apis = [],
  }: {
    entity?: Entity;
    templates?: string[];
    apis?: [ApiRef<any>, unknown][];
  } = {},
) {
  return renderInTestApp(
    <TestApiProvider apis={[...apisOf(backend, templates), ...apis]}>
      <EntityProvider entity={entity}>{view}</EntityProvider>
    </TestApiProvider>,
    {
      mountedRoutes: {
        '/catalog/:namespace/:kind/:name': entityRouteRef,
        '/create/templates/:namespace/:templateName': templateRouteRef,
      },
    },
  );
}

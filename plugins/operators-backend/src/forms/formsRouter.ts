import { HttpAuthService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { MethodName } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  CallOptions,
  OperatorsChoices,
} from '@operator-onboarding/backstage-plugin-operators-node';
import express, { Request, Response } from 'express';
import Router from 'express-promise-router';
import { BackendService } from '../createOperatorsService';

/** Above the service's own limit, which answers with a finding. */
const BODY_LIMIT = '4mb';

type Answer = (request: Request, caller: CallOptions) => Promise<unknown>;

function query(request: Request, name: string): string | undefined {
  const value = request.query[name];
  if (value !== undefined && typeof value !== 'string') {
    throw new InputError(`Give the query parameter \`${name}\` once, as text.`);
  }
  return value || undefined;
}

function requiredQuery(request: Request, name: string): string {
  const value = query(request, name);
  if (value === undefined) {
    throw new InputError(`The query parameter \`${name}\` is missing.`);
  }
  return value;
}

const pickerRoutes = (choices: OperatorsChoices): Record<string, Answer> => ({
  '/recipes': (_, caller) => choices.recipes(caller),
  '/methods': (request, caller) =>
    choices.methods({ recipe: query(request, 'recipe') }, caller),
  '/presets/:recipe/:preset': (request, caller) =>
    choices.presetForm(
      {
        preset: `${request.params.recipe}/${request.params.preset}`,
        cluster: query(request, 'cluster'),
        version: query(request, 'version'),
        method: query(request, 'method') as MethodName | undefined,
        workload: query(request, 'workload'),
      },
      caller,
    ),
  '/operators': (request, caller) =>
    choices.operators({ cluster: query(request, 'cluster') }, caller),
  '/workloads': (request, caller) =>
    choices.workloads(
      {
        cluster: query(request, 'cluster'),
        group: query(request, 'group'),
        kind: query(request, 'kind'),
      },
      caller,
    ),
  '/apps': (request, caller) =>
    choices.apps(requiredQuery(request, 'component'), caller),
  '/clusters': (_, caller) => choices.clusters(caller),
  '/clusters/:cluster/workload': (request, caller) =>
    choices.workloadValues(
      { cluster: request.params.cluster, ref: requiredQuery(request, 'ref') },
      caller,
    ),
  '/clusters/:cluster/namespaces': ({ params }, caller) =>
    choices.namespaces(params.cluster, caller),
  '/clusters/:cluster/storage-classes': ({ params }, caller) =>
    choices.storageClasses(params.cluster, caller),
  '/clusters/:cluster/packages': ({ params }, caller) =>
    choices.packages(params.cluster, caller),
  '/clusters/:cluster/kinds': ({ params }, caller) =>
    choices.kinds(params.cluster, caller),
  '/clusters/:cluster/kinds/:group/:kind': (
    { params: { cluster, group, kind } },
    caller,
  ) => choices.kindSchema({ cluster, group, kind }, caller),
});

/** The routes of the pickers, the preview and the status view. */
export function createFormsRouter(options: {
  operators: BackendService;
  httpAuth: HttpAuthService;
}): express.Router {
  const { operators, httpAuth } = options;
  const respond =
    (answer: Answer) => async (request: Request, response: Response) => {
      const credentials = await httpAuth.credentials(request, {
        allow: ['user', 'service'],
      });
      response.json(await answer(request, { credentials }));
    };

  const router = Router();
  for (const [path, answer] of Object.entries(
    pickerRoutes(operators.choices),
  )) {
    router.get(path, respond(answer));
  }
  router.get(
    '/status',
    respond((_, caller) => operators.status(caller)),
  );
  router.get(
    '/audit',
    respond((_, caller) => operators.audit(caller)),
  );
  router.post(
    '/preview',
    express.json({ limit: BODY_LIMIT }),
    respond(({ body }, caller) => operators.preview(body?.requests, caller)),
  );
  return router;
}

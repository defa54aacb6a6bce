import {
  AuthService,
  BackstageCredentials,
  HttpAuthService,
} from '@backstage/backend-plugin-api';
import {
  InputError,
  NotAllowedError,
  serializeError,
  toError,
} from '@backstage/errors';
import { OperatorsService } from '@operator-onboarding/backstage-plugin-operators-node';
import express from 'express';
import Router from 'express-promise-router';
import { get, has } from 'lodash';
import { z } from 'zod';

/** Far above the service's own limit on requests, which answers with a finding. */
const BODY_LIMIT = '32mb';

const callSchema = z.object({
  caller: z.discriminatedUnion('type', [
    z.object({ type: z.literal('user'), token: z.string() }),
    z.looseObject({
      type: z.literal('service'),
      subject: z.string(),
      allAccessRestrictions: z
        .array(z.tuple([z.string(), z.unknown()]))
        .optional(),
    }),
    z.object({ type: z.literal('none') }),
  ]),
  args: z.array(z.unknown()),
  options: z.record(z.string(), z.unknown()),
});

/** The credentials that the calling plugin was itself given. */
async function credentialsOf(
  caller: z.infer<typeof callSchema>['caller'],
  plugin: BackstageCredentials,
  auth: AuthService,
): Promise<BackstageCredentials> {
  if (caller.type === 'user') {
    return auth.authenticate(caller.token);
  }
  if (caller.type === 'none') {
    return auth.getNoneCredentials();
  }
  // A token on behalf of a service names only the plugin that made it, and
  // would lose the service's subject and its access restrictions.
  const { allAccessRestrictions, ...principal } = caller;
  const restricted = { allAccessRestrictions: new Map(allAccessRestrictions) };
  return { ...plugin, ...restricted, principal };
}

/**
 * Serves the methods of the service to `operatorsServiceRef`. Only backend
 * plugins may call, so that no user gets around the scaffolder's permissions.
 */
export function createServiceRouter(options: {
  operators: OperatorsService;
  auth: AuthService;
  httpAuth: HttpAuthService;
}): express.Router {
  const { operators, auth, httpAuth } = options;
  const router = Router();
  router.post(
    '/service/:method',
    async (request, response) => {
      const plugin = await httpAuth.credentials(request, {
        allow: ['service'],
      });
      if (!plugin.principal.subject.startsWith('plugin:')) {
        throw new NotAllowedError('Only a backend plugin may call this route.');
      }
      response.locals.plugin = plugin;
      return 'next';
    },
    express.json({ limit: BODY_LIMIT }),
    async ({ params, body }, response) => {
      const method =
        has(operators, params.method) && get(operators, params.method);
      const call = callSchema.safeParse(body).data;
      if (typeof method !== 'function' || !call) {
        throw new InputError(
          'The client and the backend of Operator Onboarding differ. Install the same version of each package.',
        );
      }
      const hangUp = new AbortController();
      response.on('close', () => response.writableEnded || hangUp.abort());
      const credentials = await credentialsOf(
        call.caller,
        response.locals.plugin,
        auth,
      );
      // The service's errors travel in a 200: the client must tell them from
      // a plugin that is absent or starting, and they are the caller's to log.
      try {
        const result = await method(...call.args, {
          ...call.options,
          credentials,
          signal: hangUp.signal,
        });
        response.json({ result });
      } catch (cause) {
        const error = serializeError(toError(cause), { includeStack: true });
        response.json({ error });
      }
    },
  );
  return router;
}

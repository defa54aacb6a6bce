import {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import {
  AuthenticationError,
  ConflictError,
  deserializeError,
  InputError,
  NotAllowedError,
  NotFoundError,
  parseErrorResponseBody,
  SerializedError,
  ServiceUnavailableError,
} from '@backstage/errors';
import { get } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';
import { HealthService } from './HealthService';
import {
  CallOptions,
  OperatorsChoices,
  OperatorsService,
} from './OperatorsService';

const PLUGIN_ID = 'operators';

/** A plugin that is still starting holds a request for seconds, then answers 503. */
const ATTEMPTS = 5;
const PAUSE_MS = 1_000;

/** Callers tell these apart with `instanceof`. */
const ERROR_CLASSES = [
  AuthenticationError,
  ConflictError,
  InputError,
  NotAllowedError,
  NotFoundError,
  ServiceUnavailableError,
];

function errorOf(serialized: SerializedError): Error {
  const ErrorClass = ERROR_CLASSES.find(({ name }) => name === serialized.name);
  return ErrorClass
    ? new ErrorClass(serialized.message)
    : deserializeError(serialized);
}

const unanswered = (cause: unknown) =>
  new ServiceUnavailableError(
    `The \`${PLUGIN_ID}\` plugin did not answer`,
    cause,
  );

/** Backstage's own refusals keep their class and words. Anything else is a gateway's, or a fault. */
async function failureOf(response: Response): Promise<Error> {
  const { error } = await parseErrorResponseBody(response);
  return response.status < 500 && error.name !== 'Error'
    ? errorOf(error)
    : unanswered(error.message);
}

/** Whether config tells other backends where the plugin runs. */
function isDeployedApart(config: RootConfigService): boolean {
  const endpoints = config.getOptionalConfigArray('discovery.endpoints') ?? [];
  return endpoints.some(
    endpoint =>
      endpoint.getOptionalStringArray('plugins')?.includes(PLUGIN_ID) &&
      (typeof endpoint.getOptional('target') === 'string' ||
        endpoint.has('target.internal')),
  );
}

export interface OperatorsServiceClientOptions {
  auth: AuthService;
  config: RootConfigService;
  discovery: DiscoveryService;
  /** The service to use in an app that has no `operators` plugin. */
  standalone(): Promise<OperatorsService>;
}

/** Calls the `operators` plugin as this plugin, and says on whose behalf. */
export class OperatorsServiceClient implements OperatorsService {
  readonly preview = this.#remote('preview');
  readonly publish = this.#remote('publish');
  readonly export = this.#remote('export');
  readonly deployed = this.#remote('deployed');
  readonly status = this.#remote('status');

  readonly choices: OperatorsChoices = {
    clusters: this.#remote('choices.clusters'),
    recipes: this.#remote('choices.recipes'),
    methods: this.#remote('choices.methods'),
    presetForm: this.#remote('choices.presetForm'),
    operators: this.#remote('choices.operators'),
    workloads: this.#remote('choices.workloads'),
    workloadValues: this.#remote('choices.workloadValues'),
    apps: this.#remote('choices.apps'),
    namespaces: this.#remote('choices.namespaces'),
    storageClasses: this.#remote('choices.storageClasses'),
    kinds: this.#remote('choices.kinds'),
    kindSchema: this.#remote('choices.kindSchema'),
    packages: this.#remote('choices.packages'),
  };

  readonly health: HealthService = {
    entity: this.#remote('health.entity'),
    fleet: this.#remote('health.fleet'),
    cluster: this.#remote('health.cluster'),
  };

  readonly #options: OperatorsServiceClientOptions;
  /** A gateway also answers 404 while the plugin is down, and the standalone service lacks its modules' checks. */
  #pluginExists: boolean;

  constructor(options: OperatorsServiceClientOptions) {
    this.#options = options;
    this.#pluginExists = isDeployedApart(options.config);
  }

  /** The last argument of every method is its options, with the credentials. */
  #remote(method: string): (...args: unknown[]) => Promise<any> {
    return async (...args) => {
      const response = await this.#post(
        method,
        args.slice(0, -1),
        args.at(-1) as CallOptions,
      );
      if (response.status === 404 && !this.#pluginExists) {
        await response.body?.cancel();
        return get(await this.#options.standalone(), method)(...args);
      }
      if (!response.ok) {
        throw await failureOf(response);
      }
      this.#pluginExists = true;
      // Under Jest, `json()` gives arrays of another realm, which the scaffolder refuses as outputs.
      const { result, error } = JSON.parse(await response.text());
      if (error) {
        throw errorOf(error);
      }
      return result;
    };
  }

  async #post(
    method: string,
    args: unknown[],
    { credentials, signal, ...options }: CallOptions & { signal?: AbortSignal },
  ): Promise<Response> {
    const { auth, discovery } = this.#options;
    const [base, token, caller] = await Promise.all([
      discovery.getBaseUrl(PLUGIN_ID),
      auth.getOwnServiceCredentials().then(own => this.#tokenFor(own)),
      this.#callerOf(credentials),
    ]);
    for (let attempt = 1; ; attempt++) {
      // Secrets and tokens travel in the body, which no request log keeps.
      const response = await fetch(`${base}/service/${method}`, {
        method: 'POST',
        headers: {
          Authorization: `Bearer ${token}`,
          'Content-Type': 'application/json',
        },
        body: JSON.stringify({ caller, args, options }),
        signal,
      }).catch(cause => {
        signal?.throwIfAborted();
        // `fetch` itself says only "fetch failed".
        throw unanswered(cause.cause ?? cause);
      });
      if (response.status !== 503 || attempt === ATTEMPTS) {
        return response;
      }
      await response.body?.cancel();
      await sleep(PAUSE_MS, undefined, { signal });
    }
  }

  async #callerOf(credentials: BackstageCredentials): Promise<unknown> {
    if (this.#options.auth.isPrincipal(credentials, 'user')) {
      return { type: 'user', token: await this.#tokenFor(credentials) };
    }
    // Backstage keeps here which other plugins a restricted token may reach.
    const { allAccessRestrictions = [] } = credentials as {
      allAccessRestrictions?: Map<string, unknown>;
    };
    return {
      ...(credentials.principal as object),
      allAccessRestrictions: [...allAccessRestrictions],
    };
  }

  async #tokenFor(onBehalfOf: BackstageCredentials): Promise<string> {
    const { token } = await this.#options.auth.getPluginRequestToken({
      onBehalfOf,
      targetPluginId: PLUGIN_ID,
    });
    return token;
  }
}

import express, { NextFunction, Request, Response } from 'express';
import { omitBy } from 'lodash';
import { KeyObject, verify } from 'node:crypto';
import { send, tokenOf } from '../standIn/answers';
import { ApiError, invalid, notFound } from '../standIn/ApiError';
import { GithubRepository } from './GithubRepository';
import { gitRoutes } from './gitRoutes';
import { pullRoutes } from './pullRoutes';
import { Account } from './Route';
import { violationOf } from './violationOf';

export interface GithubState {
  owner: string;
  repositories: Map<string, GithubRepository>;
  accounts: Account[];
  app: { publicKey: KeyObject; account: Account };
  violations: string[];
}

type Handler = (
  request: Request,
  response: Response,
  parameters: Record<string, any>,
) => unknown;

/** These parameters may hold slashes. */
const WILDCARD = /\{(ref|path|basehead)\}/g;

function authenticate(state: GithubState, request: Request): Account {
  const account = state.accounts.find(
    ({ token }) => token === tokenOf(request),
  );
  if (account) {
    return account;
  }
  if (tokenOf(request)) {
    throw new ApiError(401, 'Bad credentials');
  }
  return notFound();
}

function authenticateApp(state: GithubState, request: Request): void {
  const [header, claims, signature = ''] = tokenOf(request).split('.');
  const signed = Buffer.from(`${header}.${claims}`);
  if (
    !verify(
      'sha256',
      signed,
      state.app.publicKey,
      Buffer.from(signature, 'base64url'),
    )
  ) {
    throw new ApiError(401, 'A JSON web token could not be decoded');
  }
}

function handlersOf(state: GithubState): Record<string, Handler> {
  const handlers: Record<string, Handler> = {
    'GET /user'(request) {
      const { login, isApp } = authenticate(state, request);
      if (isApp) {
        throw new ApiError(403, 'Resource not accessible by integration');
      }
      return { login };
    },
    'GET /app/installations'(request) {
      authenticateApp(state, request);
      return [{ id: 1, account: { login: state.owner } }];
    },
    'POST /app/installations/{installation_id}/access_tokens'(request) {
      authenticateApp(state, request);
      return {
        token: state.app.account.token,
        expires_at: new Date(Date.now() + 3_600_000).toISOString(),
        repository_selection: 'all',
      };
    },
  };
  for (const [route, handle] of Object.entries({
    ...gitRoutes,
    ...pullRoutes,
  })) {
    const fullRoute = route.replace(' ', ' /repos/{owner}/{repo}');
    handlers[fullRoute] = (request, response, parameters) => {
      const account = authenticate(state, request);
      const slug = `${parameters.owner}/${parameters.repo}`;
      const repo = state.repositories.get(slug) ?? notFound();
      if (request.method !== 'GET' && !account.push) {
        throw new ApiError(
          403,
          'Resource not accessible by personal access token',
        );
      }
      const api = `http://${request.get('host')}/api/v3/repos/${slug}`;
      const { accounts } = state;
      return handle({
        repo,
        account,
        accounts,
        parameters,
        body: request.body,
        api,
        response,
      });
    };
  }
  return handlers;
}

/** The one GraphQL query of `publish:github:pull-request`: a branch's open pull request. */
async function answerBranchQuery(state: GithubState, request: Request) {
  authenticate(state, request);
  const { owner, repo, head } = request.body.variables;
  const repository = state.repositories.get(`${owner}/${repo}`) ?? notFound();
  const edges = (await repository.pullRequests())
    .filter(pull => pull.head.ref === head)
    .map(pull => ({ node: { number: pull.number, url: pull.html_url } }));
  const exists = await repository.bare.head(head);
  const ref = exists ? { associatedPullRequests: { edges } } : null;
  return { data: { repository: { ref } } };
}

/** GitHub's API, at the paths of GitHub Enterprise. */
export function createApi(state: GithubState): express.Express {
  const app = express()
    .disable('etag')
    .use(express.json({ limit: '40mb', type: () => true }));
  const reject = (violation: string) => {
    state.violations.push(violation);
    invalid(violation);
  };

  for (const [route, handle] of Object.entries(handlersOf(state))) {
    const [method, path] = route.split(' ');
    const pattern = path
      .replace(WILDCARD, ':$1(*)')
      .replace(/\{(\w+)\}/g, ':$1');
    const answer = async (request: Request, response: Response) => {
      const named = omitBy(request.params, (_, name) => /^\d/.test(name));
      const parameters = { ...request.query, ...named };
      const violation = violationOf(route, { parameters, body: request.body });
      const reply = await (violation
        ? reject(violation)
        : handle(request, response, parameters));
      send(response, reply);
    };
    app[method.toLowerCase() as 'get'](
      `/api/v3${pattern}`,
      (request, response, next) => answer(request, response).catch(next),
    );
  }

  return app
    .post('/api/graphql', (request, response, next) =>
      answerBranchQuery(state, request).then(
        reply => response.json(reply),
        next,
      ),
    )
    .use(({ method, path }: Request) =>
      reject(`${method} ${path} is not served`),
    )
    .use(
      (
        error: ApiError,
        _request: Request,
        response: Response,
        _next: NextFunction,
      ) => {
        const { status = 500, message, errors } = error;
        response.status(status).json({ message, errors });
      },
    );
}

import { InputError } from '@backstage/errors';
import {
  DefaultGithubCredentialsProvider,
  ScmIntegrations,
} from '@backstage/integration';
import { GitHostProvider } from '@operator-onboarding/backstage-plugin-operators-node';
import { ApiClients } from '../api/ApiClients';
import { parsePullRequestEvent, parsePush } from '../parseEvents';
import { addressOf } from '../RepositoryAddress';
import { GithubHost, Seen } from './GithubHost';

export function githubProvider(
  integrations: ScmIntegrations,
  clients: ApiClients,
): GitHostProvider {
  const credentials =
    DefaultGithubCredentialsProvider.fromIntegrations(integrations);
  const seen: Seen = { defaultBranches: new Map(), missingBranches: new Set() };
  return {
    connect(repository, options) {
      const { url } = repository;
      const config = integrations.github.byUrl(url)?.config;
      if (!config) {
        return undefined;
      }
      if (!config.apiBaseUrl) {
        throw new InputError(
          `The GitHub integration for ${config.host} has no \`apiBaseUrl\`. Set it in \`integrations.github\`.`,
        );
      }
      const client = clients.create({
        ...options,
        baseUrl: config.apiBaseUrl,
        repository: url,
        authorization: async () =>
          (await credentials.getCredentials({ url })).headers?.Authorization,
      });
      const appIds = async () =>
        !options.token &&
        (await credentials.getCredentials({ url })).type === 'app'
          ? config.apps?.map(app => app.appId)
          : undefined;
      return new GithubHost(client, addressOf(repository), { seen, appIds });
    },
    pushes: {
      topic: 'github.push',
      parse: payload => parsePush(payload, 'repository.html_url'),
    },
    pullRequestEvents: {
      topic: 'github.pull_request',
      parse: payload =>
        parsePullRequestEvent(payload, 'pull_request.base.repo.html_url'),
    },
  };
}

import express from 'express';
import { randomUUID } from 'node:crypto';
import { Files } from '../process/files';
import { HostedRepository } from '../standIn/HostedRepository';
import { FaultProxy } from '../standIn/startFaultProxy';
import { startStandIn } from '../standIn/startStandIn';
import { createApi, GitlabState } from './createApi';

export interface Gitlab {
  /** With its base path. */
  url: string;
  /** An entry for Backstage's `integrations.gitlab`. */
  integration: Record<'host' | 'baseUrl' | 'apiBaseUrl' | 'token', string>;
  /** Every request passes through it. */
  proxy: FaultProxy;
  /** The quick actions, forced commits and unknown routes that it was sent. */
  violations: string[];
  /** Creates the private `platform/team/<name>` with one commit on `main`, or empty with no files. */
  createRepository(name: string, files?: Files): Promise<HostedRepository>;
  /** Creates a Developer of the group, or a Reporter. */
  createUser(username: string, rights?: { push: boolean }): { token: string };
  stop(): Promise<void>;
}

// A base path and a subgroup make the hardest URLs that GitLab has.
const BASE_PATH = '/lab';
const GROUP = 'platform/team';

/** Starts a stand-in for GitLab, which keeps real Git repositories. */
export async function startGitlab(): Promise<Gitlab> {
  const state: GitlabState = {
    repositories: new Map(),
    accounts: [],
    violations: [],
  };
  const host = await startStandIn({
    api: express().disable('etag').use(BASE_PATH, createApi(state)),
    repositories: state.repositories,
    newRepository(origin, name, bare) {
      const slug = `${GROUP}/${name}`;
      const webUrl = `${origin}${BASE_PATH}/${slug}`;
      return new HostedRepository(webUrl, slug, bare, '-/merge_requests');
    },
  });
  const url = host.proxy.url + BASE_PATH;

  const createUser: Gitlab['createUser'] = (
    username,
    { push } = { push: true },
  ) => {
    const token = `glpat-${randomUUID()}`;
    const id = state.accounts.length + 1;
    state.accounts.push({ id, username, token, push });
    return { token };
  };

  return {
    ...host,
    url,
    integration: {
      host: new URL(url).host,
      baseUrl: url,
      apiBaseUrl: `${url}/api/v4`,
      token: createUser('sandbox').token,
    },
    violations: state.violations,
    createUser,
  };
}

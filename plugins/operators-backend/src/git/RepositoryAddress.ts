import { RepositorySettings } from '@operator-onboarding/backstage-plugin-operators-core';

export interface RepositoryAddress {
  url: string;
  owner: string;
  repo: string;
  branch?: string;
}

export function addressOf({
  url,
  branch,
}: RepositorySettings): RepositoryAddress {
  const [owner, repo] = url.split('/').slice(-2);
  return { url, owner, repo, branch };
}

/** What to compare with an event's URL. Behind a proxy, a host writes its own address otherwise than config does. */
export function slugOf(url: string): string {
  const { owner, repo } = addressOf({ url });
  return `${owner}/${repo}`.toLowerCase();
}

/** Encodes a path or a branch name for a URL, keeping its slashes. */
export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

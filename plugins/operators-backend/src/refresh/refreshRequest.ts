import { NotAllowedError } from '@backstage/errors';
import { Subject } from '@operator-onboarding/backstage-plugin-operators-core';
import { MAX_AGE_MS } from '@operator-onboarding/backstage-plugin-operators-io';
import { admitRequests } from '../changes/admitRequests';
import { audited, identitiesOf } from '../changes/audited';
import { outlineRequests } from '../changes/outlineRequests';
import { prepareChange } from '../changes/prepareChange';
import { OpenPullRequest } from '../git/OpenPullRequests';
import { Access } from '../permissions/Access';
import { publish } from '../publish/publish';
import { ServiceContext } from '../ServiceContext';
import { OpenRequest } from './OpenRequests';

function requireNoNewSubject(now: Subject[], then: Subject[]): void {
  const added = now.find(
    ({ name, cluster }) =>
      !then.some(each => each.name === name && each.cluster === cluster),
  );
  if (added) {
    throw new NotAllowedError(
      `It would now also change \`${added.name}\` on \`${added.cluster}\`.`,
    );
  }
}

/**
 * Plans a pull request's requests again, under the rights that their sender
 * had, and updates it if it is in conflict. The plugin's own credentials serve
 * only to read the catalog.
 */
export async function refreshRequest(
  context: ServiceContext,
  { requests, digest, requester, decisions, subjects }: OpenRequest['sent'],
  { branch, url }: OpenPullRequest,
  signal?: AbortSignal,
): Promise<void> {
  const { auth, config, git, logger } = context;
  const credentials = await auth.getOwnServiceCredentials();
  await audited(context, 'operators-refresh', credentials, async record => {
    record({ onBehalfOf: requester, url, requests: identitiesOf(requests) });
    const admitted = await admitRequests(context, requests, {
      credentials,
      access: Access.from(decisions),
      maxAgeMs: MAX_AGE_MS.publish,
    });
    const change = await prepareChange(context, admitted, {
      credentials,
      fresh: true,
      anyCommit: true,
    });
    const { outcome, commit } = await publish({
      git,
      settings: change.repository.settings,
      branch,
      async plan(snapshot) {
        const plan = await change.plan(snapshot);
        requireNoNewSubject(plan.subjects, subjects);
        return plan;
      },
      requester,
      request: { ...outlineRequests(config, requests), digest },
      unattended: { url },
      secrets: {},
      logger,
      signal,
    });
    record({ outcome, commit });
  });
}

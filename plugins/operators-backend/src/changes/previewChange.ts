import { Preview } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Refusal,
  warning,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { MAX_AGE_MS } from '@operator-onboarding/backstage-plugin-operators-io';
import { PreviewOptions } from '@operator-onboarding/backstage-plugin-operators-node';
import { noop } from 'lodash';
import { stalenessOf } from '../fleet/staleness';
import { tryEncryption } from '../secrets/tryEncryption';
import { ServiceContext } from '../ServiceContext';
import { admitRequests } from './admitRequests';
import { requesterOf } from './audited';
import { overlappingPullRequests } from './overlappingPullRequests';
import { prepareChange } from './prepareChange';

/** Long enough to serve a burst of previews. */
const PULL_REQUESTS_TTL_MS = 5_000;

export async function previewChange(
  context: ServiceContext,
  requests: unknown,
  options: PreviewOptions,
): Promise<Preview> {
  try {
    const admitted = await admitRequests(context, requests, {
      credentials: options.credentials,
      maxAgeMs: options.fresh ? MAX_AGE_MS.fresh : MAX_AGE_MS.form,
    });
    const change = await prepareChange(context, admitted, options);
    const { settings, snapshot } = change.repository;
    const [home] = context.fleet.claimants(admitted.clusters[0]);
    const head = home && context.fleet.lastHead(home);
    const { gitReadAt, problems } = stalenessOf(head ? [head] : []);
    const base = head?.clusters?.get(admitted.clusters[0])?.branch;
    const readOpen = async () => {
      const maxAgeMs = options.fresh ? 0 : PULL_REQUESTS_TTL_MS;
      const pulls = await context.git.openPullRequests(settings, maxAgeMs);
      return pulls.filter(pull => pull.base === base);
    };
    // A host that is down has a warning of its own, and is not waited for.
    const open = problems.length > 0 ? Promise.resolve([]) : readOpen();
    open.catch(noop);
    const plan = await change.plan(snapshot);
    const asked = {
      repository: change.repository,
      requests: admitted.requests,
      requester: requesterOf(context, options.credentials),
      plan,
    };
    const stale = problems.map(message =>
      warning(
        'repository-stale',
        message,
        'The pull request can be opened once the host answers again.',
      ),
    );
    return {
      repository: settings.url,
      gitReadAt,
      commit: plan.commit,
      title: plan.title,
      summary: plan.summary,
      files: await change.repository.run('diffs', plan.changes),
      rollout: plan.rollout,
      connect: plan.connect,
      promotion: plan.promotion,
      findings: [
        ...stale,
        ...plan.findings,
        ...(await overlappingPullRequests(context, asked, open)),
        ...(await tryEncryption(plan, snapshot)),
      ],
    };
  } catch (cause) {
    if (!(cause instanceof Refusal)) {
      throw cause;
    }
    const { findings } = cause;
    return {
      repository: '',
      commit: '',
      title: '',
      files: [],
      rollout: [],
      findings,
    };
  }
}

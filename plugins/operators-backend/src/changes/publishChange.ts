import {
  Finding,
  operatorEntityRef,
  parseObjectRef,
  workloadEntityRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  branchName,
  Subject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { MAX_AGE_MS } from '@operator-onboarding/backstage-plugin-operators-io';
import {
  PublishOptions,
  PublishResult,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { compact, partition, pick, uniq } from 'lodash';
import { publish } from '../publish/publish';
import { withoutSecretNames } from '../refresh/withoutSecretNames';
import { ServiceContext } from '../ServiceContext';
import { admitRequests } from './admitRequests';
import { audited, identitiesOf, requesterOf } from './audited';
import { outlineRequests } from './outlineRequests';
import { planAhead } from './planAhead';
import { prepareChange } from './prepareChange';

/** Options come over HTTP, so only these reach `publish`. */
const PASSED_ON = [
  'reviewers',
  'teamReviewers',
  'labels',
  'draft',
  'token',
  'dryRun',
  'signal',
] as const;

function entityRefsOf(subjects: Subject[]): string[] {
  const [workloads, operators] = partition(subjects, { type: 'workload' });
  return uniq([
    ...workloads
      .flatMap(({ name }) => parseObjectRef(name) ?? [])
      .map(workloadEntityRef),
    // An operator comes after its prerequisites, and matters more than they do.
    ...operators.reverse().map(({ name }) => operatorEntityRef(name)),
  ]);
}

/** For a change that nobody asked for: its own branch, and a note that says why it was made. */
interface Proposal {
  branch: string;
  reason: Finding;
}

export function publishChange(
  context: ServiceContext,
  requests: unknown,
  options: PublishOptions,
  proposal?: Proposal,
): Promise<PublishResult> {
  const { credentials, secrets = {} } = options;
  const { git, logger, openRequests } = context;
  return audited(context, 'operators-publish', credentials, async record => {
    const admitted = await admitRequests(context, requests, {
      credentials,
      maxAgeMs: MAX_AGE_MS.publish,
    });
    record({ requests: identitiesOf(admitted.requests) });
    const change = await prepareChange(context, admitted, {
      credentials,
      fresh: true,
      anyCommit: true,
    });
    const { settings } = change.repository;
    record({ repository: settings.url });
    const planOn = planAhead(change);
    const requester = requesterOf(context, credentials);
    const request = outlineRequests(context.config, admitted.requests);
    const { plan, ...published } = await publish({
      ...pick(options, PASSED_ON),
      git,
      settings,
      branch: proposal?.branch ?? branchName(admitted.requests),
      async plan(snapshot) {
        const { findings, ...planned } = await planOn(snapshot);
        return {
          ...planned,
          findings: compact([proposal?.reason, ...findings]),
        };
      },
      requester,
      request,
      secrets,
      logger,
    });
    const { title, branch, findings, subjects, firstOfTwo } = plan;
    if (published.number !== undefined) {
      const key = { repository: settings.url, number: published.number };
      // Two kinds must not refresh themselves. The integration's credentials may allow more
      // than a user's token, and a promotion would take whatever its source has gained since.
      const kept =
        options.token || plan.promotion
          ? openRequests?.remove(key)
          : openRequests?.save({
              ...key,
              checkedCommit: plan.commit,
              sent: {
                requests: withoutSecretNames(admitted.requests),
                digest: request.digest,
                requester,
                decisions: admitted.access.decisions,
                subjects,
              },
            });
      await kept?.catch(cause =>
        logger.warn(`${published.url} will not refresh itself`, cause),
      );
    }
    const entityRefs = entityRefsOf(subjects);
    record({ ...published, entityRefs });
    return {
      ...published,
      repository: settings.url,
      firstOfTwo,
      title,
      branch,
      findings,
      entityRefs,
    };
  });
}

import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  Finding,
  operatorEntityRef,
  parseObjectRef,
  PromoteRequest,
  workloadEntityRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  error,
  PlanInput,
  Refusal,
  sourceKeyOf,
  warning,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { CallOptions } from '@operator-onboarding/backstage-plugin-operators-node';
import { untilAborted } from '../git/concurrency';
import { HealthAccess } from '../health/HealthAccess';
import { RepositoryModel } from '../model/RepositoryModel';
import { ownerOf } from '../permissions/ownerOf';
import { ServiceContext } from '../ServiceContext';
import { Admitted } from './admitRequests';
import { Freshness, locateRepository } from './locateRepository';

/** How long a plan waits for the source's health. */
const PATIENCE_MS = 5_000;

const place = { field: 'from' };

const entityRefOf = (request: PromoteRequest): string =>
  'operator' in request
    ? operatorEntityRef(request.operator)
    : workloadEntityRef(parseObjectRef(request.workload)!);

const nameOf = (request: PromoteRequest): string =>
  'operator' in request ? request.operator : request.workload;

/** Points a refusal about the field `clusters` at the field `from`. */
const aboutSource = ({ findings }: Refusal): Refusal =>
  new Refusal(
    ...findings.map(finding => ({
      ...finding,
      message: finding.message.replace(/^`clusters`/, '`from`'),
      place: { ...finding.place, ...place },
    })),
  );

/** Refuses a caller who may neither manage the source nor see it on its entity's page. */
async function requireReadable(
  context: ServiceContext,
  { access }: Admitted,
  request: PromoteRequest,
  home: RepositoryModel,
  credentials: BackstageCredentials,
): Promise<void> {
  const { from } = request;
  const subjects = await home.run('existingSubjects', [
    { ...request, clusters: [from] },
  ]);
  const manages =
    access.mightManage({ cluster: from }) &&
    subjects.every(subject =>
      access.allows(subject.type, {
        ...subject,
        owner: ownerOf(subject, context.settings.defaultOwner),
      }),
    );
  if (manages) {
    return;
  }
  await new HealthAccess(context)
    .requireEntity(entityRefOf(request), credentials)
    .catch(cause => {
      if (!['NotAllowedError', 'NotFoundError'].includes(cause.name)) {
        throw cause;
      }
      throw new Refusal(
        error(
          'not-allowed',
          `You may not read \`${nameOf(request)}\` on \`${from}\`.`,
          'It takes the permission to manage it there, or both `catalog.entity.read` for its entity and `kubernetes.resources.read`.',
          place,
        ),
      );
    });
}

async function warnUnlessHealthy(
  { health }: ServiceContext,
  request: PromoteRequest,
  credentials: BackstageCredentials,
): Promise<Finding[]> {
  const { from } = request;
  const unknown = (why: string) =>
    warning(
      'source-unhealthy',
      `Whether it works on \`${from}\` is not known. ${why}`,
      'Check it there before you merge.',
      place,
    );
  try {
    const { verdict, headline } = await untilAborted(
      health.entity(
        { entityRef: entityRefOf(request), cluster: from },
        { credentials },
      ),
      AbortSignal.timeout(PATIENCE_MS),
    );
    if (verdict === 'healthy') {
      return [];
    }
    return [
      verdict === 'unknown'
        ? unknown(headline)
        : warning(
            'source-unhealthy',
            `It is ${verdict} on \`${from}\`, so what is promoted is not shown to work. ${headline}`,
            'Wait until it is healthy there, or mend that first.',
            place,
          ),
    ];
  } catch (cause) {
    return [unknown(toError(cause).message)];
  }
}

/** Authorises the sources of promotions, and reads those that the target's repository and branch do not hold. */
export async function readPromotionSources(
  context: ServiceContext,
  admitted: Admitted,
  target: RepositoryModel,
  { credentials, fresh }: CallOptions & Freshness,
): Promise<Pick<PlanInput, 'sources'> & { warnings: Promise<Finding[]> }> {
  const { requests, access, maxAgeMs } = admitted;
  const promotions = requests.filter(each => each.verb === 'promote');
  const sources: PlanInput['sources'] = {};
  for (const request of promotions) {
    const home = await locateRepository(context.fleet, [request.from], {
      fresh,
      access,
    }).catch(cause => {
      throw cause instanceof Refusal ? aboutSource(cause) : cause;
    });
    await requireReadable(context, admitted, request, home, credentials);
    if (home !== target) {
      const { source, findings } = await context.facts.run({
        topic: `source ${request.from}`,
        maxAgeMs,
        run: known => home.runWithFacts('promotionSource', request, known),
      });
      if (!source) {
        throw new Refusal(...findings);
      }
      sources[sourceKeyOf(request)] = source;
    }
  }
  const warnings = Promise.all(
    promotions.map(each => warnUnlessHealthy(context, each, credentials)),
  );
  return { sources, warnings: warnings.then(all => all.flat()) };
}

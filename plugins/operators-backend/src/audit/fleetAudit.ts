import {
  AuditFinding,
  FleetAudit,
  stringifyObjectRef,
  workloadEntityRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { bySeverity } from '@operator-onboarding/backstage-plugin-operators-core';
import { MAX_AGE_MS } from '@operator-onboarding/backstage-plugin-operators-io';
import { CallOptions } from '@operator-onboarding/backstage-plugin-operators-node';
import { compact, groupBy, omit, sortBy, uniq, uniqBy } from 'lodash';
import { HealthAccess } from '../health/HealthAccess';
import { RepositoryModel } from '../model/RepositoryModel';
import { Audited } from '../model/tasks/audit';
import { Access } from '../permissions/Access';
import { ownerOf } from '../permissions/ownerOf';
import { ServiceContext } from '../ServiceContext';

const MOST_FINDINGS = 500;
/** A model lasts until the next commit, but a CRD that failed to download deserves another try. */
const AUDIT_TTL_MS = 5 * 60_000;

const audits = new WeakMap<
  RepositoryModel,
  { until: number; running: Promise<Audited[]> }
>();

function auditOf({ facts }: ServiceContext, model: RepositoryModel) {
  if (Date.now() >= (audits.get(model)?.until ?? 0)) {
    const running = facts.run({
      topic: `audit ${model.settings.url}`,
      maxAgeMs: MAX_AGE_MS.form,
      run: known => model.runWithFacts('audit', undefined, known),
    });
    running.catch(() => audits.delete(model));
    audits.set(model, { until: Date.now() + AUDIT_TTL_MS, running });
  }
  return audits.get(model)!.running;
}

/** One entry for a fault that several clusters get from the same line. */
function merged(
  repository: string,
  same: Audited[],
  mayMend: (each: Audited) => boolean,
): AuditFinding {
  const [{ finding, workload, mend }] = same;
  const clusters = uniq(compact(same.map(each => each.finding.place.cluster)));
  return {
    ...finding,
    place: omit(finding.place, 'cluster'),
    repository,
    clusters,
    ...(workload &&
      mend &&
      same.every(mayMend) && {
        request: {
          verb: 'update',
          workload: stringifyObjectRef(workload.ref),
          clusters,
          mend: [mend],
        },
      }),
  };
}

/**
 * A workload's findings are for whoever may read its entity. The others quote
 * any file, so they are for whoever may manage the cluster's operators.
 */
export async function fleetAudit(
  context: ServiceContext,
  { credentials }: CallOptions,
): Promise<FleetAudit> {
  const health = new HealthAccess(context);
  await health.requireClusters(credentials);
  const [access, { clusters }] = await Promise.all([
    Access.of(context.permissions, credentials),
    context.fleet.clusters(),
  ]);
  const mayMend = ({ finding, workload }: Audited) =>
    access.allows('workload', {
      cluster: finding.place.cluster!,
      namespace: workload!.ref.namespace,
      owner: ownerOf(workload!, context.settings.defaultOwner),
    });

  const ofModel = async (model: RepositoryModel) => {
    const served = clusters
      .filter(({ repository }) => repository === model)
      .map(({ name }) => name);
    const all = (await auditOf(context, model)).filter(
      ({ finding: { place } }) =>
        !model.otherBranchOf(place.cluster ?? '') &&
        (!place.cluster || served.includes(place.cluster)),
    );
    const readable = new Set(
      await health.readable(
        all.filter(({ workload }) => workload),
        ({ workload }) => workloadEntityRef(workload!.ref),
        credentials,
      ),
    );
    const shown = all.filter(each => {
      const { cluster } = each.finding.place;
      return each.workload
        ? readable.has(each)
        : (cluster ? [cluster] : served).every(name =>
            access.allows('operator', { cluster: name }),
          );
    });
    return Object.values(
      groupBy(shown, ({ finding: { message, place } }) =>
        JSON.stringify([message, omit(place, 'cluster')]),
      ),
    ).map(same => merged(model.settings.url, same, mayMend));
  };

  const models = uniqBy(clusters, 'repository').map(each => each.repository);
  const findings = sortBy(
    (await Promise.all(models.map(ofModel))).flat(),
    bySeverity,
  );
  return {
    findings: findings.slice(0, MOST_FINDINGS),
    omitted: Math.max(0, findings.length - MOST_FINDINGS),
  };
}

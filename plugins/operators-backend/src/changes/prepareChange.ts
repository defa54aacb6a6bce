import {
  Plan,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { CallOptions } from '@operator-onboarding/backstage-plugin-operators-node';
import { ServiceContext } from '../ServiceContext';
import { Admitted } from './admitRequests';
import { Freshness, locateRepository } from './locateRepository';
import { readPromotionSources } from './promotionSources';
import { resolveEntities } from './resolveEntities';
import { runCustomChecks } from './runCustomChecks';
import { RepositoryModel } from '../model/RepositoryModel';

export interface PreparedChange {
  repository: RepositoryModel;
  /** Plans on any commit of that repository, and authorises the result. `signal` stops it between two rounds. */
  plan(snapshot: Snapshot, signal?: AbortSignal): Promise<Plan>;
}

/**
 * The one way to a plan, so that a preview, a dry run and a pull request
 * cannot differ in what they check. It and `plan` throw a Refusal.
 */
export async function prepareChange(
  context: ServiceContext,
  admitted: Admitted,
  { credentials, fresh, anyCommit }: CallOptions & Freshness,
): Promise<PreparedChange> {
  const { catalog, extensions, fleet } = context;
  const { workloadKinds } = context.settings;
  const { requests, clusters, access, authorize, run } = admitted;
  const [located, { apps, findings }] = await Promise.all([
    locateRepository(fleet, clusters, { fresh, anyCommit, access }),
    resolveEntities(catalog, requests, credentials),
  ]);
  const { sources, warnings } = await readPromotionSources(
    context,
    admitted,
    located,
    { credentials, fresh },
  );
  return {
    repository: located,
    async plan(snapshot, signal) {
      const repository = await fleet.model(located, snapshot);
      // A plan that stops early names no subjects, yet its findings quote Git.
      authorize(await repository.run('existingSubjects', requests));
      const plan = await run(facts => {
        signal?.throwIfAborted();
        return repository.runWithFacts(
          'plan',
          { requests, apps, workloadKinds, sources },
          facts,
        );
      });
      const custom = await runCustomChecks(extensions.checks, {
        repository: repository.settings.url,
        objects: plan.objects,
      });
      return {
        ...plan,
        findings: [
          ...custom,
          ...plan.findings,
          ...findings,
          ...(await warnings),
        ],
      };
    },
  };
}

import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { Repository } from '../repository/types';
import { Draft } from './Draft';
import { ProposedEdits } from './types';
import { isOrWaitsFor } from './units';
import { WRITERS } from './writers';

/** Makes a unit wait for another, or says why that order is not guaranteed. */
export function addDependency(
  repository: Repository,
  clusterName: string,
  unit: ObjectRef,
  on: ObjectRef,
): ProposedEdits {
  const draft = new Draft(repository, clusterName);
  const { cluster, edits } = draft;
  const waiting = cluster.unit(unit);
  if (!waiting || isOrWaitsFor(cluster, waiting, on)) {
    return { edits, findings: [] };
  }
  const findings = WRITERS[cluster.engine].order(draft, waiting, on);
  return { edits: findings.length > 0 ? new Map() : edits, findings };
}

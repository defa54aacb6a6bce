import {
  Finding,
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { warning } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { shellCommand } from '../../base/shellCommand';
import { SYNC_WAVE } from '../../engines/argocd/argoAnnotations';
import { StageRole } from '../../methods/stage';
import { Cluster, Unit } from '../../repository/types';
import { mostCommon } from '../neighbours';
import { isOrWaitsFor } from '../units';

const WAVES: Record<StageRole, number> = {
  namespaces: -2,
  credentials: -1,
  placement: -1,
  operator: 0,
  overrides: 0,
  workload: 1,
};

const waveOf = (application?: KubernetesObject) =>
  Number(application?.metadata.annotations?.[SYNC_WAVE]) || 0;

/** The neighbours' wave, or a later one where the stage waits for that. */
export function waveFor(
  cluster: Cluster,
  role: StageRole,
  neighbours: KubernetesObject[],
  after: ObjectRef[],
): number {
  const usual = mostCommon(neighbours.map(other => String(waveOf(other))));
  return Math.max(
    WAVES[role] < 0 ? WAVES[role] : Math.max(WAVES[role], Number(usual ?? 0)),
    ...after.map(ref => waveOf(cluster.unit(ref)?.object) + 1),
  );
}

/** For a new Application in an entry point that no Application applies. */
export function appliedByHand(cluster: Cluster, path: string): Finding {
  return warning(
    'applied-by-hand',
    `No Application in Git applies \`${cluster.entryPoint}\`, so the merge alone may not create \`${path}\`.`,
    `Unless an Application outside Git applies it, run \`${shellCommand(['kubectl', 'apply', '-f', path])}\` after the merge.`,
    { path },
  );
}

/** Argo CD's own limit for an automated sync. */
const DEFAULT_RETRIES = 5;

/** An Application that gives up early may fail before what it needs is there. */
export function unorderedFindings(
  cluster: Cluster,
  unit: Unit,
  after: ObjectRef[],
): Finding[] {
  const awaited = after.filter(ref => !isOrWaitsFor(cluster, unit, ref));
  const { automated, retry } = unit.object?.spec?.syncPolicy ?? {};
  const limit = retry?.limit ?? DEFAULT_RETRIES;
  const persists = automated && (limit < 0 || limit > DEFAULT_RETRIES);
  if (awaited.length === 0 || persists) {
    return [];
  }
  const names = quotedList(awaited.map(({ name }) => name));
  const habit = automated
    ? `gives up after ${limit} retries`
    : 'is synced by hand';
  const owner = unit.generator ? "the ApplicationSet's template" : 'it';
  return [
    warning(
      'order-not-guaranteed',
      `The Application \`${unit.ref.name}\` does not wait for ${names}, and ${habit}.`,
      `Run \`argocd app sync ${unit.ref.name}\` once those are healthy, or give ${owner} automated sync with a higher \`retry.limit\`.`,
      {
        cluster: cluster.name,
        path: (unit.generator ?? unit).declaredAt?.path,
      },
    ),
  ];
}

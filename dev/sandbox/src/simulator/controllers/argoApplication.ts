import { differenceBy, groupBy, isEqual, merge, pick, sortBy } from 'lodash';
import {
  buildApplication,
  sourcesOf,
} from '../../build/argocd/buildApplication';
import { isOwn } from '../../build/BuildContext';
import { isCrd } from '../../kubernetes/crds';
import { groupOf, idOf, Manifest, ref } from '../../kubernetes/manifests';
import { buildContextOf } from '../buildContextOf';
import { Condition, inProgress, now, Progress, worstOf } from '../conditions';
import { Cluster, Controller } from '../Controller';
import { evaluateHealth } from '../evaluateHealth';
import { chartObjects } from '../standIns/chartObjects';
import {
  annotation,
  compare,
  comparedTo,
  revisionsOf,
  stillTracked,
  Synced,
} from './argoComparison';
import { checkLiveProject, keepFor } from './argoPermissions';

const HEALTH = {
  Current: 'Healthy',
  InProgress: 'Progressing',
  Failed: 'Degraded',
};

/** What each Application has synced, by its uid. */
const history = new Map<string, Synced>();

/** Argo CD's Applications. As in a stock install, a wave does not wait for a child Application. */
export const argoApplication: Controller = {
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'Application',
  async reconcile(application, cluster) {
    if (annotation(application, 'skip-reconcile') === 'true') return;
    const uncompared =
      (type: string, prefix = '') =>
      ({ message }: Error) => ({
        sync: { status: 'Unknown', comparedTo: comparedTo(application) },
        conditions: [{ type, message: prefix + message } as Condition],
      });
    const status = await checkLiveProject(application, [], cluster.live).then(
      () =>
        cluster
          .build(application, () => build(application, cluster))
          .then(
            desired => follow(application, desired, cluster),
            uncompared('ComparisonError', 'Failed to load target state: '),
          ),
      uncompared('InvalidSpecError'),
    );
    await cluster.live.setStatus(application, {
      ...pick(application.status, 'health', 'operationState'),
      ...status,
    });
  },
};

/** Compares an Application with Git, whether or not it may sync. */
async function follow(
  application: Manifest,
  desired: Manifest[],
  cluster: Cluster,
): Promise<object> {
  const { uid } = application.metadata;
  const { automated } = application.spec.syncPolicy ?? {};
  const revisions = revisionsOf(application, cluster.checkout.commit);
  const isAutomated = automated && automated.enabled !== false;
  // The owners of a clone are taken to press Sync.
  const maySync = isAutomated || cluster.live.isInherited(application);
  const operation = maySync && (await operate(application, desired, cluster));
  const { built = [], applied = [], left = [] } = history.get(uid) ?? {};
  const { isSynced, resources } = compare(desired, {
    built,
    applied,
    left: await stillTracked(application, left, cluster.live),
  });
  const isMissing = differenceBy(desired, built, idOf).length > 0;
  const { state } = await healthOf(applied, cluster);
  return {
    health: {
      status:
        (operation && operation.health) ||
        (isMissing && state !== 'Failed' ? 'Missing' : HEALTH[state]),
    },
    sync: {
      status: isSynced ? 'Synced' : 'OutOfSync',
      comparedTo: comparedTo(application),
      ...revisions,
    },
    resources,
    ...(operation && {
      operationState: {
        ...pick(operation, 'phase', 'message'),
        retryCount: operation.retryCount ?? null,
        operation: { sync: revisions },
        syncResult: { revision: '', ...revisions },
        startedAt:
          application.status?.operationState?.phase === operation.phase &&
          operation.phase !== 'Succeeded'
            ? application.status.operationState.startedAt
            : now(),
        finishedAt: operation.phase === 'Succeeded' ? now() : null,
      },
    }),
  };
}

interface Operation {
  phase: string;
  message: string;
  retryCount?: number;
  /** The health of the wave that it waits for. */
  health?: string;
}

/** Syncs, and returns the operation. A commit that changes nothing here starts none. */
async function operate(
  application: Manifest,
  desired: Manifest[],
  cluster: Cluster,
): Promise<Operation | undefined> {
  const { metadata, spec, status } = application;
  const retry = spec.syncPolicy?.retry;
  const isBehind =
    status?.operationState?.phase !== 'Succeeded' ||
    !isEqual(desired, history.get(metadata.uid)?.built);
  const operation = await sync(application, desired, isBehind, cluster).catch(
    (error: Error) => ({
      phase: retry ? 'Running' : 'Failed',
      retryCount: retry && 1,
      message: `one or more objects failed to apply, reason: ${error.message}${retry ? '. Retrying attempt #1' : ''}`,
    }),
  );
  return isBehind || operation.phase !== 'Succeeded' ? operation : undefined;
}

async function sync(
  application: Manifest,
  built: Manifest[],
  isBehind: boolean,
  cluster: Cluster,
): Promise<Operation> {
  const { destination, syncPolicy } = application.spec;
  await checkLiveProject(application, built, cluster.live);
  if (
    destination.namespace &&
    syncPolicy?.syncOptions?.includes('CreateNamespace=true')
  ) {
    await cluster.ownership.apply([
      ref('v1', 'Namespace', destination.namespace),
    ]);
  }
  const waves = groupBy(built, object =>
    Number(annotation(object, 'sync-wave') ?? 0),
  );
  const applied: Manifest[] = [];
  for (const [, wave] of sortBy(Object.entries(waves), ([number]) =>
    Number(number),
  )) {
    const { state, message } = await healthOf(applied, cluster);
    if (state !== 'Current' && isBehind) {
      return {
        health: HEALTH[state],
        phase: 'Running',
        message: `waiting for healthy state of ${message}`,
      };
    }
    applied.push(
      ...(await cluster.ownership.apply(wave, destination.namespace)),
    );
  }
  await cluster.ownership.sync(
    application,
    applied,
    keepFor(application, cluster.live),
  );
  const { uid } = application.metadata;
  const { applied: before = [], left = [] } = history.get(uid) ?? {};
  history.set(uid, {
    built,
    applied,
    left: differenceBy([...before, ...left], applied, idOf),
  });
  return { phase: 'Succeeded', message: 'successfully synced (all tasks run)' };
}

async function build(
  application: Manifest,
  cluster: Cluster,
): Promise<Manifest[]> {
  const { recipes, live } = cluster;
  const { namespace } = application.spec.destination;
  const context = await buildContextOf(cluster);
  const foreign = sourcesOf(application).find(
    source => source.path && !isOwn(context, source.repoURL),
  );
  if (foreign && !live.isInherited(application))
    throw new Error(`the sandbox cannot fetch ${foreign.repoURL}`);
  const { objects, charts = [] } = await buildApplication(application, context);
  for (const { chart, version = '', values = {}, ...release } of charts) {
    objects.push(
      ...chartObjects(recipes, {
        chart,
        version,
        values,
        namespace: release.namespace ?? namespace,
      }),
    );
  }
  // No Job can run here, so hooks count as done.
  return objects
    .filter(object => !annotation(object, 'hook'))
    .map(object => tracked(object, application));
}

function tracked(object: Manifest, application: Manifest): Manifest {
  if (isCrd(object)) return object;
  const { name, namespace = application.spec.destination.namespace } =
    object.metadata;
  const id = `${application.metadata.name}:${groupOf(object)}/${object.kind}:${namespace}/${name}`;
  return merge({}, object, {
    metadata: { annotations: { 'argocd.argoproj.io/tracking-id': id } },
  });
}

/** The recipes' rules stand in for the health scripts that Argo CD ships. */
async function healthOf(
  objects: Manifest[],
  { live, recipes }: Cluster,
): Promise<Progress> {
  const rules = recipes
    .flatMap(recipe => recipe.kinds)
    .flatMap(({ group, version, kind, health }) =>
      health ? [{ apiVersion: `${group}/${version}`, kind, ...health }] : [],
    );
  const all: Progress[] = [];
  for (const object of objects.filter(each => !live.isInherited(each))) {
    const found = await live.find(object);
    const { state } = found ? evaluateHealth(found, rules) : inProgress();
    all.push({
      state,
      message: `${groupOf(object)}/${object.kind}/${object.metadata.name}`,
    });
  }
  return worstOf(all);
}

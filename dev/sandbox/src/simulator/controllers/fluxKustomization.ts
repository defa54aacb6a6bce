import { pick } from 'lodash';
import { artifactOf } from '../../build/flux/artifacts';
import {
  buildFluxUnit,
  buildKustomization,
} from '../../build/flux/buildKustomization';
import {
  idOf,
  Manifest,
  Ref,
  ref,
  stringifyManifests,
} from '../../kubernetes/manifests';
import { withTempDir } from '../../process/files';
import { buildContextOf } from '../buildContextOf';
import {
  Condition,
  condition,
  inProgress,
  isTrue,
  Progress,
  worstOf,
} from '../conditions';
import { Cluster, Controller } from '../Controller';
import { evaluateHealth } from '../evaluateHealth';
import { Keep } from '../Ownership';
import {
  baseServiceObjects,
  recipeOfService,
} from '../standIns/baseServiceObjects';
import { readySource } from './fluxSources';

const API = 'kustomize.toolkit.fluxcd.io/v1';
const PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
/** What `flux build` prints for an encrypted value, as text and in base64. */
const MASKS = ['**SOPS**', btoa('**SOPS**')];
const REMEMBERED = [
  'observedGeneration',
  'lastAppliedRevision',
  'lastAttemptedRevision',
  'inventory',
];

export const fluxKustomization: Controller = {
  apiVersion: API,
  kind: 'Kustomization',
  async reconcile(unit, cluster) {
    if (unit.spec.suspend) return;
    const status = await attempt(unit, cluster);
    await cluster.live.setStatus(unit, {
      ...pick(unit.status, REMEMBERED),
      ...status,
    });
  },
};

async function attempt(unit: Manifest, cluster: Cluster): Promise<object> {
  const source = await readySource(cluster, unit, unit.spec.sourceRef);
  if (!source) {
    return {
      conditions: notReady(
        'ArtifactFailed',
        'Source artifact not found, retrying in 30s',
      ),
    };
  }
  const { revision } = source.status.artifact;
  const blocker = await firstBlocker(unit, revision, cluster);
  if (blocker) {
    const message = `dependency '${blocker}' is not ready`;
    return {
      conditions: [condition('Ready', false, 'DependencyNotReady', message)],
    };
  }

  let step = 'BuildFailed';
  try {
    const built = await cluster.build(await withVariables(unit, cluster), () =>
      build(unit, source, cluster),
    );
    step = 'ReconciliationFailed';
    const applied = await cluster.ownership.sync(unit, built, keepFor(unit));
    const health = await checkHealth(unit, applied, cluster);
    return {
      lastAttemptedRevision: revision,
      inventory: {
        entries: applied.map(object => ({
          id: idOf(object),
          v: object.apiVersion.split('/').pop(),
        })),
      },
      conditions: conditionsFor(health, revision),
      ...(health.state === 'Current' && {
        lastAppliedRevision: revision,
        observedGeneration: unit.metadata.generation,
      }),
    };
  } catch (error) {
    return {
      lastAttemptedRevision: revision,
      conditions: notReady(step, (error as Error).message),
    };
  }
}

async function firstBlocker(
  unit: Manifest,
  revision: string,
  { live }: Cluster,
): Promise<string | undefined> {
  for (const { name, namespace = unit.metadata.namespace } of unit.spec
    .dependsOn ?? []) {
    const other = await live.find(ref(API, unit.kind, name, namespace));
    const isReady =
      other &&
      isTrue(other, 'Ready') &&
      other.status.observedGeneration === other.metadata.generation &&
      (other.spec.sourceRef.name !== unit.spec.sourceRef.name ||
        other.status.lastAppliedRevision === revision);
    if (!isReady) return `${namespace}/${name}`;
  }
  return undefined;
}

/** The unit with what `substituteFrom` names, so that a change there builds it again. */
async function withVariables(
  unit: Manifest,
  { live }: Cluster,
): Promise<Manifest> {
  const variables: unknown[] = [];
  for (const { kind, name } of unit.spec.postBuild?.substituteFrom ?? []) {
    const found = await live.find(
      ref('v1', kind, name, unit.metadata.namespace),
    );
    variables.push(found?.data);
  }
  return { ...unit, spec: { ...unit.spec, variables } };
}

async function build(
  unit: Manifest,
  source: Manifest,
  cluster: Cluster,
): Promise<Manifest[]> {
  const { checkout, recipes, live } = cluster;
  const { decryption, sourceRef, path = '' } = unit.spec;
  const context = await buildContextOf(cluster);
  if (decryption) context.root = checkout.decryptedRoot ?? checkout.root;
  if (!(await artifactOf(unit, sourceRef, context))) {
    if (live.isInherited(unit) && !recipeOfService(recipes, path)) return [];
    const standIn = baseServiceObjects(recipes, path, source.spec.ref?.tag);
    const files = { [`${path}/base.yaml`]: stringifyManifests(standIn) };
    const built = await withTempDir(files, root =>
      buildKustomization(root, unit),
    );
    return built.objects;
  }
  const { objects } = await buildFluxUnit(unit, context);
  // Only a clone's owners hold its key, so its Secrets are applied with their values masked.
  if (decryption && !checkout.decryptedRoot) return objects;
  const encrypted = objects.find(({ data, stringData }) =>
    Object.values<string>({ ...data, ...stringData }).some(value =>
      MASKS.includes(value),
    ),
  );
  if (encrypted) {
    throw new Error(
      `${labelOf(encrypted)} is SOPS encrypted, configuring decryption is required for this secret to be reconciled`,
    );
  }
  return objects;
}

function keepFor({ spec }: Manifest): Keep {
  const policies: Record<string, boolean> = {
    Orphan: false,
    Delete: true,
    WaitForTermination: true,
  };
  const deletes = {
    pruned: spec.prune,
    orphaned: policies[spec.deletionPolicy] ?? spec.prune,
  };
  return ({ metadata }, when) =>
    !deletes[when] ||
    [metadata.annotations?.[PRUNE], metadata.labels?.[PRUNE]].includes(
      'disabled',
    );
}

async function checkHealth(
  { spec, metadata }: Manifest,
  applied: Ref[],
  { live }: Cluster,
): Promise<Progress> {
  const named = (spec.healthChecks ?? []).map((check: Record<string, string>) =>
    live.client.placed(
      ref(check.apiVersion, check.kind, check.name, check.namespace),
    ),
  );
  const all: Progress[] = [];
  // As in Flux, `wait` overrides `healthChecks`, and no unit waits for itself.
  for (const object of spec.wait ? applied : await Promise.all<Ref>(named)) {
    if (live.isInherited(object)) continue;
    const found = await live.find(object);
    if (found?.metadata.uid === metadata.uid) continue;
    const { state } = found
      ? evaluateHealth(found, spec.healthCheckExprs)
      : inProgress();
    all.push({ state, message: `${labelOf(object)} status: '${state}'` });
  }
  return worstOf(all);
}

function conditionsFor(
  { state, message }: Progress,
  revision: string,
): Condition[] {
  if (state === 'Current') {
    return [
      condition(
        'Ready',
        true,
        'ReconciliationSucceeded',
        `Applied revision: ${revision}`,
      ),
    ];
  }
  if (state === 'Failed') {
    const why = `health check failed: failed early due to stalled resources: [${message}]`;
    return [
      ...notReady('HealthCheckFailed', why),
      condition('Healthy', false, 'HealthCheckFailed', why),
    ];
  }
  const waiting = `Running health checks for revision ${revision}`;
  return [
    condition('Reconciling', true, 'Progressing', waiting),
    condition('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress'),
    condition('Healthy', 'Unknown', 'Progressing', waiting),
  ];
}

function notReady(reason: string, message: string): Condition[] {
  return [
    condition(
      'Reconciling',
      true,
      'ProgressingWithRetry',
      'Reconciliation in progress',
    ),
    condition('Ready', false, reason, message),
  ];
}

function labelOf({ kind, metadata }: Ref): string {
  return [kind, metadata.namespace, metadata.name].filter(Boolean).join('/');
}

import { idOf, Manifest } from '../kubernetes/manifests';
import { remove } from '../process/files';
import { buildApplication } from './argocd/buildApplication';
import { projectOf } from './argocd/checkProject';
import { generateApplications } from './argocd/generateApplications';
import { ARTIFACTS, BuildContext, groupKindOf, lookUp } from './BuildContext';
import { sourceOf } from './flux/artifacts';
import { buildHelmRelease } from './flux/buildHelmRelease';
import { buildFluxUnit } from './flux/buildKustomization';
import { buildFluxInstance, buildResourceSet } from './flux/fluxOperator';
import { Built, joinBuilt, offlineCopy, StandIn } from './offlineCopy';
import { EntryPointOptions, readEntryPoint } from './readEntryPoint';

/** An object that makes a controller apply others, and what those are. */
export interface BuiltUnit extends Built {
  /** `Entry` stands for an entry point that no Flux Kustomization of its own applies. */
  kind: string;
  name: string;
  /** The unit, as its parent's build gave it. */
  object?: Manifest;
  /** Why it did not build. */
  error?: string;
}

export interface BuiltCluster extends Built {
  /** Parents come before their children. */
  units: BuiltUnit[];
  /** The URLs that were taken to name this repository. */
  urls: string[];
}

export interface BuildClusterOptions extends EntryPointOptions {
  /** Keep a unit's error in the result instead of throwing it. */
  allowFailure?: boolean;
  standIn?: StandIn;
}

const BUILDERS: Record<
  string,
  (unit: Manifest, context: BuildContext) => Promise<Built>
> = {
  'Kustomization.kustomize.toolkit.fluxcd.io': buildFluxUnit,
  'HelmRelease.helm.toolkit.fluxcd.io': buildHelmRelease,
  'FluxInstance.fluxcd.controlplane.io': buildFluxInstance,
  'ResourceSet.fluxcd.controlplane.io': buildResourceSet,
  'Application.argoproj.io': buildApplication,
  'ApplicationSet.argoproj.io': generateApplications,
};

/**
 * Builds all that a cluster gets from a checkout, with the real `kustomize`,
 * `flux` and `helm`. It fetches nothing, and leaves the checkout as it is.
 *
 * It leaves out Flux's service accounts, `include` and decryption, a
 * ResourceSet's `Permute`, and Argo CD's plugins, clusters outside Git and
 * generators other than `list`, `git`, `clusters`, `matrix` and `merge`.
 */
export async function buildCluster(
  dir: string,
  entryPoint: string,
  options: BuildClusterOptions = {},
): Promise<BuiltCluster> {
  const root = await offlineCopy(dir, options.standIn);
  try {
    const { engine, unit, context, ...entry } = await readEntryPoint(
      root,
      entryPoint,
      options,
    );
    const bootstrap = engine === 'flux' ? unit : undefined;
    const units: BuiltUnit[] = bootstrap
      ? []
      : [{ kind: 'Entry', name: entryPoint, ...entry }];
    const queue = bootstrap ? [bootstrap] : entry.objects.filter(isUnit);
    const seen = new Set<string>();
    while (queue.length > 0) {
      // A later unit may still bring what an earlier one refers to.
      const next = queue.findIndex(each => hasReferences(each, context));
      const [object] = queue.splice(Math.max(next, 0), 1);
      if (seen.has(idOf(object))) continue;
      seen.add(idOf(object));
      const built = await buildUnit(object, context);
      if (built.error && !options.allowFailure) {
        throw new Error(
          `${built.kind} ${built.name} does not build: ${built.error}`,
        );
      }
      units.push(built);
      context.known.push(...built.objects);
      queue.push(...placed(built).filter(isUnit));
    }
    return { ...joinBuilt(units), units, urls: context.urls };
  } finally {
    await remove(root);
  }
}

/** A HelmRelease counts only where its chart may be in this repository. */
function isUnit(object: Manifest): boolean {
  return (
    groupKindOf(object) in BUILDERS &&
    (object.kind !== 'HelmRelease' ||
      object.spec?.chart?.spec?.sourceRef?.kind === 'GitRepository')
  );
}

/** A unit's objects, in the namespace that Argo CD gives those that name none. */
function placed({ object: unit, objects }: BuiltUnit): Manifest[] {
  const namespace = unit?.spec?.destination?.namespace;
  return objects.map(object =>
    namespace
      ? { ...object, metadata: { namespace, ...object.metadata } }
      : object,
  );
}

/** Whether a unit's source, variables and project are all known by now. */
function hasReferences(unit: Manifest, context: BuildContext): boolean {
  const { chart, project, postBuild } = unit.spec ?? {};
  const sourceRef = unit.spec?.sourceRef ?? chart?.spec.sourceRef;
  return Boolean(
    (!sourceRef || sourceOf(unit, sourceRef, context)) &&
    (!project || project === 'default' || projectOf(unit, context)) &&
    (postBuild?.substituteFrom ?? []).every(
      (each: Manifest & { name: string }) => lookUp(context, unit, each),
    ),
  );
}

async function buildUnit(
  object: Manifest,
  context: BuildContext,
): Promise<BuiltUnit> {
  const unit = { kind: object.kind, name: object.metadata.name, object };
  try {
    const build = BUILDERS[groupKindOf(object)];
    return { ...unit, ...(await build(object, context)) };
  } catch (error) {
    const message = (error as Error).message
      .replaceAll(`${context.root}/`, '')
      .replace(new RegExp(`${ARTIFACTS}/\\w+/`, 'g'), '');
    return { ...unit, objects: [], remote: [], error: message };
  }
}

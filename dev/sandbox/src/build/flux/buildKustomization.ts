import path from 'node:path';
import { omitBy } from 'lodash';
import { Manifest } from '../../kubernetes/manifests';
import { withTempDir } from '../../process/files';
import { run } from '../../process/run';
import { BuildContext, dataOf, lookUp } from '../BuildContext';
import { Built, parseBuilt } from '../offlineCopy';
import { artifactOf, insideArtifact, remoteSource } from './artifacts';

/** What `flux build` prints for an encrypted value. */
export const SOPS_MASK = '**SOPS**';

/** Builds a Flux Kustomization as the cluster's kustomize-controller would. */
export async function buildFluxUnit(
  unit: Manifest,
  context: BuildContext,
): Promise<Built> {
  const { sourceRef, path: folder } = unit.spec;
  const { namespace = unit.metadata.namespace } = sourceRef;
  if (
    namespace !== unit.metadata.namespace &&
    hasFlag(context, '--no-cross-namespace-refs')
  ) {
    throw new Error(
      `can't access '${sourceRef.kind}/${namespace}/${sourceRef.name}', cross-namespace references have been blocked`,
    );
  }
  const artifact = await artifactOf(unit, sourceRef, context);
  if (!artifact) return remoteSource(unit, sourceRef, folder, context);

  const built = await buildKustomization(
    artifact,
    withVariables(unit, context),
  );
  if (built.charts?.length)
    throw new Error('helmCharts needs --enable-helm, which Flux never sets');
  // A URL of a plain file is no base, and is fetched in spite of the flag.
  const base = built.remote.find(url => !/^https?:.*\.(ya?ml|json)$/.test(url));
  if (base && hasFlag(context, '--no-remote-bases'))
    throw new Error(`${base} is a remote base, and those have been blocked`);
  return built;
}

/** Builds a Flux Kustomization from the root of its source, with the real `flux`. */
export async function buildKustomization(
  root: string,
  kustomization: Manifest,
): Promise<Built> {
  const { name, namespace = 'flux-system' } = kustomization.metadata;
  const files = { 'unit.yaml': JSON.stringify(asV1(kustomization)) };
  return withTempDir(files, async dir => {
    const { stdout } = await run('flux', [
      ...['build', 'kustomization', name, '--dry-run'],
      `--namespace=${namespace}`,
      `--path=${insideArtifact(root, kustomization.spec.path)}`,
      `--kustomization-file=${path.join(dir, 'unit.yaml')}`,
    ]);
    return parseBuilt(stdout);
  });
}

/** The beta versions have two more lists of patches, which today's `flux` would drop. */
function asV1(unit: Manifest): Manifest {
  if (unit.apiVersion.endsWith('/v1')) return unit;
  const { patchesStrategicMerge, patchesJson6902, ...spec } = unit.spec;
  const patches = [
    ...(patchesStrategicMerge ?? []).map((patch: object) => ({
      patch: JSON.stringify(patch),
    })),
    ...(spec.patches ?? []),
    ...(patchesJson6902 ?? []).map(({ patch, target }: any) => ({
      patch: JSON.stringify(patch),
      target,
    })),
  ];
  return {
    ...unit,
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    spec: { ...spec, patches },
  };
}

/** A dry run reads no `substituteFrom`, so the variables that are known go inline. */
function withVariables(unit: Manifest, context: BuildContext): Manifest {
  const { postBuild } = unit.spec;
  if (!postBuild?.substituteFrom) return unit;
  const layers = postBuild.substituteFrom.map(
    (reference: { kind: string; name: string }) => {
      const found = lookUp(context, unit, reference);
      return found && omitBy(dataOf(found), value => value.includes(SOPS_MASK));
    },
  );
  const substitute = Object.assign({}, ...layers, postBuild.substitute);
  return {
    ...unit,
    spec: { ...unit.spec, postBuild: { ...postBuild, substitute } },
  };
}

/** Whether the kustomize-controller in Git runs with one of the flags that lock tenants in. */
function hasFlag({ known }: BuildContext, flag: string): boolean {
  return known.some(({ kind, metadata, spec }) => {
    if (kind === 'FluxInstance') return spec.cluster?.multitenant;
    return (
      kind === 'Deployment' &&
      metadata.name === 'kustomize-controller' &&
      spec.template?.spec.containers[0].args?.some((arg: string) =>
        [flag, `${flag}=true`].includes(arg),
      )
    );
  });
}

import {
  EngineName,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Facts } from '../base/facts';
import { KINDS } from '../base/kinds';
import { ApiKind } from '../base/objects';
import { folderSourceOf } from '../repository/argocd/applications';
import { Cluster, Unit } from '../repository/types';

/** Where the engines differ in what they make of the same files. */
interface Engine {
  /** Its bootstrap leaves a real unit that goes on applying the entry point. */
  appliesEntryPoint: boolean;
  /**
   * In a folder with no kustomization file, it builds each subfolder that has
   * one, so that file decides what of the subfolder is applied. An engine that
   * does not would take the file for a manifest.
   */
  buildsSubfolders: boolean;
  /** It installs a chart by a HelmRelease in a folder, and not by the unit itself. */
  helmReleases: boolean;
  /** Whether a unit whose folder has no kustomization file also applies its subfolders. */
  recurses(unit: Unit): boolean;
}

export const ENGINES: Record<EngineName, Engine> = {
  flux: {
    appliesEntryPoint: true,
    buildsSubfolders: true,
    helmReleases: true,
    recurses: () => true,
  },
  argocd: {
    appliesEntryPoint: false,
    buildsSubfolders: false,
    helmReleases: false,
    recurses: ({ object }) =>
      Boolean(folderSourceOf(object)?.directory?.recurse),
  },
};

/** The CRD of one of an engine's kinds: as the cluster serves it, or else as Git has it. */
export function engineCrd(
  cluster: Cluster,
  kind: ApiKind,
  facts?: Facts,
): KubernetesObject | undefined {
  const live = facts?.crd(cluster.name, kind);
  return (
    (live?.proven ? live.value : undefined) ??
    cluster.find({ ...KINDS.crd, name: `${kind.plural}.${kind.group}` })?.object
  );
}

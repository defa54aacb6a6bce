import { JsonObject } from '@backstage/types';
import {
  GroupKind,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../base/kinds';
import { RecipeKind } from '../recipes/types';
import { StageFile } from '../secrets/types';
import { writeYaml } from '../yaml/writeYaml';

export type { StageFile };

/** A kustomize patch. The engine writes `patch` as YAML text. */
export interface Patch {
  target: { group?: string; kind?: string; name?: string };
  patch: JsonObject | JsonObject[];
}

/** Patches as kustomize and Flux take them. */
export const inlinePatches = (patches: Patch[]): JsonObject[] =>
  patches.map(({ target, patch }) => ({
    target,
    patch: writeYaml([patch]),
  }));

export interface GitSource {
  /** The name of the Flux source. */
  name: string;
  url: string;
  ref: { tag: string } | { branch: string };
  secretName?: string;
}

/** Files that live in the user's repository. */
export interface ManifestsContent {
  type: 'manifests';
  files: StageFile[];
  /** Bundle URLs and remote kustomizations. */
  remotes?: string[];
  /** For the objects of the remotes that name no namespace. */
  defaultNamespace?: string;
  patches?: Patch[];
  /** Helm values for a HelmRelease elsewhere to read, from a generated Secret. */
  valuesSecret?: {
    name: string;
    key: string;
    file: string;
    values: JsonObject;
  };
}

export interface ChartContent {
  type: 'chart';
  /** `https://` or `oci://`, without the chart's name. */
  repository: string;
  chart: string;
  version: string;
  releaseName: string;
  values: JsonObject;
  /** A values file in another repository, which `values` override. */
  baseValues?: { source: GitSource; path: string };
}

/** A folder of another repository, which holds a Flux HelmRelease. */
export interface GitContent {
  type: 'git';
  source: GitSource;
  path: string;
  patches?: Patch[];
}

/** What a chart or a bundle, which we cannot see into, makes outside the operator's namespace. */
export interface Footprint {
  /** The kinds that no namespace holds. */
  kinds: GroupKind[];
  namespaces: string[];
}

/** The kinds outside any namespace that nearly every operator brings. */
export const USUAL_KINDS: GroupKind[] = [
  KINDS.crd,
  ...['ClusterRole', 'ClusterRoleBinding'].map(kind => ({
    group: KINDS.role.group,
    kind,
  })),
  ...['Mutating', 'Validating'].map(type => ({
    group: 'admissionregistration.k8s.io',
    kind: `${type}WebhookConfiguration`,
  })),
];

export type StageRole =
  | 'namespaces'
  | 'credentials'
  | 'placement'
  | 'operator'
  | 'overrides'
  | 'workload';

/** Manifests that apply as a unit. A stage knows no engine and no path. */
export interface Stage {
  /** Unique in its cluster. Its unit gets this name, where the layout allows. */
  name: string;
  role: StageRole;
  /** The operator or workload that it serves. Stages of one service live together. */
  service: string;
  /** For the rollout order, such as "Install Strimzi 1.2.0". */
  description: string;
  /** Where its objects go. Absent for the `namespaces` stage. */
  namespace?: string;
  content: ManifestsContent | ChartContent | GitContent;
  /** The names of earlier stages that it waits for. */
  after: string[];
  /** For the object that stands for the operator: its unit, HelmRelease or Application. */
  annotations?: Record<string, string>;
  /** For every object that it applies, leaving selectors alone. */
  labels?: Record<string, string>;
  /** Objects, or whole kinds from a remote or a base, to keep from pruning. */
  keep?: { group: string; kind: string; name?: string }[];
  /** The objects for which an operator makes volume claims, and the pointer to those claims' annotations. */
  claims?: { of: ObjectRef; annotations: string }[];
  footprint?: Footprint;
  /**
   * Objects that prove it ready although it does not apply them, such as the
   * Deployment that OLM creates. With none, it waits for all that it applies.
   */
  readyWhen?: (ObjectRef & { version: string })[];
  /** The kinds whose health rules gate it. */
  gates?: RecipeKind[];
}

/** Deleting either of these deletes every workload of the operator. */
export const KEEP_CRDS_AND_NAMESPACES: NonNullable<Stage['keep']> = [
  KINDS.crd,
  KINDS.namespace,
].map(({ group, kind }) => ({ group, kind }));

import { JsonObject, JsonPrimitive, JsonValue } from '@backstage/types';
import {
  GroupKind,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { ApiKind } from '../base/objects';
import { ClusterSettings } from '../base/settings';
import { Fields, PresetManifest, Restore, SecretSlot } from './presets/types';
import { RecipeMethods } from './RecipeMethods';
import { RuleSet, UpgradePath } from './rules/types';

/**
 * Flux's three CEL expressions, and two of our own. Each sees the object's
 * top-level fields, as in Flux's `healthCheckExprs`.
 */
export interface HealthRule {
  current: string;
  inProgress?: string;
  failed?: string;
  suspended?: string;
  message?: string;
}

export const ALERT_CAUSES = [
  'expired',
  'overdue',
  'backup-failed',
  'change-not-applied',
  'rejected',
  'too-few-members',
] as const;

/**
 * Trouble that belongs on the card and never in Flux's gate. Its CEL also sees
 * `now`, `pods`, `volumes`, `events` and `related`.
 */
export interface Alert {
  when: string;
  verdict: 'degraded' | 'progressing' | 'suspended';
  /** Picks the headline and the remedy. */
  cause?: (typeof ALERT_CAUSES)[number];
  message: string;
  /** CEL: when the trouble began. */
  since?: string;
}

/** How to annotate the volume claims that an operator makes for a kind. */
export interface Claims {
  /** The pointer to the annotations that the operator gives them. */
  annotations: string;
  /** CEL, which also sees the workload's `primary`: whether that pointer applies. */
  when?: string;
  /** They get the resource's labels, so a removal that keeps the data waits for the annotations. */
  inheritLabels?: boolean;
  /** What adding annotations does to a workload that runs. */
  caveat?: string;
}

/** An app's environment variable: a `value`, or a `key` of a `secret`. */
export interface EnvRule {
  title: string;
  when?: string;
  /** `$(NAME)` in the result refers to an earlier variable. */
  value?: string;
  secret?: string;
  key?: string;
  /** The Secret's, where it is not the workload's. */
  namespace?: string;
}

/** How an app connects. Its CEL sees `object`, `members`, `user`, `operator.values` and `variables`. */
export interface Connect {
  /** CEL: the names that an app can sign in as. */
  users?: string;
  variables: Record<string, string>;
  /** By default name. */
  env: Record<string, EnvRule>;
  /** CEL: the port that network policies must leave open. */
  port?: string;
  /** The preset's field that lists the namespaces which its network policy admits. */
  admits?: string;
  caveats: { when: string; message: string; remedy: string }[];
}

/** What an operator deletes with a resource, and what it leaves. */
export interface Deletion {
  /** The chart's values that decide it. CEL sees those that Git shows, in `settings`. */
  settings: Record<string, { at: string; default: JsonPrimitive }>;
  effects: {
    /** Such as "its volume claims, with the data". */
    what: string;
    /** CEL: whether the resource has this at all. */
    when?: string;
    /** CEL that fails to run means that it is not known. */
    deleted: string | boolean;
    /** For the command that deletes it: a resource type, and CEL for its labels or its name. */
    find?: { resource: string; labels?: string; name?: string };
  }[];
  caveats: { when?: string; text: string }[];
}

export interface RecipeKind extends ApiKind {
  scope: 'Namespaced' | 'Cluster';
  /** Deleting it destroys data, so it is kept from pruning. */
  holdsData?: boolean;
  claims?: Claims;
  /** It reports no readiness, so an object that exists is healthy unless an alert fires. */
  statusless?: boolean;
  health?: HealthRule;
  alerts?: Alert[];
  /** Objects in its namespace that its alerts see, by name. `labels` is CEL. */
  related?: Record<string, ApiKind & { labels: string }>;
  /** CEL: when its last good backup ended, or a list of such times. */
  lastBackup?: string;
  /** It belongs to the workload of this kind that a CEL expression names. */
  partOf?: { kind: string; name: string };
  /** CEL: the labels of its pods, as a map. */
  pods?: string;
  /** CEL: the labels of its volume claims, as a map. */
  volumes?: string;
  /** CEL: how to connect, as a list of `{title, address, databases, user, secret, secretKey}` maps. */
  connections?: string;
  connect?: Connect;
  /** Where it names a version, which must be in this list of `supports`. */
  runs?: { at: string; supports: string };
  /** What needs the operator permission: the fields `at` some pointers, or else the whole kind. */
  privileged?: { at?: string[]; when?: string; reason: string }[];
  /** Where it holds manifests that its operator applies. A `*` stands for any key or index. */
  embeds?: string;
  /** CEL over `object`: the archive that it `writes`, the archives and names that it `reads`, and whether it reads with its `ownKeys`. */
  archives?: { writes: string; reads: string; ownKeys?: string };
  /** Places that a promotion never copies, and places that it copies only into a new workload. A `*` stands for any text. */
  promotion?: { stays?: string[]; createOnly?: string[] };
  deletion?: Deletion;
}

export interface RecipeVersion {
  /** The operator's version, without a leading `v`. */
  version: string;
  /** The chart's version, where it differs. */
  chart?: string;
  /** URLs of manifests that hold its CRDs. */
  crds?: string[];
  /** The API versions that its CRDs serve, such as `v1`, the preferred one first. */
  serves?: string[];
  /** The API version in which its CRDs store objects. */
  stores?: string;
  /** What to do on this version before one that drops the version it stores. */
  conversion?: string;
  /** What it can run, such as Kafka versions. CEL sees `operator.supports`. */
  supports?: Record<string, string[]>;
  /** The least Kubernetes version, where it differs from the recipe's. */
  kubernetes?: string;
}

export interface Preset {
  /** `recipe/preset`. */
  id: string;
  name: string;
  title: string;
  description: string;
  /** The kind of the primary resource. */
  primary: GroupKind;
  /** The kind of the workload that it joins. */
  parent?: GroupKind;
  /** The `spec.type` of its catalog entity. */
  entityType: string;
  maxNameLength?: number;
  /** CEL: named values that the other expressions share. */
  variables: Record<string, string>;
  fields: Fields;
  secrets: SecretSlot[];
  /** The primary resource comes first. */
  manifests: PresetManifest[];
  restore?: Restore;
  /** A change replaces what the preset once wrote into the primary resource, where that is still as it `was`. */
  corrections: {
    at: string;
    when?: string;
    was: JsonValue;
    value?: JsonValue;
    does: string;
  }[];
}

/** A workload's manifests, as they stand in a repository. */
export interface WorkloadObjects {
  primary: KubernetesObject;
  members: KubernetesObject[];
}

export interface PresetContext {
  name: string;
  namespace?: string;
  values: JsonObject;
  /** By list field and then by an item's name, what differs on this cluster. */
  itemOverrides?: Record<string, JsonObject>;
  recipe: Recipe;
  /** Absent where it is not known. No version of a workload is then assumed. */
  operatorVersion?: string;
  cluster: ClusterSettings;
  /** The names of existing Secrets, by slot. */
  secretNames?: Record<string, string>;
  parent?: WorkloadObjects;
  /** The workload in Git that a new one is restored from. */
  source?: { object: KubernetesObject; archive: string; values: JsonObject };
}

export interface Recipe {
  name: string;
  title: string;
  description: string;
  namespace: string;
  /** The Deployments that prove it runs. The first is the operator itself. */
  deployments: string[];
  /** The operator's container in the first Deployment. */
  container?: string;
  /** Other vendors' charts and OLM packages that serve its kinds, in versions of their own. */
  distributions?: string[];
  /** The names of CRDs that it brings, and that another program may have brought first. */
  sharedCrds?: string[];
  requires: {
    kubernetes?: string;
    operators: { name: string; version?: string }[];
  };
  /** Newest first. */
  versions: RecipeVersion[];
  /** In order of preference. */
  methods: RecipeMethods;
  kinds: RecipeKind[];
  presets: Preset[];
  rules: RuleSet[];
  upgrades: UpgradePath;
}

/** A preset's manifests, with its fields set. */
export interface RenderedPreset {
  /** The primary resource comes first. `file` is a bare file name. */
  manifests: { file: string; object: KubernetesObject }[];
  /** The slots that these values need, each with the name its Secret must have. */
  secrets: { slot: SecretSlot; secretName: string }[];
}

import {
  ConnectChoices,
  Finding,
  ObjectChange,
  Promotion,
  RolloutStep,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Facts } from '../base/facts';
import { Recipes } from '../recipes/Recipes';
import { Repository } from '../repository/types';
import { Encryption, SecretValues } from '../secrets/types';
import type { PromotionSource } from './promote/PromotionSource';

export interface PlanInput {
  repository: Repository;
  recipes: Recipes;
  facts: Facts;
  /** Where each Component that a request names keeps its manifests. */
  apps?: Record<string, AppHint>;
  /** More kinds for the workload permission to cover, as `Kind.group` or `*.group`. */
  workloadKinds?: string[];
  /** The sources of promotions that lie in another repository or branch, by `sourceKeyOf`. */
  sources?: Record<string, PromotionSource>;
}

/** What the catalog knows that helps to find an app's folder. */
export interface AppHint {
  name: string;
  kubernetesId?: string;
  /** The selector wins over `kubernetesId`, as in the Kubernetes plugin. */
  labelSelector?: string;
  /** Whose consent it takes to write into the folder. */
  owner?: string;
  namespace?: string;
}

/** The parts of a Deployment or the like by which a Component can claim it. */
export interface AppIdentity {
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
}

export interface FileChange {
  path: string;
  /** Absent for a new file. */
  before?: string;
  /** Absent for a deleted file. */
  after?: string;
  /** `after` is a Secret without its values, which publishing fills in and encrypts. */
  encrypt?: SecretValues;
  /** The default is sops. */
  encryption?: Encryption;
  /** Replace the encrypted file even where an open pull request holds one. */
  rotate?: boolean;
}

/** Something that a plan changes, for the service to authorise. */
export interface Subject {
  type: 'operator' | 'workload';
  cluster: string;
  namespace?: string;
  /** An operator's name, a workload's object reference, or an app's entity reference. */
  name: string;
  /** The owner comes from Git for what exists, and from the request for what is new. */
  owner?: string;
}

/** Whose a namespace or an object already is. Where no owner is known, it is the default owner's. */
export interface Claimants {
  owners: string[];
  /** The Kubernetes ids or names of apps, whose owners the catalog knows. */
  apps: string[];
  /** The namespace also holds a workload with no owner, which is the default owner's. */
  unowned?: boolean;
  /** One app, whose owner is that of every Component that claims it. */
  app?: AppIdentity;
}

/** A changed object that needs the operator permission, for the service to authorise. */
export interface Privilege {
  cluster: string;
  namespace?: string;
  /** Its object reference. */
  object: string;
  /** A clause that says why. */
  reason: string;
  /** The workload permission for one of these will do as well. */
  claimants?: Claimants;
  /** Without the permission, the plan gets a warning and goes on. */
  onlyWarns?: boolean;
}

/** Text is plain, with names between backticks. */
export interface Plan {
  commit: string;
  /** Named after the verbs, the identities and the clusters, never the values. */
  branch: string;
  title: string;
  /** What changes, a sentence each. */
  summary: string[];
  changes: FileChange[];
  /** What the changes do to each cluster's objects. */
  objects: ObjectChange[];
  rollout: RolloutStep[];
  findings: Finding[];
  /** It only prepares the change. Once it is applied, the same requests plan the rest. */
  firstOfTwo?: boolean;
  /** Shell commands that verify the change once it is merged. */
  verify: string[];
  subjects: Subject[];
  privileges: Privilege[];
  connect?: ConnectChoices;
  promotion?: Promotion;
}

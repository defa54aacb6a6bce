import {
  EngineName,
  Finding,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Facts } from '../base/facts';
import { Stage } from '../methods/stage';
import { FileEdits } from '../repository/Snapshot';
import { Cluster, Repository } from '../repository/types';
import { SecretValues } from '../secrets/types';

export interface DeliveryOptions {
  /** Units to wait for. A chart also waits for any HelmRelease among them. */
  after: ObjectRef[];
  /** A folder that the cluster already applies: an app's, a parent workload's. */
  into?: string;
  /**
   * For a `namespaces` stage: no operator runs in them or has them on its watch
   * list, so clusters that share the operators' folder can do without them.
   */
  workloadOnly?: boolean;
  /** For the APIs that the cluster's engine serves. */
  facts?: Facts;
}

export interface ProposedEdits {
  edits: FileEdits;
  findings: Finding[];
}

export interface Delivery extends ProposedEdits {
  /** The unit that applies the stage: new or joined. */
  unit: ObjectRef;
  /** Absent where the unit applies a chart or another repository. */
  directory?: string;
  /** The files whose values are to be filled in and encrypted, by path. */
  encrypted: Record<string, SecretValues>;
  /** The repository with the edits made. */
  repository: Repository;
}

/** A foothold that is yet to be taken. */
export interface NewFoothold {
  /** The name of its unit. */
  name: string;
  root: string;
  /** The file of its unit. */
  file: string;
  /** Nothing in Git applies that file. */
  byHand?: boolean;
}

/** Where one stage's files go. */
export interface Placement {
  /** The name of its unit. */
  name: string;
  directory: string;
  /** The file of the stage's own unit. Without one, the unit that applies the folder applies the stage. */
  unitFile?: string;
  /** The file of a Flux source. The default is beside what uses it. */
  sourceFile?: (source: string) => string;
  /** The stage adds files to the folder, and does not own it. */
  shared?: boolean;
  /** Folders that get a kustomization file if they are new, with its fields. */
  indexes?: Record<string, Record<string, unknown>>;
  /** The stage, where the layout names its files otherwise. */
  stage?: Stage;
  /** Labels for every object that a Flux unit applies. */
  commonLabels?: Record<string, string>;
  /** The foothold to take first. */
  foothold?: NewFoothold;
  /** The config names the unit's file, so it goes there even if it must be applied by hand. */
  configured?: boolean;
  findings?: Finding[];
}

/** The places for a stage under a unit's name, the most natural one first. There may be none. */
export type Placer = (
  stage: Stage,
  name: string,
  options: DeliveryOptions,
) => Placement[];

export interface Layout {
  name: string;
  engine: EngineName;
  /** It has a place for every stage, so a foothold never stands in for it. */
  complete?: boolean;
  /** Gives nothing where the layout is not proven. It takes less proof where the config has `named` it. */
  detect(
    cluster: Cluster,
    repository: Repository,
    named: boolean,
  ): Placer | undefined;
}

import {
  Finding,
  MethodName,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Facts } from '../base/facts';
import { ClusterSettings } from '../base/settings';
import { Inventory } from '../inventory/types';
import { InstalledOperator } from '../methods/InstalledOperator';
import { Stage } from '../methods/stage';
import { Recipes } from '../recipes/Recipes';
import { isOpenShift } from '../repository/openShift';
import { Cluster, Repository } from '../repository/types';
import { Subject } from './types';

/** What a workload needs to know of its operator, wherever that comes from. */
export interface RunningOperator extends Pick<
  InstalledOperator,
  'name' | 'namespace' | 'version' | 'policy' | 'recipe'
> {
  /** The units to wait for. None for an operator that is not in Git. */
  units: ObjectRef[];
  /** The namespaces of its OperatorGroup. Absent where it serves all, or where its Helm values decide. */
  targets?: string[];
  /** A clause that says why it is taken for the wanted operator, where that is not proven. */
  assumedAs?: string;
}

export interface StageOptions {
  /** The units to wait for, beside the stages that it names. */
  after?: ObjectRef[];
  /** A folder that the cluster already applies. */
  into?: string;
  /** For a namespace: no operator runs in it, or has it on a list to watch. */
  workloadOnly?: boolean;
}

/** Where stages go: one cluster of a repository, or an exported program. */
export interface Target {
  readonly name: string;
  readonly recipes: Recipes;
  readonly facts: Facts;
  /** The cluster with the edits planned so far. */
  readonly cluster: Cluster;
  /** Absent for an exported program. */
  readonly repository?: Repository;
  readonly inventory: Inventory;
  /** Whether a stage may hold a Flux HelmRelease. */
  readonly helmReleases: boolean;
  /** The method by which its layout usually installs operators. */
  readonly usualMethod?: MethodName;
  /** The operators that this plan installs. */
  readonly installed: Map<string, RunningOperator>;
  /** Returns the unit that applies the stage. */
  deliver(stage: Stage, options?: StageOptions): ObjectRef;
  report(...findings: Finding[]): void;
  /** Adds a sentence to the summary. The cluster's name is added to it. */
  say(sentence: string): void;
  /** Notes what the plan changes, so that the service authorises it. */
  touches(subject: Omit<Subject, 'cluster'>): void;
  /** Adds a command that verifies the change. */
  verify(...words: string[]): void;
}

/** A cluster's settings, with whether it is OpenShift worked out where the config does not say. */
export const settingsOf = (
  target: Pick<Target, 'cluster'> & Partial<Pick<Target, 'facts'>>,
): ClusterSettings => ({
  ...target.cluster.settings,
  openshift: isOpenShift(target),
});

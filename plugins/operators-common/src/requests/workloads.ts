import { JsonObject } from '@backstage/types';
import { KubernetesObject } from '../kubernetes';
import { InstallOptions, NovaPlacement } from './operators';
import { SecretSource } from './secrets';

/**
 * How an app is given a workload's connection variables. What is left out
 * stays as an earlier request set it.
 *
 * @public
 */
export interface ConnectOptions {
  /** Other names for the recipe's variables. `false` leaves one out. */
  variables?: Record<string, string | false>;
  /** Who the app signs in as, where the workload has several users. */
  user?: string;
  /** Each is a container's name, or `Kind/name/container`. */
  containers?: string[];
  /** Something outside Git copies the workload's Secrets into the app's namespace. */
  secretsCopied?: boolean;
}

/**
 * Give a Component's app the variables of an existing workload, or take them away.
 *
 * @public
 */
export interface ConnectRequest extends ConnectOptions {
  verb: 'connect';
  /** The object reference of the primary resource. */
  workload: string;
  /** The entity reference of the Component. */
  component: string;
  clusters: string[];
  disconnect?: boolean;
}

/**
 * Create a workload from a preset, or from literal manifests.
 *
 * @public
 */
export interface CreateRequest {
  verb: 'create';
  clusters: string[];
  /** `recipe/preset`. Give this or `manifests`. */
  preset?: string;
  /** Literal manifests. The first custom resource is the primary one. */
  manifests?: KubernetesObject[];
  /** With `manifests`, the default is the primary resource's own name. */
  name?: string;
  namespace?: string;
  values?: JsonObject;
  /** Values that differ, by cluster. */
  overrides?: Record<string, JsonObject>;
  /** By the preset's secret slot. */
  secrets?: Record<string, SecretSource>;
  /** The object reference of the workload that a topic or the like joins. */
  parent?: string;
  /** The entity reference of the Component whose folder takes the workload. */
  component?: string;
  /** How that Component's app is connected. `false` leaves the app as it is. */
  connect?: ConnectOptions | false;
  /** How to install the operator where it is missing. */
  install?: InstallOptions & {
    /** The name of an operator with no recipe. The default is its chart's or its package's. */
    operator?: string;
  };
  placement?: NovaPlacement;
  owner?: string;
  system?: string;
}

/**
 * Change a workload.
 *
 * @public
 */
export interface UpdateRequest {
  verb: 'update';
  /** The object reference of the primary resource. */
  workload: string;
  clusters: string[];
  /**
   * What to set: the preset's fields, the primary resource's top-level fields
   * such as `spec`, or both.
   */
  values?: JsonObject;
  /**
   * The values that the form opened on. With them, only what differs from
   * `values` is written, and a field that has since changed in Git is refused.
   */
  previous?: JsonObject;
  secrets?: Record<string, SecretSource>;
  /** Faults that an audit found, to put right: prune protection, order and a health gate. */
  mend?: ('protection' | 'order' | 'gate')[];
  /** The workload's name, typed to confirm that a removed part loses its data. */
  destroyData?: string;
}

/**
 * Remove a workload from Git.
 *
 * @public
 */
export interface DeleteRequest {
  verb: 'delete';
  /** The object reference of the primary resource. */
  workload: string;
  clusters: string[];
  /** The workload's name, typed to confirm that its data is destroyed. */
  destroyData?: string;
}

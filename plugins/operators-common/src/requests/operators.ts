import { JsonObject } from '@backstage/types';
import { SecretSource } from './secrets';

/**
 * How an operator is packaged.
 *
 * @public
 */
export type MethodName = 'base-repo' | 'helm' | 'olm' | 'olm-v1' | 'manifests';

/**
 * What applies a repository to a cluster.
 *
 * @public
 */
export type EngineName = 'flux' | 'argocd';

/**
 * The settings of an operator that can change after it is installed.
 *
 * @public
 */
export interface OperatorSettings {
  version?: string;
  /** For `helm`: the chart's version, where it is not the operator's and no recipe knows it. */
  chartVersion?: string;
  /** Helm values, for `helm` and `base-repo`. */
  values?: JsonObject;
  /** Requests and limits of the operator's container. */
  resources?: JsonObject;
  /** Extra arguments of the operator's container. */
  args?: string[];
  /** The operator's image, for `manifests`. */
  image?: string;
  /** Names of image pull Secrets, for `manifests`. */
  pullSecrets?: string[];
  baseRepo?: {
    edition?: 'community' | 'enterprise';
    url?: string;
    tag?: string;
    branch?: string;
  };
  olm?: {
    package?: string;
    channel?: string;
    catalog?: string;
    catalogNamespace?: string;
    startingCSV?: string;
    approval?: 'Automatic' | 'Manual';
    /** The Subscription's `spec.config`. */
    config?: JsonObject;
    /** The namespaces that the operator serves. Empty means all. */
    targetNamespaces?: string[];
  };
}

/**
 * How to install an operator. With a recipe, every field has a default.
 *
 * @public
 */
export interface InstallOptions extends OperatorSettings {
  method?: MethodName;
  namespace?: string;
  /** The Deployments that prove the operator runs. */
  deployments?: string[];
  helm?: { repository?: string; chart?: string };
  manifests?: {
    url?: string;
    /** More URLs, such as those of the CRDs. They come before `url`. */
    urls?: string[];
    /** Whether the bundle holds the operator's Namespace. */
    createsNamespace?: boolean;
  };
  /** For `base-repo` enterprise, by slot: `git`, `charts` and `images`. */
  secrets?: Record<string, SecretSource>;
}

/**
 * Where a Nova control plane schedules an operator or a workload.
 *
 * @public
 */
export interface NovaPlacement {
  /** One workload cluster, by name. */
  cluster?: string;
  /** The workload clusters that carry these labels. */
  selector?: Record<string, string>;
  /** Run a copy on each matching cluster, and not on just one of them. */
  duplicate?: boolean;
}

/**
 * Install an operator and its prerequisites.
 *
 * @public
 */
export interface InstallRequest extends InstallOptions {
  verb: 'install';
  /** A recipe's name, or a name of your own for an operator with no recipe. */
  operator: string;
  clusters: string[];
  /** What differs, by cluster. */
  overrides?: Record<string, InstallOptions>;
  placement?: NovaPlacement;
  owner?: string;
  system?: string;
}

/**
 * Move an operator to a later or an earlier version, or change its settings.
 *
 * @public
 */
export interface UpgradeRequest extends OperatorSettings {
  verb: 'upgrade';
  operator: string;
  clusters: string[];
  overrides?: Record<string, OperatorSettings>;
}

/**
 * Remove an operator.
 *
 * @public
 */
export interface UninstallRequest {
  verb: 'uninstall';
  operator: string;
  clusters: string[];
  removeCrds?: boolean;
}

import { JsonObject } from '@backstage/types';
import { GroupKind } from '@operator-onboarding/backstage-plugin-operators-common';

export type InstallMode =
  'OwnNamespace' | 'SingleNamespace' | 'MultiNamespace' | 'AllNamespaces';

export interface MethodDefaults {
  /** Where these differ from the recipe's own. */
  namespace?: string;
  /** Empty where their names change with each version. */
  deployments?: string[];
}

/** What a chart or a bundle makes outside its namespace, besides CRDs, RBAC and webhooks. */
export interface Renders {
  kinds?: GroupKind[];
  namespaces?: string[];
}

/** How an operator is packaged for each install method that it offers. */
export interface RecipeMethods {
  helm?: MethodDefaults & {
    /** `https://` or `oci://`, without the chart's name. */
    repository: string;
    chart: string;
    values?: JsonObject;
    /** JSON Pointers to the values that set these for the operator's container. */
    pointers?: { resources?: string; args?: string };
    /** The value that sets the operator's image tag, and that tag with `{version}`. */
    imageTag?: { at: string; value: string };
    /** Whether uninstalling the chart deletes its CRDs. CEL sees `operator`. Absent where that is not known. */
    deletesCrds?: boolean | string;
    /** For an operator that watches only its own namespace unless told. */
    watch?: { namespaces: string; all?: string };
    renders?: Renders;
  };
  /** Needs `helm`, whose chart the base installs. */
  'base-repo'?: MethodDefaults & {
    /** The path below `applications/base/services`. */
    service: string;
    /** The Secret that the base's HelmRelease reads its overrides from. */
    overrideSecret: string;
    /** The base holds no Namespace of its own. */
    withoutNamespace?: boolean;
    /** Where the base's values make it differ from the chart's. */
    renders?: Renders;
    /** Tags of the base repository, newest first, and the operator version in each. */
    releases: {
      tag: string;
      version: string;
      /** Later versions, whose charts fit this tag's values. An upgrade can move to them. */
      later?: string[];
    }[];
    /** The value by which the base pins the operator's image tag, and that tag with `{version}`. */
    imageTag?: { at: string; value: string };
    /** Overrides that every install gets. */
    values?: JsonObject;
  };
  /** Serves `olm` and, where `v1` is set, `olm-v1`. */
  olm?: MethodDefaults & {
    package: string;
    channel: string;
    installModes: InstallMode[];
    /** The ClusterServiceVersion's name, with `{version}`. */
    csv?: string;
    v1?: boolean;
    /** The last version on OperatorHub, for a package that is no longer published there. */
    lastVersion?: string;
  };
  manifests?: MethodDefaults & {
    /** A bundle or a remote kustomization, with `{version}`. */
    url: string;
    /** A bundle of the CRDs, with `{version}`, where `url` lacks them. */
    crds?: string;
    /** The operator's image, with `{version}`, where the manifests name none that exists. */
    image?: string;
    /** The manifests hold their own Namespace. */
    createsNamespace?: boolean;
    /** The operator's container has no `args` to add to. */
    withoutArgs?: boolean;
    renders?: Renders;
  };
}

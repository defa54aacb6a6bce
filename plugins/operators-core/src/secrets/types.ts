import {
  GroupKind,
  KubernetesObject,
  SecretSource,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Facts } from '../base/facts';
import { SecretSlot } from '../recipes/presets/types';
import { Cluster, Repository } from '../repository/types';

/** Where each value of a Secret comes from, once the change is published. */
export type SecretValues = Record<
  string,
  { from: string } | { generate: true }
>;

/** What the backend encrypts a file's values with. */
export interface Encryption {
  provider: 'sops' | 'sealed';
  /** In PEM, where the plan and not the program finds the key. */
  certificate?: string;
}

/** A file of manifests, which may still lack the values of a Secret. */
export interface StageFile {
  /** Relative to the stage's folder. */
  name: string;
  objects: KubernetesObject[];
  /** The file provides one Secret, whose values are filled in and encrypted later. */
  encrypt?: SecretValues;
  /** The default is sops. */
  encryption?: Encryption;
  /** Its values are to be replaced, even where the file exists. */
  rotate?: boolean;
}

/** The cluster that gets a Secret. */
export interface SecretTarget {
  cluster: Cluster;
  facts: Facts;
  /** Absent for an exported program. */
  repository?: Repository;
}

export interface WantedSecret {
  target: SecretTarget;
  slot: SecretSlot;
  metadata: { name: string; namespace?: string };
}

export type SourceOf<Name> = Extract<SecretSource, { source: Name }>;

/** The provider behind one `source` of a request: one way for a cluster to get a Secret. */
export interface SourceProvider<Source extends SecretSource = SecretSource> {
  /** The kind that it commits, where that is known beforehand. */
  kind?: GroupKind;
  /** Flux or Argo CD must decrypt its file before applying it. */
  decryptedByEngine?: boolean;
  /** The Secret's values come with the request or are generated, and the backend encrypts them. */
  takesValues?: boolean;
  /** The file that provides the Secret, if it takes one. */
  file(wanted: WantedSecret, source: Source): StageFile | undefined;
  /** The Secret's name, where the request and not the recipe chooses it. */
  secretName?(source: Source): string;
  /** Why an object of its kind gives more than a plain Secret of one's own, as a clause. */
  privilege?(object: KubernetesObject): string | undefined;
}

import { JsonObject } from '@backstage/types';

/**
 * Where a Secret comes from. A request never holds a secret's value.
 *
 * @public
 */
export type SecretSource =
  | {
      source: 'sops';
      /**
       * For each key of the Secret, the name of the scaffolder secret that
       * holds its value. A key that is left out is generated, where the
       * recipe allows that.
       */
      keys?: Record<string, string>;
      /** Replace a file that is already encrypted. */
      rotate?: boolean;
    }
  | {
      source: 'sealed';
      /** As for `sops`. */
      keys?: Record<string, string>;
      /** Replace a file that is already sealed. */
      rotate?: boolean;
    }
  | {
      source: 'external';
      store: string;
      storeKind?: 'SecretStore' | 'ClusterSecretStore';
      /** The entry in the store whose properties become the Secret's keys. */
      remoteKey: string;
    }
  | { source: 'existing'; name: string }
  | {
      source: 'provider';
      /** The name of a secret provider that a backend module adds. */
      provider: string;
      settings?: JsonObject;
    };

/**
 * A Secret that a workload or an operator needs.
 *
 * @public
 */
export interface SecretRequest {
  cluster: string;
  namespace?: string;
  name: string;
  /** Such as `Opaque`. */
  type: string;
  keys: string[];
  /** As the requester gave them, unchecked. */
  settings: JsonObject;
}

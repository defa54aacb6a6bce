import {
  FindingCode,
  GroupKind,
} from '@operator-onboarding/backstage-plugin-operators-common';

/** What to tell the user. Both texts may hold CEL between `{{` and `}}`. */
interface Objection {
  severity: 'error' | 'warning';
  message: string;
  remedy: string;
}

export interface Rule extends Objection {
  /** Patterns of JSON Pointers. The rule runs at each place that one matches. */
  at: string[];
  /** `change` runs where the value differs from Git's, and `create` on a new object. */
  on: 'always' | 'change' | 'create';
  /** CEL: true for a fault. */
  refuse?: string;
  /** CEL, in place of `refuse`: a key that no other object of the kind may have. */
  unique?: string;
  /** The preset's field that shows the fault, where no field sets the place. */
  field?: string;
  /** CEL: the neighbour that the remedy asks to change. */
  changeFirst?: string;
  /** Only the rules that are written once for all operators choose their code. */
  code?: FindingCode;
  /** The operator accepts it and experts do it on purpose, so a change by hand gets only a warning. */
  mayBeMeant?: boolean;
}

/** Where a kind describes a persistent volume. */
export interface Volume {
  size: string[];
  class?: string[];
  /** CEL: a regular expression for the names of its PersistentVolumeClaims. */
  claims?: string;
  /** The operator refuses the whole object if the size is below the cluster's. */
  validated?: boolean;
}

export interface RuleSet {
  kinds: GroupKind[];
  /** The operator names Services and pods after the object. */
  serviceName?: { maxLength: number };
  volumes: Volume[];
  /** CEL: named values that the rules share. */
  variables: Record<string, string>;
  /** The operator refuses the whole object, so an old fault blocks a change too. */
  validations: Rule[];
  /** The operator would ignore the value, or do harm with it. */
  guards: Rule[];
}

/** What must hold when an operator's version or values change. */
export interface UpgradeCondition extends Objection {
  /** It applies only to a move between a version below this one and one that is not. */
  across?: string;
  direction: 'up' | 'down' | 'both';
  /** CEL: true for a move that is unsafe. */
  refuse: string;
}

export interface UpgradePath {
  /** How grave it is to skip a minor version. */
  skippedMinor?: 'error' | 'warning';
  /** The versions that a move cannot pass without a stop. */
  stops: string[];
  conditions: UpgradeCondition[];
}

import {
  KubernetesObject,
  LinkRole,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Inventory, OutsideOperator, Workload } from '../../inventory/types';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { Observed, Observers } from '../../status/Observer';

/** What a chain is about. A workload that Git does not declare has only its `ref`. */
export type TraceSubject =
  | { type: 'workload'; ref: ObjectRef; workload?: Workload }
  | { type: 'operator'; operator: InstalledOperator | OutsideOperator };

/** What the service remembers of Git, for one subject on one cluster. */
export interface GitState {
  /** False where the cluster may rightly differ from the files at hand: they are old, or it follows a tag. */
  isCurrent: boolean;
  /** Whether an object was different at one of these commits. Absent where none of them is known. */
  changedSince(
    ref: ObjectRef,
    object: KubernetesObject,
    commits: string[],
  ): boolean | undefined;
  /** When the subject was first seen to be behind Git, in RFC 3339. */
  behindSince?: string;
  /** How long a merged change may take to arrive. */
  arrivalMinutes: number;
}

export interface TraceContext extends Observers {
  inventory?: Inventory;
  git?: GitState;
}

export type Links = Partial<Record<LinkRole, Observed[]>>;

export interface Trace {
  links: Links;
  /** The object that stands for the subject. */
  primary: Observed;
  /** Something of it is in Git, and has not arrived. */
  isBehind?: boolean;
}

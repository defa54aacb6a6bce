import {
  ConnectChoices,
  Finding,
  Promotion,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { clone, mapValues, memoize, pick } from 'lodash';
import { Repository } from '../repository/types';
import { ClusterDraft } from './ClusterDraft';
import {
  Covers,
  ExemptChange,
  exemptChangesOf,
} from './privileges/ExemptChange';
import { DraftStep } from './rolloutOf';
import { FileChange, PlanInput, Subject } from './types';

/** All that an edit which is taken back must leave no trace in. */
const REVERTIBLE = [
  'summary',
  'rollout',
  'findings',
  'verify',
  'firstOfTwo',
  'exempt',
  'secrets',
] as const;

export type Checkpoint = Pick<
  PlanDraft,
  'repository' | (typeof REVERTIBLE)[number]
>;

const copyOf = (state: Checkpoint) =>
  ({
    repository: state.repository,
    ...mapValues(pick(state, REVERTIBLE), clone),
  }) as Checkpoint;

/** A plan in the making: the repository as edited so far, and what to say of it. */
export class PlanDraft {
  readonly input: PlanInput;
  repository: Repository;
  /** What each request does, such as "Create Kafka cluster `events`". */
  readonly titles: string[] = [];
  summary: { cluster: string; sentence: string }[] = [];
  rollout: DraftStep[] = [];
  findings: Finding[] = [];
  verify: string[] = [];
  /** What must be authorised. None is taken back, since a finding may quote it. */
  readonly subjects: Subject[] = [];
  /** What a form may choose for the first app that the plan connects. */
  connect?: ConnectChoices;
  promotion?: Promotion;
  firstOfTwo = false;
  exempt: ExemptChange[] = [];
  /** By path, the files that are Secrets waiting for their values. */
  secrets = new Map<
    string,
    Pick<FileChange, 'encrypt' | 'encryption' | 'rotate'>
  >();

  constructor(input: PlanInput) {
    this.input = input;
    this.repository = input.repository;
  }

  /** One cluster's view of this plan. */
  readonly on = memoize((cluster: string) => new ClusterDraft(this, cluster));

  checkpoint(): Checkpoint {
    return copyOf(this);
  }

  restore(checkpoint: Checkpoint): void {
    Object.assign(this, copyOf(checkpoint));
  }

  /** Runs edits that the planner makes on its own account, and that so need no privilege. */
  asExempt<T>(work: () => T, covers: Covers = () => true): T {
    const before = this.repository;
    const result = work();
    if (this.repository !== before) {
      this.exempt.push(...exemptChangesOf(before, this.repository, covers));
    }
    return result;
  }

  changes(): FileChange[] {
    const { snapshot } = this.input.repository;
    return [...this.repository.snapshot.edits]
      .map(([path, after]) => ({
        path,
        before: snapshot.read(path),
        after,
        ...this.secrets.get(path),
      }))
      .filter(({ before, after }) => before !== after)
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }
}

import {
  Finding,
  ObjectChange,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Facts } from '../base/facts';
import { Recipes } from '../recipes/Recipes';
import { Repository } from '../repository/types';

export interface AuditInput {
  repository: Repository;
  recipes: Recipes;
  /** With no cluster to read, every fact is not proven. */
  facts: Facts;
}

export interface ChangeInput extends Omit<AuditInput, 'repository'> {
  before: Repository;
  /**
   * Read it from `before.snapshot.next(…)`, so that both share what is parsed.
   * `before.with(…)` shares the builds too, but sees no cluster come or go.
   */
  after: Repository;
}

export interface Judgement {
  /** Errors first. Each has a file and a line. */
  findings: Finding[];
  /** The clusters whose objects change. Secrets are in there as Git has them. */
  clusters: { name: string; changes: ObjectChange[] }[];
}

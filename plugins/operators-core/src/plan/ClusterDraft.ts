import {
  ANNOTATIONS,
  Finding,
  MethodName,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniqWith } from 'lodash';
import { Facts } from '../base/facts';
import { located } from '../base/findings';
import { sameRef } from '../base/objects';
import { shellCommand } from '../base/shellCommand';
import { ENGINES } from '../engines/engines';
import { inventoryWithFacts } from '../inventory/inventoryOf';
import { Inventory } from '../inventory/types';
import { addDependency } from '../layouts/addDependency';
import { deliver } from '../layouts/deliver';
import { editFile } from '../layouts/editFile';
import { annotationOf } from '../methods/recognition';
import { Stage } from '../methods/stage';
import { Recipes } from '../recipes/Recipes';
import { FLUX_SYSTEM } from '../repository/namespaces';
import { FileEdits } from '../repository/Snapshot';
import { Cluster, Repository } from '../repository/types';
import { usualMethodOf } from './install/chooseMethod';
import { PlanDraft } from './PlanDraft';
import { RunningOperator, StageOptions, Target } from './Target';
import { Subject } from './types';

/** One cluster's view of a plan in the making. The verbs work through it. */
export class ClusterDraft implements Target {
  readonly name: string;
  readonly plan: PlanDraft;
  readonly installed = new Map<string, RunningOperator>();
  readonly #unitsByStage = new Map<string, ObjectRef>();

  constructor(plan: PlanDraft, name: string) {
    this.plan = plan;
    this.name = name;
  }

  get recipes(): Recipes {
    return this.plan.input.recipes;
  }

  get facts(): Facts {
    return this.plan.input.facts;
  }

  get repository(): Repository {
    return this.plan.repository;
  }

  get cluster(): Cluster {
    return this.repository.cluster(this.name)!;
  }

  /** The cluster as Git has it, before any edit of this plan. */
  get original(): Cluster {
    return this.plan.input.repository.cluster(this.name)!;
  }

  get inventory(): Inventory {
    return inventoryWithFacts(this.repository, this.name, this);
  }

  get helmReleases(): boolean {
    return ENGINES[this.cluster.engine].helmReleases;
  }

  get usualMethod(): MethodName | undefined {
    return usualMethodOf(this.repository, this.name);
  }

  /** Adds edits to the plan. `repository` saves modelling them again, where a layout already has. */
  apply({
    edits,
    findings = [],
    repository,
  }: {
    edits: FileEdits;
    findings?: Finding[];
    repository?: Repository;
  }): void {
    if (edits.size > 0) {
      this.plan.repository = repository ?? this.repository.with(edits);
    }
    this.report(...findings);
  }

  /** Edits the text of a file that exists. */
  edit(path: string, change: (text: string) => string): void {
    const text = editFile(this.repository.snapshot, path, change);
    this.apply({ edits: new Map([[path, text]]) });
  }

  deliver(
    stage: Stage,
    { after = [], ...options }: StageOptions = {},
  ): ObjectRef {
    const waits = uniqWith(
      [
        ...after,
        ...compact(stage.after.map(name => this.#unitsByStage.get(name))),
      ],
      sameRef,
    );
    const delivery = deliver(this.repository, this.name, stage, {
      ...options,
      after: waits,
      facts: this.facts,
    });
    // What comes from the request carries this annotation. The planner wrote the rest.
    this.plan.asExempt(
      () => this.apply(delivery),
      ({ object }) =>
        stage.role !== 'workload' ||
        !annotationOf(object, ANNOTATIONS.workload),
    );
    const files = stage.content.type === 'manifests' ? stage.content.files : [];
    for (const [path, encrypt] of Object.entries(delivery.encrypted)) {
      const { encryption, rotate } =
        files.find(file => file.encrypt === encrypt) ?? {};
      this.plan.secrets.set(path, { encrypt, encryption, rotate });
    }
    this.#unitsByStage.set(stage.name, delivery.unit);
    this.step(
      delivery.unit,
      stage.description,
      waits,
      stage.role === 'namespaces' && waits.length === 0,
    );
    return delivery.unit;
  }

  addDependency(unit: ObjectRef, on: ObjectRef): void {
    this.plan.asExempt(() =>
      this.apply(addDependency(this.repository, this.name, unit, on)),
    );
  }

  /** Adds a step to the rollout order, and the command that shows its unit. */
  step(
    unit: ObjectRef,
    description: string,
    after: ObjectRef[] = [],
    first = false,
  ): void {
    const waits = after
      .filter(other => !sameRef(other, unit))
      .map(other => other.name);
    this.plan.rollout.push({
      cluster: this.name,
      unit: unit.name,
      description,
      after: waits,
      first,
    });
    if (this.cluster.engine === 'flux') {
      this.verify(
        'flux',
        'get',
        'kustomization',
        unit.name,
        '-n',
        unit.namespace ?? FLUX_SYSTEM,
      );
    } else {
      this.verify('argocd', 'app', 'get', unit.name);
    }
  }

  /** Adds a step that takes something out of a unit, which may then be gone too. */
  removalStep({ name: unit }: ObjectRef, what: string): void {
    const description = `Stop applying ${what}`;
    this.plan.rollout.push({
      cluster: this.name,
      unit,
      description,
      after: [],
    });
  }

  report(...findings: Finding[]): void {
    this.plan.findings.push(...located(findings, { cluster: this.name }));
  }

  say(sentence: string): void {
    this.plan.summary.push({ cluster: this.name, sentence });
  }

  touches(subject: Omit<Subject, 'cluster'>): void {
    this.plan.subjects.push({ ...subject, cluster: this.name });
  }

  verify(...words: string[]): void {
    this.plan.verify.push(shellCommand(words));
  }
}

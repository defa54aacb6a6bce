import { Witness } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Branches,
  ChartRequest,
  Repository,
  RepositorySettings,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  FactsRun,
  INSTALL_HELM,
  KnownFacts,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { ModelSource } from './ModelThread';
import { ModelThreads } from './ModelThreads';
import { InputOf, OutputOf, TaskName } from './tasks';

/**
 * A repository at one commit, as the main thread knows it: what detection
 * found, and a way to run tasks on the model, which lives in a worker thread.
 */
export class RepositoryModel {
  static async open(
    threads: ModelThreads,
    source: ModelSource,
  ): Promise<RepositoryModel> {
    const { result } = await threads.run({
      source,
      task: 'outline',
      input: undefined,
    });
    return new RepositoryModel(threads, source, result as OutputOf<'outline'>);
  }

  /** For reading text. Parsing is a task's work. */
  readonly snapshot: Snapshot;
  /** With the aliases that detection inferred. */
  readonly settings: RepositorySettings;
  readonly branches: Branches;
  readonly clusterNames: string[];
  readonly urls: string[];
  readonly lookalikes: Repository['lookalikes'];
  readonly findings: Repository['findings'];
  /** The renderings of charts that any cluster lacks. */
  readonly unrendered: Map<string, ChartRequest>;
  /** Whether any cluster follows `HEAD`, whichever branch that is. */
  readonly followsHead: boolean;
  readonly #clusters: OutputOf<'outline'>['clusters'];
  readonly #threads: ModelThreads;
  readonly #source: ModelSource;

  private constructor(
    threads: ModelThreads,
    source: ModelSource,
    outline: OutputOf<'outline'>,
  ) {
    this.#threads = threads;
    this.#source = source;
    this.#clusters = outline.clusters;
    this.snapshot = source.snapshot;
    this.settings = outline.settings;
    this.branches = source.branches;
    this.clusterNames = outline.clusterNames;
    this.urls = outline.urls;
    this.lookalikes = outline.lookalikes;
    this.findings = outline.findings;
    this.unrendered = outline.unrendered;
    this.followsHead = outline.followsHead;
  }

  /** As they were given, with nothing inferred. */
  get configured(): RepositorySettings {
    return this.#source.settings;
  }

  /** Whether a chart failed to render, for another reason than that the backend has no `helm`. */
  get hasFailedChart(): boolean {
    return [...this.#source.renderings.values()].some(
      each => 'reason' in each && each.remedy !== INSTALL_HELM,
    );
  }

  /** A cluster's name in the Kubernetes plugin. */
  readonly kubernetesClusterOf = (name: string): string =>
    this.#clusters.get(name)?.kubernetesCluster ?? name;

  witnessesOf(name: string): Witness[] {
    return this.#clusters.get(name)?.witnesses ?? [];
  }

  /** The branch that a cluster follows, where that is not the one that was read. */
  otherBranchOf(name: string): string | undefined {
    return this.#clusters.get(name)?.otherBranch;
  }

  /** Runs one of `TASKS`. It rejects with what the task throws. */
  async run<Name extends TaskName>(
    task: Name,
    input: InputOf<Name>,
  ): Promise<OutputOf<Name>> {
    return (await this.runWithFacts(task, input, new Map())).result;
  }

  /** One round of a task that reads facts. `planWithFacts` runs the rounds. */
  runWithFacts<Name extends TaskName>(
    task: Name,
    input: InputOf<Name>,
    facts: KnownFacts,
  ): Promise<FactsRun<OutputOf<Name>>> {
    const job = { source: this.#source, task, input, facts };
    return this.#threads.run(job) as Promise<FactsRun<OutputOf<Name>>>;
  }
}

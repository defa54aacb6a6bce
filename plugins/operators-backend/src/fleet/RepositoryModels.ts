import {
  Branches,
  ChartRequest,
  concerns,
  LiveCluster,
  LiveFleet,
  Rendering,
  RepositorySettings,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { readLoop } from '@operator-onboarding/backstage-plugin-operators-io';
import { xor } from 'lodash';
import { ChartRenderer, RETRY_FAILED_MS } from '../charts/ChartRenderer';
import { RecipeLoader } from '../config/RecipeLoader';
import { ModelThreads } from '../model/ModelThreads';
import { RepositoryModel } from '../model/RepositoryModel';

/** A chart's Applications may name more charts, and each level takes a round. */
const MAX_ROUNDS = 6;

export interface RepositoryModelsOptions {
  charts: Pick<ChartRenderer, 'render'>;
  recipes: Pick<RecipeLoader, 'load'>;
  threads: ModelThreads;
  live(): LiveFleet;
}

interface Model {
  repository: RepositoryModel;
  expiresAt: number;
  liveClusters: LiveCluster[];
}

/**
 * Models snapshots, with their charts rendered. A model lasts as long as its
 * snapshot, or until a cluster that concerns it changes the spec of a unit.
 */
export class RepositoryModels {
  readonly #options: RepositoryModelsOptions;
  readonly #models = new WeakMap<Snapshot, Map<string, Promise<Model>>>();

  constructor(options: RepositoryModelsOptions) {
    this.#options = options;
  }

  async of(
    settings: RepositorySettings,
    snapshot: Snapshot,
    branches: Branches,
  ): Promise<RepositoryModel> {
    // Two branches may be at one commit, and then share a snapshot.
    const models =
      this.#models.get(snapshot) ?? new Map<string, Promise<Model>>();
    this.#models.set(snapshot, models);
    const key = JSON.stringify([settings, branches]);
    const last = models.get(key);
    const read = () => this.#read(settings, snapshot, branches);
    // Each caller waits for the one before it, so that they share one model.
    const next =
      last?.then(model => (this.#holds(model) ? model : read()), read) ??
      read();
    models.set(key, next);
    return (await next).repository;
  }

  #holds({ repository, expiresAt, liveClusters }: Model): boolean {
    const changed = xor(liveClusters, this.#options.live().clusters);
    return (
      Date.now() < expiresAt &&
      !changed.some(each => concerns(repository, each))
    );
  }

  async #read(
    settings: RepositorySettings,
    snapshot: Snapshot,
    branches: Branches,
  ): Promise<Model> {
    const { charts, threads } = this.#options;
    const origin = { settings, commit: snapshot.commit };
    const recipes = await this.#options.recipes.load();
    const live = this.#options.live();
    return readLoop<Model, ChartRequest, Rendering>({
      maxRounds: MAX_ROUNDS,
      async compute(renderings) {
        const repository = await RepositoryModel.open(threads, {
          settings,
          snapshot,
          branches,
          live,
          renderings,
          recipes,
        });
        const failed = [...renderings.values()].some(each => 'reason' in each);
        const expiresAt = failed ? Date.now() + RETRY_FAILED_MS : Infinity;
        return {
          result: { repository, expiresAt, liveClusters: live.clusters },
          queries: repository.unrendered,
        };
      },
      read: (requests, report) =>
        Promise.all(
          [...requests].map(async ([key, request]) =>
            report(key, await charts.render(key, request, origin)),
          ),
        ),
    });
  }
}

import { toError } from '@backstage/errors';
import {
  Recipes,
  RepositorySettings,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { uniq } from 'lodash';
import { ChartRenderer } from '../charts/ChartRenderer';
import { RecipeLoader } from '../config/RecipeLoader';
import { LiveInstalls } from '../facts/LiveInstalls';
import { GitRepositories } from '../git/GitRepositories';
import { slugOf } from '../git/RepositoryAddress';
import { ModelThreads } from '../model/ModelThreads';
import { RepositoryModel } from '../model/RepositoryModel';
import { ClusterHomes, describeClash } from './ClusterHomes';
import { Fleet, FleetCluster, FleetFailure, FleetQuery } from './Fleet';
import { Inventories } from './Inventories';
import { LastBuilds } from './LastBuilds';
import { LiveClusters } from './LiveClusters';
import { Polled } from './Polled';
import { BranchHeads, readBranches } from './readBranches';
import { RepositoryModels } from './RepositoryModels';

/** How long a head is reused: long enough for a burst of previews, short enough to see a merge. */
const HEAD_TTL_MS = 5_000;
/** How old the repositories may get that a reader is not asking about. */
const OTHERS_TTL_MS = 30_000;
/** After this long, a repository's last read no longer shows that it lacks a cluster. */
const FORGOTTEN_MS = 120_000;

const NO_FILES = Snapshot.of('', new Map());

/** A repository at its head, or why it could not be read. */
export type Head = { settings: RepositorySettings } & (
  | (BranchHeads & { problem?: undefined; staleSince?: Date })
  | {
      problem: string;
      repository?: undefined;
      clusters?: undefined;
      staleSince?: undefined;
    }
);

/** The configured repositories. One instance serves every plugin of a process. */
export class RepositoryFleet implements Fleet {
  readonly repositories: RepositorySettings[];
  readonly #git: Pick<GitRepositories, 'head' | 'snapshot'>;
  readonly #recipes: RecipeLoader;
  readonly #inventories: Inventories;
  readonly #heads: Map<RepositorySettings, Polled<BranchHeads>>;
  readonly #models: RepositoryModels;
  readonly #homes: ClusterHomes;
  readonly #lastBuilds = new LastBuilds();
  readonly #live?: Pick<LiveClusters, 'current' | 'refresh'>;

  constructor(options: {
    repositories: RepositorySettings[];
    git: Pick<GitRepositories, 'head' | 'snapshot'>;
    charts: Pick<ChartRenderer, 'render'>;
    recipes: RecipeLoader;
    threads: ModelThreads;
    live?: Pick<LiveClusters, 'current' | 'refresh'>;
    installs?: LiveInstalls;
  }) {
    this.#live = options.live;
    this.#models = new RepositoryModels({
      ...options,
      live: () => ({
        clusters: options.live?.current ?? [],
        repositories: options.repositories.map(({ url, branch }) => ({
          url,
          branch,
        })),
      }),
    });
    this.repositories = options.repositories;
    this.#git = options.git;
    this.#recipes = options.recipes;
    this.#inventories = new Inventories(options.installs);
    this.#homes = new ClusterHomes(this.repositories, this.#inventories);
    this.#heads = new Map(
      this.repositories.map(settings => [
        settings,
        new Polled(() => this.#read(settings)),
      ]),
    );
  }

  recipes(): Promise<Recipes> {
    return this.#recipes.load();
  }

  /** The same branch of a repository, at another snapshot. */
  async model(
    repository: RepositoryModel,
    snapshot: Snapshot,
  ): Promise<RepositoryModel> {
    return snapshot === repository.snapshot
      ? repository
      : this.#models.of(repository.configured, snapshot, repository.branches);
  }

  /** For tasks that read no repository. */
  emptyModel(): Promise<RepositoryModel> {
    return this.#models.of({ url: '' }, NO_FILES, {});
  }

  /** Unless `fresh`, it is the last good read while the host is down. */
  async head(settings: RepositorySettings, fresh = false): Promise<Head> {
    const polled = this.#heads.get(settings)!;
    if (fresh) {
      return { settings, ...(await polled.read()) };
    }
    await polled.poll(HEAD_TTL_MS);
    return this.#current(settings);
  }

  /** The last good read, however old. */
  lastHead(settings: RepositorySettings): Head | undefined {
    const head = this.#current(settings);
    return head.repository && head;
  }

  /** A repository that is slow counts as down, while its read goes on. */
  heads(fresh = false): Promise<Head[]> {
    return Promise.all(
      [...this.#heads].map(async ([settings, polled]) =>
        fresh
          ? { settings, ...(await polled.readInTime()) }
          : this.head(settings),
      ),
    );
  }

  /** The repositories that a push to this branch may have changed. */
  following(push: { url: string; branch: string }): RepositorySettings[] {
    return this.repositories.filter(settings => {
      const head = this.#current(settings);
      return (
        slugOf(settings.url) === slugOf(push.url) &&
        (!head.repository ||
          [head, ...head.clusters.values()].some(
            ({ branch }) => branch === push.branch,
          ))
      );
    });
  }

  claimants(name: string): RepositorySettings[] {
    return this.#homes.claimants(name);
  }

  kubernetesClusterOf(name: string): string | undefined {
    return this.#homes.kubernetesClusterOf(name);
  }

  /** Whether every repository has been asked for its clusters at least once. */
  get surveyed(): boolean {
    return [...this.#heads.values()].every(({ settled }) => settled);
  }

  /** A name that two repositories use goes to the first of them in config. */
  async clusters({
    fresh,
    about,
    isSought,
    keepHidden,
  }: FleetQuery = {}): Promise<{
    clusters: FleetCluster[];
    failures: FleetFailure[];
  }> {
    const heads = await (about
      ? this.#headsAbout(about, isSought)
      : this.heads(fresh));
    const isWanted = (...names: string[]) =>
      about?.some(name => name === undefined || names.includes(name)) ?? true;
    const clusters: FleetCluster[] = [];
    const failures: FleetFailure[] = [];
    for (const head of heads) {
      const { url } = head.settings;
      if (!head.repository) {
        failures.push({ url, message: head.problem });
        continue;
      }
      if (head.clusters.size === 0) {
        const reasons = head.repository.findings.map(
          ({ message, remedy }) => `${message} ${remedy}`,
        );
        failures.push({ url, message: reasons[0] ?? 'It has no cluster.' });
      }
      for (const [name, branch] of head.clusters) {
        const claimants = this.claimants(name);
        if (claimants[0] !== head.settings) {
          const { message, remedy } = describeClash(name, [
            claimants[0],
            head.settings,
          ]);
          failures.push({ url, message: `${message} ${remedy}` });
        } else if (
          isWanted(name, branch.repository.kubernetesClusterOf(name))
        ) {
          // One cluster at a time, so that a preview can get its turn in between.
          await this.#inventories
            .fleetCluster(name, branch, head.staleSince)
            .then(
              cluster => {
                this.#lastBuilds.note(url, cluster);
                clusters.push(
                  keepHidden ? this.#lastBuilds.restore(cluster) : cluster,
                );
              },
              cause =>
                failures.push({
                  url,
                  message: `${name}: ${toError(cause).message}`,
                }),
            );
        }
      }
      const lost = keepHidden ? await this.#lastBuilds.lostFrom(url, head) : [];
      clusters.push(
        ...lost.filter(each => isWanted(each.name, each.kubernetesCluster)),
      );
    }
    return { clusters, failures };
  }

  #current(settings: RepositorySettings): Head {
    return { settings, ...this.#heads.get(settings)!.current };
  }

  /** Waits for the repositories of these clusters. The others are read in the background. */
  async #headsAbout(
    names: (string | undefined)[],
    isSought: FleetQuery['isSought'],
  ): Promise<Head[]> {
    const findHomes = () =>
      Promise.all(uniq(names).map(name => this.#homes.of(name, isSought)));
    let homes = await findHomes();
    const isHome = (settings: RepositorySettings) =>
      homes.some(found => found.includes(settings));
    const mayBeHome = (settings: RepositorySettings) =>
      this.#heads.get(settings)!.ageMs > FORGOTTEN_MS &&
      homes.some(found => found.length === 0);

    const polls = new Map<RepositorySettings, Promise<unknown>>();
    for (const [settings, polled] of this.#heads) {
      const poll = polled.poll(isHome(settings) ? HEAD_TTL_MS : OTHERS_TTL_MS);
      polls.set(
        settings,
        poll.then(() => polls.delete(settings)),
      );
    }
    const awaited = () =>
      [...polls]
        .filter(([settings]) => isHome(settings) || mayBeHome(settings))
        .map(([, poll]) => poll);
    while (awaited().length > 0) {
      await Promise.race(awaited());
      homes = await findHomes();
    }
    return this.repositories.map(settings => this.#current(settings));
  }

  async #read(settings: RepositorySettings): Promise<BranchHeads> {
    const liveRead = this.#live?.refresh();
    const heads = await readBranches(settings, {
      git: this.#git,
      model: async (...args) => {
        await liveRead;
        return this.#models.of(...args);
      },
    });
    this.#homes.note(settings, heads);
    return heads;
  }
}

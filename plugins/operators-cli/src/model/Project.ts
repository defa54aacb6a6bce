import { InputError, toError } from '@backstage/errors';
import {
  Branches,
  ChartRequest,
  Facts,
  LiveCluster,
  parseRecipe,
  quotedList,
  Recipes,
  Rendering,
  Repository,
  RepositoryReader,
  RepositorySettings,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  FactCache,
  planWithFacts,
  Questions,
  readLoop,
  readUnits,
  withFacts,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { uniq } from 'lodash';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Checkout, checkoutAround, existingFolder } from '../files/Checkout';
import { Tree } from '../files/workingTree';
import { yamlFiles } from '../files/yamlFiles';
import { branchNamed, inferBranches } from './branches';
import { builtInRecipes } from './builtInRecipes';
import { Charts } from './Charts';
import { Kubectl } from './Kubectl';
import { noClustersError } from './inToolTerms';
import { ModelOptions } from './options';
import { named, settingsOf } from './settings';

/** A chart's Applications may name more charts, and each level takes a round. */
const MAX_ROUNDS = 6;

const NO_CONTEXT = {
  proven: false,
  reason: 'no `--context` is given for it',
} as const;
const OFFLINE = { proven: false, reason: '`--offline` is set' } as const;

async function liveCluster(
  kubectl: Kubectl,
  name: string,
): Promise<LiveCluster> {
  try {
    return { name, objects: await readUnits(kubectl, name) };
  } catch (cause) {
    throw new InputError(
      `The context \`${name}\` could not be read: ${toError(cause).message}`,
    );
  }
}

/** A checkout, with all that the options add to it. It models trees and answers facts. */
export class Project {
  readonly checkout: Checkout;
  readonly recipes: Recipes;
  /** Why each download or read of a cluster failed. The checks pass over what needs them. */
  readonly failedReads = new Set<string>();
  readonly #settings: RepositorySettings;
  readonly #base?: string;
  readonly #kubectl: Kubectl;
  readonly #charts = new Charts();
  #branches?: Branches;
  #live?: Promise<LiveCluster[]>;

  constructor(folder: string, options: ModelOptions, cwd: string) {
    const root = options.root && existingFolder(cwd, options.root);
    this.checkout = checkoutAround(folder, root || undefined);
    this.#settings = settingsOf(this.checkout, options, cwd);
    this.#base = options.base;
    if (options.branch) {
      const head = branchNamed(this.checkout, 'origin/HEAD');
      this.#branches = { read: options.branch, default: head };
    }
    const own = (options.recipe ?? [])
      .flatMap(typed => yamlFiles(cwd, typed))
      .map(file => parseRecipe(readFileSync(resolve(cwd, file), 'utf8'), file));
    this.recipes = new Recipes([...builtInRecipes(), ...own]);
    const contexts = (options.context ?? []).map(text => named(text).value);
    // `kubectl` would take an empty name for the current context.
    if (contexts.includes('')) {
      throw new InputError('`--context` needs the name of a context.');
    }
    this.#kubectl = new Kubectl(uniq(contexts));
  }

  /** A snapshot of a tree, as its engines would read it. The first one settles the branch. */
  async model(snapshot: Snapshot, tree: Tree): Promise<Repository> {
    const repository = await this.#read(snapshot, tree);
    if (this.#branches || repository.clusterNames.length === 0) {
      return repository;
    }
    const inferred = inferBranches(repository, this.checkout, this.#base);
    this.#branches = inferred ?? {};
    return inferred ? this.#read(snapshot, tree) : repository;
  }

  async #read(snapshot: Snapshot, tree: Tree): Promise<Repository> {
    this.#live ??= Promise.all(
      this.#kubectl.contexts.map(name => liveCluster(this.#kubectl, name)),
    );
    const live = { clusters: await this.#live, repositories: [this.#settings] };
    const reader = new RepositoryReader();
    return readLoop<Repository, ChartRequest, Rendering>({
      maxRounds: MAX_ROUNDS,
      compute: renderings => {
        const knowledge = { branches: this.#branches ?? {}, live, renderings };
        const result = reader.read(snapshot, this.#settings, knowledge);
        return { result, queries: result.unrendered() };
      },
      read: (requests, report) =>
        Promise.all(
          [...requests].map(async ([key, request]) =>
            report(key, await this.#charts.render(key, request, tree)),
          ),
        ),
    });
  }

  /** Throws where a verdict would be about nothing, or would ignore a context. */
  requireClusters(...models: Repository[]): void {
    const names = uniq(models.flatMap(({ clusterNames }) => clusterNames));
    if (names.length === 0) {
      throw noClustersError(models[0], this.checkout.root);
    }
    const used = models.flatMap(model =>
      model.clusterNames.map(model.kubernetesClusterOf),
    );
    const idle = this.#kubectl.contexts.find(name => !used.includes(name));
    if (idle) {
      throw new InputError(
        `Nothing shows which cluster the context \`${idle}\` is. Give \`--context <cluster>=${idle}\`, with one of ${quotedList(names)}.`,
      );
    }
  }

  /** Runs pure code with the facts that it asks for. */
  withFacts<T>(
    repository: Repository,
    { offline }: { offline: boolean },
    compute: (facts: Facts) => T,
  ): Promise<T> {
    const questions = new Questions({
      kubernetes: this.#kubectl,
      fleet: repository,
      recipes: this.recipes,
      settings: { repositories: [], fetchSchemas: true },
      extensions: { secretProviders: [] },
      maxAgeMs: 0,
    });
    // What will never be read is answered at once, which saves a second run.
    const ifReadable =
      <Rest extends unknown[], Answer>(
        ask: (cluster: string, ...rest: Rest) => Answer,
      ) =>
      (cluster: string, ...rest: Rest) =>
        this.#kubectl.contexts.includes(repository.kubernetesClusterOf(cluster))
          ? ask(cluster, ...rest)
          : NO_CONTEXT;
    const narrowed = (facts: Facts): Facts => ({
      ...facts,
      kubernetesVersion: ifReadable(facts.kubernetesVersion),
      crd: ifReadable(facts.crd),
      object: ifReadable(facts.object),
      list: ifReadable(facts.list),
      published: offline ? () => OFFLINE : facts.published,
    });
    return planWithFacts(questions, new FactCache(), {
      topic: 'command',
      run: known => {
        for (const fact of known.values()) {
          if (!fact.proven) {
            this.failedReads.add(fact.reason);
          }
        }
        return withFacts(known, facts => compute(narrowed(facts)));
      },
    });
  }
}

import { Chain } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  HealthRules,
  liveDetails,
  Observer,
  Recipes,
  TraceSubject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { chunk, min } from 'lodash';
import { LRUCache } from 'lru-cache';
import { Fleet, FleetCluster } from '../fleet/Fleet';
import { inOwnTurn } from '../git/concurrency';
import {
  ClusterAccess,
  KubernetesClient,
} from '../kubernetes/KubernetesClient';
import { chainsOf, TracedChain } from './chainsOf';
import { Destination, destinationOf } from './Destination';
import { GitDetails, GitReader } from './GitDetails';
import { GitMemory } from './GitMemory';
import { LastSeen } from './LastSeen';
import { HealthConfig } from './readHealthConfig';
import { ReadCache } from './reads/ReadCache';
import { digestOfTokens, RecentAnswers } from './reads/RecentAnswers';
import { traceClusters } from './reads/traceClusters';

/** The share of the refresh interval for which a read is reused. Below 1, each poll of a lone viewer reads anew. */
const SHARED_FOR = 0.8;
/** Tracing this many blocks the event loop for a few milliseconds. */
const SUBJECTS_A_TURN = 25;

export interface ChainReaderOptions {
  fleet: Fleet;
  kubernetes: KubernetesClient;
  git: GitReader;
  settings: HealthConfig;
}

export interface ChainRequest<Found extends { subjects: TraceSubject[] }> {
  destination: Destination;
  access: ClusterAccess;
  /** Says what to trace. It may ask the cluster, and is called in each round. */
  find(observer: Observer): Found;
  detailed?(subject: TraceSubject): boolean;
}

interface ChainsRead<Found> {
  found: Found;
  chains: TracedChain[];
  /** Every read behind them was answered, also those of events and other evidence. */
  isComplete: boolean;
}

function operatorOf(subject: TraceSubject) {
  return subject.type === 'operator'
    ? subject.operator
    : subject.workload?.operator;
}

/** Reads chains, a cluster at a time, for the card, the fleet page and notifications alike. It authorises nobody. */
export class ChainReader {
  readonly #options: ChainReaderOptions;
  readonly #cache: ReadCache;
  readonly #recent: RecentAnswers;
  readonly #gitDetails: GitDetails;
  readonly #gitMemory: GitMemory;
  readonly #lastSeen = new LastSeen();
  readonly #ttlMs: number;
  readonly #fleetRows = new LRUCache<
    string,
    { declared: unknown[]; chains: TracedChain[] }
  >({ max: 1000, ttlAutopurge: true });
  #rules?: HealthRules;

  constructor(options: ChainReaderOptions) {
    const { kubernetes, git, settings } = options;
    this.#options = options;
    const ttlMs = settings.refreshSeconds * 1000 * SHARED_FOR;
    this.#cache = new ReadCache(kubernetes, ttlMs);
    this.#recent = new RecentAnswers(ttlMs);
    this.#ttlMs = ttlMs;
    this.#gitDetails = new GitDetails(git, settings.timeoutMs);
    this.#gitMemory = new GitMemory(settings.arrivalSeconds);
  }

  async read<Found extends { subjects: TraceSubject[] }>({
    destination,
    access,
    find,
    detailed,
  }: ChainRequest<Found>): Promise<ChainsRead<Found>> {
    const { fleet, settings } = this.#options;
    const rounds = {
      cache: this.#cache,
      recent: this.#recent.for(access),
      rules: this.#rulesWith(await fleet.recipes()),
      access,
      deadlineMs: 2 * settings.timeoutMs,
    };
    const { traced, ...outcome } = await traceClusters(
      rounds,
      async clusters => {
        const trace = (subject: TraceSubject) =>
          chainsOf(
            clusters,
            destination,
            subject,
            this.#gitMemory.stateOf(destination, subject),
          ).map(one => ({
            ...one,
            live: detailed?.(subject)
              ? liveDetails(
                  one.trace,
                  operatorOf(subject)?.recipe?.container,
                  one.chain.kubernetesCluster,
                )
              : undefined,
          }));
        const found = find(clusters.observerOf(destination.kubernetesCluster));
        const parts = [];
        for (const subjects of chunk(found.subjects, SUBJECTS_A_TURN)) {
          parts.push(await inOwnTurn(() => subjects.flatMap(trace)));
        }
        return {
          found,
          traced: parts.flat(),
          isComplete: clusters.hasAllAnswers(),
        };
      },
    );
    const chains = traced.map(async ({ live, ...one }) => {
      this.#gitMemory.note(destination, one);
      const chain = await this.#orLastSeen(one, access);
      const details =
        live && (await this.#withGit(live, destination, one.subject));
      return { ...one, chain: { ...chain, details } };
    });
    return { ...outcome, chains: await Promise.all(chains) };
  }

  /** The chains of subjects of a cluster's inventory. They are reused for as long as all their reads would be. */
  async readDeclared(
    cluster: FleetCluster,
    subjects: TraceSubject[],
    access: ClusterAccess,
  ): Promise<TracedChain[]> {
    const key = `${digestOfTokens(access)} ${cluster.name}`;
    const declared = subjects.map(subject =>
      subject.type === 'operator' ? subject.operator : subject.workload,
    );
    const last = this.#fleetRows.get(key);
    if (
      last?.declared.length === declared.length &&
      last.declared.every((each, index) => each === declared[index])
    ) {
      return last.chains;
    }
    const { chains, isComplete } = await this.read({
      destination: destinationOf(cluster),
      access,
      find: () => ({ subjects }),
    });
    const readAt = min(chains.map(({ chain }) => chain.observedAt)) ?? '';
    const ttl = Math.floor(Date.parse(readAt) + this.#ttlMs - Date.now());
    if (ttl > 0 && isComplete) {
      this.#fleetRows.set(key, { declared, chains }, { ttl });
    }
    return chains;
  }

  #rulesWith(recipes: Recipes): HealthRules {
    if (this.#rules?.recipes !== recipes) {
      this.#rules = new HealthRules(recipes, this.#options.settings.rules);
    }
    return this.#rules;
  }

  async #orLastSeen(one: TracedChain, access: ClusterAccess): Promise<Chain> {
    const { kubernetes } = this.#options;
    const audience = await kubernetes.audience(
      one.chain.kubernetesCluster,
      access,
    );
    return this.#lastSeen.reconcile(audience, one);
  }

  async #withGit(
    live: ReturnType<typeof liveDetails>,
    { git }: Destination,
    subject: TraceSubject,
  ) {
    const declared = git
      ? await this.#gitDetails.of(git, subject)
      : { files: [], pullRequests: [], problems: [] };
    return {
      ...live,
      ...declared,
      problems: [...live.problems, ...declared.problems],
    };
  }
}

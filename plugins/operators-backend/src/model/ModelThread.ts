import { deserializeError, ServiceUnavailableError } from '@backstage/errors';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Branches,
  LiveFleet,
  Recipes,
  Refusal,
  Rendering,
  RepositorySettings,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  FactsRun,
  KnownFacts,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { setImmediate } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { Piscina } from 'piscina';
import { Message, Reply, ValueId } from './messages';
import { TaskName } from './tasks';

/** Copying a message blocks both threads, so files go in parts. */
const PART = { files: 5000, characters: 4 * 2 ** 20 };
/** A task that takes longer is given up with its thread, since others wait behind it. */
const TASK_TIMEOUT_MS = 5 * 60_000;
/** Node's `--max-old-space-size` overrides the second. */
const HEAP = {
  // A model is long-lived, so a larger nursery would only cost memory.
  maxYoungGenerationSizeMb: 24,
  // From 2 GiB on, V8 lets garbage grow to three times the live heap. Below, to once.
  maxOldGenerationSizeMb: Math.min(
    2000,
    getHeapStatistics().heap_size_limit / 2 ** 20,
  ),
};

/** All that a model is made from. None of it may change. */
export interface ModelSource {
  settings: RepositorySettings;
  snapshot: Snapshot;
  branches: Branches;
  live: LiveFleet;
  renderings: ReadonlyMap<string, Rendering>;
  recipes: Recipes;
}

export interface Job {
  source: ModelSource;
  task: TaskName;
  input: unknown;
  facts?: KnownFacts;
}

/**
 * One worker thread, and a record of what it has been sent, so that only
 * differences cross. It takes one job at a time, and is of no use once it ends.
 */
export class ModelThread {
  // A pool of one: Piscina cannot send a task to the thread that has its model.
  readonly #pool = new Piscina<Message, Reply>({
    filename:
      require.resolve('@operator-onboarding/backstage-plugin-operators-backend/worker'),
    name: 'handle',
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: Infinity,
    atomics: 'disabled',
    recordTiming: false,
    resourceLimits: HEAP,
  });
  /** The last that was sent of each repository. */
  readonly #snapshots = new Map<string, Snapshot>();
  readonly #ids = new WeakMap<object, ValueId>();
  /** The thread keeps its copy of a value for as long as the original lives. */
  readonly #released: ValueId[] = [];
  readonly #collected = new FinalizationRegistry<ValueId>(id =>
    this.#released.push(id),
  );
  #lastId = 0;
  #ended = false;

  constructor() {
    // A thread that Piscina started in its place would lack what was sent.
    const end = () => void (this.#ended = true);
    this.#pool.on('workerDestroy', end).on('error', end);
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** Resolves once the thread has loaded its code. */
  async start(): Promise<void> {
    await this.#keep({});
  }

  async stop(): Promise<void> {
    this.#ended = true;
    await this.#pool.destroy();
  }

  async run({
    source,
    task,
    input,
    facts = new Map(),
  }: Job): Promise<FactsRun<unknown>> {
    const { settings, snapshot, branches, live } = source;
    await this.#sendFiles(settings.url, snapshot);
    const reply = await this.#send({
      type: 'run',
      task,
      input,
      commit: snapshot.commit,
      model: {
        id: this.#ids.get(source) ?? this.#number(source),
        settings,
        branches,
        repositories: live.repositories,
        liveClusters: [
          ...(await this.#keepAll(live.clusters.entries())).values(),
        ],
        renderings: await this.#keepAll(source.renderings),
      },
      recipes: await this.#keep(source.recipes.all),
      facts: await this.#keepAll(facts),
      released: this.#released.splice(0),
    });
    if (reply.error) {
      throw reply.error.name === 'Refusal'
        ? new Refusal(...(reply.error.findings as unknown as Finding[]))
        : deserializeError(reply.error);
    }
    return reply;
  }

  async #sendFiles(url: string, snapshot: Snapshot): Promise<void> {
    const last = this.#snapshots.get(url);
    if (last === snapshot) {
      return;
    }
    // Comparing a whole repository gets a turn of the event loop to itself.
    await setImmediate();
    const paths = last ? snapshot.changedSince(last) : snapshot.paths();
    while (paths.length > 0) {
      const edits = new Map<string, string | undefined>();
      let characters = 0;
      while (
        paths.length > 0 &&
        edits.size < PART.files &&
        characters < PART.characters
      ) {
        const path = paths.pop()!;
        const text = snapshot.read(path);
        edits.set(path, text);
        characters += text?.length ?? 0;
      }
      await this.#send({ type: 'edit', url, edits });
    }
    this.#snapshots.set(url, snapshot);
  }

  #number(value: object): ValueId {
    this.#ids.set(value, ++this.#lastId);
    return this.#lastId;
  }

  /** Sends a value that never changes, unless the thread has it. */
  async #keep(value: object): Promise<ValueId> {
    let id = this.#ids.get(value);
    if (id === undefined) {
      id = this.#number(value);
      this.#collected.register(value, id);
      await this.#send({ type: 'keep', id, value });
    }
    return id;
  }

  async #keepAll<Key>(
    values: Iterable<[Key, object]>,
  ): Promise<Map<Key, ValueId>> {
    const ids = new Map<Key, ValueId>();
    for (const [key, value] of values) {
      ids.set(key, await this.#keep(value));
    }
    return ids;
  }

  async #send(message: Message): Promise<Reply> {
    try {
      if (this.#ended) {
        throw new Error('It has ended');
      }
      const signal = AbortSignal.timeout(TASK_TIMEOUT_MS);
      return await this.#pool.run(message, { signal });
    } catch (cause) {
      await this.stop();
      throw new ServiceUnavailableError(
        'The worker thread that models the repository has failed. Try again, with a smaller request if it was large. If it ran out of memory, raise `--max-old-space-size` for the backend',
        cause,
      );
    }
  }
}

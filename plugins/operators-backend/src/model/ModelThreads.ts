import { ServiceUnavailableError } from '@backstage/errors';
import { FactsRun } from '@operator-onboarding/backstage-plugin-operators-io';
import { sortedIndex } from 'lodash';
import pLimit from 'p-limit';
import { Job, ModelThread } from './ModelThread';

/** The characters of YAML and JSON at which a repository moves up a class. */
const SIZE_CLASSES = [0.5 * 2 ** 20, 5 * 2 ** 20];

interface Lane {
  queue: pLimit.Limit;
  thread?: ModelThread;
}

/**
 * The worker threads that hold the models. Repositories of like size share
 * one, so that a small repository never waits behind a huge one.
 */
export class ModelThreads {
  readonly #lanes: Lane[] = [0, ...SIZE_CLASSES].map(() => ({
    queue: pLimit(1),
  }));
  #spare?: ModelThread;
  #stopped = false;

  /** Starts a thread for whichever class comes first, so that no request waits for its code to load. */
  async start(): Promise<void> {
    this.#spare = new ModelThread();
    await this.#spare.start();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(
      [this.#spare, ...this.#lanes.map(({ thread }) => thread)].map(thread =>
        thread?.stop(),
      ),
    );
  }

  /** A thread that has ended is replaced, and the new one is sent all that it needs. */
  run(job: Job): Promise<FactsRun<unknown>> {
    const { characters } = job.source.snapshot;
    const lane = this.#lanes[sortedIndex(SIZE_CLASSES, characters)];
    return lane.queue(() => {
      if (this.#stopped) {
        throw new ServiceUnavailableError('The backend is shutting down.');
      }
      if (!lane.thread || lane.thread.ended) {
        lane.thread =
          this.#spare?.ended === false ? this.#spare : new ModelThread();
        this.#spare = undefined;
      }
      return lane.thread.run(job);
    });
  }
}

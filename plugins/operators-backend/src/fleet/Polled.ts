import { toError } from '@backstage/errors';
import { isLasting } from '../git/errors';

/** How long a reader waits for a host, where there is an earlier outcome to fall back on. */
const BRIEF_WAIT_MS = 5_000;
/** A stalled download takes minutes to fail, which nobody must wait for. */
const LONG_WAIT_MS = 30_000;
/** How long to leave a host alone, by the number of failures in a row. */
const BACK_OFF_MS = [0, 5_000, 10_000, 20_000, 40_000, 60_000];

export type PollOutcome<T> =
  | (T & {
      problem?: undefined;
      /** Set where a later read has failed or is overdue: when this one was made. */
      staleSince?: Date;
    })
  | { problem: string };

interface PendingRead<T> {
  startedAt: number;
  outcome: Promise<PollOutcome<T>>;
}

/** What is read from a Git host again and again, and outlasts the host's outages. */
export class Polled<T extends object> {
  readonly #load: () => Promise<T>;
  #last?: { value: T; at: number };
  #failure?: { problem: string; count: number; retryAt: number };
  /** The reads under way, oldest first. */
  readonly #reads: PendingRead<T>[] = [];

  constructor(load: () => Promise<T>) {
    this.#load = load;
  }

  /** Whether a read has ended, well or not. */
  get settled(): boolean {
    return Boolean(this.#last ?? this.#failure);
  }

  /** The age of the last good read. */
  get ageMs(): number {
    return Date.now() - (this.#last?.at ?? -Infinity);
  }

  /** The best that is known now. */
  get current(): PollOutcome<T> {
    if (!this.#last) {
      return { problem: this.#failure?.problem ?? this.#progress };
    }
    const { value, at } = this.#last;
    const isStale = this.#failure || this.#busyMs >= BRIEF_WAIT_MS;
    return isStale ? { ...value, staleSince: new Date(at) } : value;
  }

  /** Starts a read if one is due, and waits for as long as that is worth it. */
  async poll(maxAgeMs: number): Promise<void> {
    const isDue = this.#failure
      ? Date.now() >= this.#failure.retryAt
      : this.ageMs >= maxAgeMs;
    if (isDue && this.#reads.length === 0) {
      this.read();
    }
    const read = this.#reads.at(-1);
    // While a host is known to be down, the last good read is served without a wait.
    if (read && !(this.#last && this.#failure)) {
      await this.#within(this.settled ? BRIEF_WAIT_MS : LONG_WAIT_MS, read);
    }
  }

  /** Like `read`, but a host that is slow counts as failed, while the read goes on. */
  async readInTime(): Promise<PollOutcome<T>> {
    if (this.#busyMs < LONG_WAIT_MS) {
      this.read();
    }
    const outcome = await this.#within(LONG_WAIT_MS, this.#reads.at(-1)!);
    return outcome ?? { problem: this.#progress };
  }

  /** Reads now, whatever the back-off, and never gives an earlier value. It does not reject. */
  read(): Promise<PollOutcome<T>> {
    const read: PendingRead<T> = {
      startedAt: Date.now(),
      outcome: this.#load().then(
        value => {
          if (this.#end(read)) {
            this.#last = { value, at: Date.now() };
            this.#failure = undefined;
          }
          return value;
        },
        cause => {
          if (this.#end(read)) {
            this.#fail(cause);
          }
          return { problem: toError(cause).message };
        },
      ),
    };
    this.#reads.push(read);
    return read.outcome;
  }

  get #busyMs(): number {
    return Date.now() - (this.#reads.at(0)?.startedAt ?? Date.now());
  }

  get #progress(): string {
    return this.#busyMs < LONG_WAIT_MS
      ? 'It is still being read.'
      : `Reading it has taken more than ${LONG_WAIT_MS / 1000} seconds, and goes on.`;
  }

  /** Forgets a read and all before it. Returns false if a later one has overtaken it. */
  #end(read: PendingRead<T>): boolean {
    return this.#reads.splice(0, this.#reads.indexOf(read) + 1).length > 0;
  }

  #fail(cause: unknown): void {
    const count = this.#failure?.count ?? 0;
    this.#failure = {
      problem: toError(cause).message,
      count: count + 1,
      retryAt: Date.now() + (BACK_OFF_MS[count] ?? BACK_OFF_MS.at(-1)),
    };
    // A repository that is gone, or closed to us, is no outage to wait out.
    if (isLasting(cause)) {
      this.#last = undefined;
    }
  }

  /** Waits for a read. The time counts from the oldest read under way, so all who wait share one deadline. */
  async #within(
    ms: number,
    read: PendingRead<T>,
  ): Promise<PollOutcome<T> | undefined> {
    let outcome: PollOutcome<T> | undefined;
    while (!outcome && this.#reads.length > 0 && this.#busyMs < ms) {
      outcome = await new Promise<PollOutcome<T> | undefined>(resolve => {
        const timer = setTimeout(resolve, ms - this.#busyMs, undefined);
        read.outcome.then(resolve).finally(() => clearTimeout(timer));
      });
    }
    return outcome;
  }
}

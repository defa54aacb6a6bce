import {
  KubernetesObject,
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  GitState,
  TraceSubject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { LRUCache } from 'lru-cache';
import { createHash } from 'node:crypto';
import { instanceOf, TracedChain } from './chainsOf';
import { Destination } from './Destination';

/** How many commits are remembered of each object. A cluster that is further behind is compared by its specs. */
const COMMITS_KEPT = 30;

/** For how long a subject has been behind Git. */
interface Wait {
  since: number;
  /** The head, and the time, when the subject was last seen to be behind. */
  commit?: string;
  seenAt: number;
}

function keyOf({ name }: Destination, subject: TraceSubject): string {
  return `${name} ${instanceOf(subject)}`;
}

/**
 * What Git's head does not tell: how each object looked at the commits before
 * it, and since when a change has been waiting. It asks the Git host nothing.
 */
export class GitMemory {
  readonly #arrivalMs: number;
  readonly #digests = new WeakMap<KubernetesObject, string>();
  readonly #histories = new LRUCache<string, Map<string, string>>({
    max: 50_000,
  });
  readonly #waits = new LRUCache<string, Wait>({ max: 10_000 });

  constructor(arrivalSeconds: number) {
    this.#arrivalMs = arrivalSeconds * 1000;
  }

  stateOf(destination: Destination, subject: TraceSubject): GitState {
    const { git } = destination;
    const wait = this.#waitOf(destination, subject);
    return {
      isCurrent: Boolean(
        git && !git.staleSince && !git.isPinned && !git.hasHidden,
      ),
      changedSince: (...args) => this.#changedSince(destination, ...args),
      behindSince: wait && new Date(wait.since).toISOString(),
      arrivalMinutes: this.#arrivalMs / 60_000,
    };
  }

  /** Starts or stops a subject's clock. A chain that could not be read does neither. */
  note(destination: Destination, { subject, trace, chain }: TracedChain): void {
    if (trace.isBehind) {
      const now = Date.now();
      this.#waits.set(keyOf(destination, subject), {
        since: this.#waitOf(destination, subject)?.since ?? now,
        commit: destination.git?.repository.snapshot.commit,
        seenAt: now,
      });
    } else if (chain.diagnosis.verdict !== 'unknown') {
      this.#waits.delete(keyOf(destination, subject));
    }
  }

  /** If nobody has looked for long and Git has moved on, what waits now may be another change. */
  #waitOf(destination: Destination, subject: TraceSubject): Wait | undefined {
    const wait = this.#waits.get(keyOf(destination, subject));
    return wait &&
      (wait.commit === destination.git?.repository.snapshot.commit ||
        Date.now() - wait.seenAt < this.#arrivalMs)
      ? wait
      : undefined;
  }

  #changedSince(
    { name, git }: Destination,
    ref: ObjectRef,
    object: KubernetesObject,
    commits: string[],
  ): boolean | undefined {
    // What a broken file hides is not as the head has it, and a pin is not meant to follow.
    if (!git || git.isPinned || git.hasHidden) {
      return undefined;
    }
    const key = `${name} ${stringifyObjectRef(ref)}`;
    const history = this.#histories.get(key) ?? new Map<string, string>();
    const digest = this.#digestOf(object);
    this.#histories.set(key, history);
    history.set(git.repository.snapshot.commit, digest);
    const applied = commits.find(commit => history.has(commit));
    if (history.size > COMMITS_KEPT) {
      history.delete([...history.keys()].find(commit => commit !== applied)!);
    }
    return applied === undefined ? undefined : history.get(applied) !== digest;
  }

  #digestOf(object: KubernetesObject): string {
    const digest =
      this.#digests.get(object) ??
      createHash('sha256').update(JSON.stringify(object)).digest('base64');
    this.#digests.set(object, digest);
    return digest;
  }
}

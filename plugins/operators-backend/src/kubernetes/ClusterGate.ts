import { ReadResult } from '@operator-onboarding/backstage-plugin-operators-core';
import { NOT_KUBERNETES } from '@operator-onboarding/backstage-plugin-operators-io';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';

const PARALLEL_REQUESTS = 16;
const FIRST_BACK_OFF_MS = 2_000;
const LONGEST_BACK_OFF_MS = 60_000;
/** Long enough for a cluster that is back to answer its probe. */
const PROBE_WAIT_MS = 1_000;

const WARM_UP_WAITS_MS = [200, 1_000];

/** The discovery document of a group that every cluster has. */
const KNOWN_GROUP = '/apis/apiextensions.k8s.io';

/** Sends a small request of the gate's own. */
type Probe = (path: string) => Promise<Attempt>;

/** What became of one request. */
export interface Attempt {
  result: ReadResult<any>;
  /** Set where the fault may be the cluster's, and not one resource's. */
  outage?: { message: string; retryAfterMs?: number };
  /** The same request is likely to work in a moment. */
  warmingUp?: boolean;
  /** A 404 with no `Status`: an API server's for an unknown group, or a gateway's for any path. */
  bare404?: boolean;
}

async function patiently(request: () => Promise<Attempt>): Promise<Attempt> {
  let attempt = await request();
  for (const waitMs of WARM_UP_WAITS_MS) {
    if (attempt.warmingUp) {
      await sleep(waitMs);
      attempt = await request();
    }
  }
  return attempt;
}

/**
 * Guards one cluster. The proxy keeps its socket to a hung cluster open after
 * we give up, so in an outage nothing passes but one probe at a time.
 */
export class ClusterGate {
  readonly #limit = pLimit(PARALLEL_REQUESTS);
  #answers = 0;
  #outage?: { message: string; until: number; backOffMs: number };
  /** While a probe is out: settles when it is no longer worth waiting for. */
  #probeWait?: Promise<void>;
  #confirming?: Promise<Attempt>;

  async pass(
    request: () => Promise<Attempt>,
    probe: Probe,
  ): Promise<ReadResult<any>> {
    if (this.#outage && Date.now() >= this.#outage.until) {
      this.#probeWait ??= Promise.race([
        this.#probe(probe),
        sleep(PROBE_WAIT_MS, undefined, { ref: false }),
      ]);
      await this.#probeWait;
    }
    return this.#limit(() =>
      this.#send(async () => this.#confirm(await request(), probe)),
    );
  }

  /** Believes a bare 404 only if `KNOWN_GROUP` does not get one too. */
  async #confirm(attempt: Attempt, probe: Probe): Promise<Attempt> {
    if (!attempt.bare404) {
      return attempt;
    }
    this.#confirming ??= probe(KNOWN_GROUP).finally(
      () => (this.#confirming = undefined),
    );
    const probed = await this.#confirming;
    if (probed.bare404) {
      return { result: { status: 'unreachable', message: NOT_KUBERNETES } };
    }
    return probed.outage ? probed : attempt;
  }

  async #send(request: () => Promise<Attempt>): Promise<ReadResult<any>> {
    if (this.#outage) {
      return { status: 'unreachable', message: this.#outage.message };
    }
    const answersBefore = this.#answers;
    const { result, outage } = await patiently(request);
    if (!outage) {
      this.#answers += 1;
    } else if (outage.retryAfterMs || this.#answers === answersBefore) {
      // If others were answered meanwhile, only this resource hangs, as it
      // does behind a dead conversion webhook.
      this.#backOff(outage, FIRST_BACK_OFF_MS);
    }
    return result;
  }

  async #probe(probe: Probe): Promise<void> {
    const backOffMs = 2 * (this.#outage?.backOffMs ?? FIRST_BACK_OFF_MS);
    const { outage } = await probe('/version');
    this.#outage = undefined;
    this.#probeWait = undefined;
    if (outage) {
      this.#backOff(outage, backOffMs);
    }
  }

  #backOff(outage: NonNullable<Attempt['outage']>, wantedMs: number): void {
    const backOffMs = Math.min(
      Math.max(wantedMs, outage.retryAfterMs ?? 0),
      LONGEST_BACK_OFF_MS,
    );
    this.#outage ??= {
      message: outage.message,
      until: Date.now() + backOffMs,
      backOffMs,
    };
  }
}

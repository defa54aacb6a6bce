import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_PAUSE = 25;

/**
 * Polls until `probe` returns something truthy. A throw counts as "not yet".
 * Most waits are short, so the pause starts small and doubles up to `interval`.
 */
export async function waitFor<T>(
  what: string,
  probe: () => Promise<T> | T,
  options: { timeout?: number; interval?: number; signal?: AbortSignal } = {},
): Promise<NonNullable<T>> {
  const { timeout = 120_000, interval = 200, signal } = options;
  const deadline = Date.now() + timeout;
  let lastError = '';
  for (let pause = FIRST_PAUSE; Date.now() < deadline; pause *= 2) {
    signal?.throwIfAborted();
    try {
      const value = await probe();
      if (value) return value;
      lastError = '';
    } catch (error) {
      lastError = `: ${error}`;
    }
    await sleep(Math.min(pause, interval));
  }
  throw new Error(`Waited ${timeout / 1000} s for ${what}${lastError}`);
}

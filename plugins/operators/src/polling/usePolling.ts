import { ResponseError, toError } from '@backstage/errors';
import { useSignal } from '@backstage/plugin-signals-react';
import { OPERATORS_PUSH_CHANNEL } from '@operator-onboarding/backstage-plugin-operators-common';
import { useEffect, useRef } from 'react';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import useEvent from 'react-use/esm/useEvent';
import useInterval from 'react-use/esm/useInterval';
import useUnmount from 'react-use/esm/useUnmount';
import useUpdate from 'react-use/esm/useUpdate';

const DEFAULT_INTERVAL_MS = 10_000;
/** Longer than the backend gives a hung cluster, by default. */
const GRACE_MS = 15_000;
const TIMEOUT_MS = 60_000;
/** With these statuses the user has lost access, so the last answer is dropped. */
const REFUSALS = [403, 404];

export interface Polled<T> {
  /** The last answer, which outlives a failure. */
  value?: T;
  error?: Error;
  /** When `value` came, if a newer one has failed or is overdue. */
  oldSince?: number;
  retry(): void;
}

interface Answer<T> {
  value?: T;
  error?: Error;
  receivedAt?: number;
}

const isRefusal = (error: unknown) =>
  error instanceof ResponseError && REFUSALS.includes(error.statusCode);

/**
 * Loads a value, and then again after each pause or push, unless the tab is
 * hidden. A new `load` starts at once and keeps the last value, so give the
 * component a `key` for what it shows.
 */
export function usePolling<T>(
  load: (signal: AbortSignal) => Promise<T>,
  secondsOf: (value: T) => number,
): Polled<T> {
  const last = useRef<Answer<T>>({});
  const request = useRef<AbortController>();
  useUnmount(() => request.current?.abort());

  const { loading, retry, ...state } = useAsyncRetry<Answer<T>>(async () => {
    request.current?.abort();
    request.current = new AbortController();
    const signals = [request.current.signal, AbortSignal.timeout(TIMEOUT_MS)];
    try {
      const value = await load(AbortSignal.any(signals));
      return { value, receivedAt: Date.now() };
    } catch (error) {
      return { ...(!isRefusal(error) && last.current), error: toError(error) };
    }
  }, [load]);
  last.current = state.value ?? {};
  const { value, error, receivedAt } = last.current;

  const intervalMs = value ? secondsOf(value) * 1000 : DEFAULT_INTERVAL_MS;
  const poll = () => {
    if (!loading && !document.hidden) retry();
  };
  useInterval(poll, loading ? null : intervalMs);
  useEvent('visibilitychange', poll, document);
  // An answer that is on its way may be from before the push, so another follows it.
  const { lastSignal } = useSignal(OPERATORS_PUSH_CHANNEL);
  const heeded = useRef(lastSignal);
  useEffect(() => {
    if (!loading && heeded.current !== lastSignal) {
      heeded.current = lastSignal;
      poll();
    }
  });
  // A redraw each second lets the last answer turn old while a request hangs.
  useInterval(useUpdate(), loading ? 1000 : null);

  const overdue =
    receivedAt && Date.now() >= receivedAt + intervalMs + GRACE_MS;
  return {
    value,
    error,
    oldSince: error || overdue ? receivedAt : undefined,
    retry,
  };
}

import { ClusterTokens } from '@operator-onboarding/backstage-plugin-operators-common';
import { useCallback, useEffect, useMemo } from 'react';
import { useText } from '../useText';
import { AnswerKind } from './answerKinds';
import { useClusterSignIn } from './ClusterSignIn';
import { Polled, usePolling } from './usePolling';

export type Load<T> = (options: {
  signal: AbortSignal;
  clusterTokens: ClusterTokens;
}) => Promise<T>;

/** Polls for an answer that the backend reads from clusters, with the user's own tokens where those need them. */
export function useClusterPolling<T>(
  load: Load<T>,
  secondsOf: (answer: T) => number,
  { readingsOf, asOld }: AnswerKind<T>,
): Polled<T> {
  const t = useText();
  const { getTokens, renew } = useClusterSignIn();
  const polled = usePolling(
    useCallback(
      (signal: AbortSignal) => load({ signal, clusterTokens: getTokens() }),
      [load, getTokens],
    ),
    secondsOf,
  );
  const { value, oldSince } = polled;

  useEffect(() => {
    if (!value) return;
    renew(
      readingsOf(value).flatMap(({ state, authProvider }) =>
        state === 'needs-token' && authProvider ? authProvider : [],
      ),
    );
  }, [value, readingsOf, renew]);

  return {
    ...polled,
    value: useMemo(
      () => (value && oldSince ? asOld(value, t) : value),
      [value, oldSince, asOld, t],
    ),
  };
}

import { useApiHolder } from '@backstage/core-plugin-api';
import { kubernetesAuthProvidersApiRef } from '@backstage/plugin-kubernetes-react';
import { ClusterTokens } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  createContext,
  PropsWithChildren,
  useCallback,
  useContext,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useText } from '../useText';

interface SignIn {
  /** It is a new function after a sign-in, so that views read again at once, but not after a renewal. */
  getTokens(): ClusterTokens;
  /** Why a provider gave no token. */
  failures: Record<string, string | undefined>;
  signIn(provider: string): void;
  /** Signs in to these providers and renews the tokens already held, except where the user has declined. */
  renew(providers: string[]): void;
}

const Context = createContext<SignIn | undefined>(undefined);

/**
 * Holds the user's own cluster tokens for the views inside it. A sign-in may
 * wait on a dialog for ever, so no read waits for one.
 */
export function ClusterSignIn({ children }: PropsWithChildren) {
  const t = useText();
  const api = useApiHolder().get(kubernetesAuthProvidersApiRef);
  const held = useRef<ClusterTokens>({});
  const [getTokens, setGetTokens] = useState(() => () => held.current);
  const [failures, setFailures] = useState<SignIn['failures']>({});
  const progress = useRef(new Map<string, 'asking' | 'held' | 'failed'>());
  const unavailable = t('health.signIn.unavailable');

  const signIn = useCallback(
    async (provider: string) => {
      const isRenewal = progress.current.get(provider) === 'held';
      progress.current.set(provider, 'asking');
      try {
        if (!api) throw new Error(unavailable);
        const { token = '' } = await api.getCredentials(provider);
        progress.current.set(provider, 'held');
        held.current = { ...held.current, [provider]: token };
        if (!isRenewal) setGetTokens(() => () => held.current);
      } catch (error) {
        progress.current.set(provider, 'failed');
        setFailures(all => ({ ...all, [provider]: (error as Error).message }));
      }
    },
    [api, unavailable],
  );

  const renew = useCallback(
    (providers: string[]) => {
      for (const provider of [...providers, ...progress.current.keys()]) {
        if ((progress.current.get(provider) ?? 'held') === 'held') {
          signIn(provider);
        }
      }
    },
    [signIn],
  );

  const value = useMemo(
    () => ({ getTokens, failures, signIn, renew }),
    [getTokens, failures, signIn, renew],
  );
  return <Context.Provider value={value}>{children}</Context.Provider>;
}

export function useClusterSignIn(): SignIn {
  return useContext(Context)!;
}

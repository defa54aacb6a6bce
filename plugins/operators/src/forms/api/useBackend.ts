import {
  OperatorsApi,
  RecipeChoice,
} from '@operator-onboarding/backstage-plugin-operators-common';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import { useOperatorsApi } from '../../api';

/** Long enough for the fields of one page to share an answer. */
const SHARED_MS = 2000;

const sharing = new WeakMap<OperatorsApi, OperatorsApi>();

/** Wraps an API so that equal calls, made close together, reach it once. A failure is not kept. */
export function shareAnswers(api: OperatorsApi): OperatorsApi {
  const shared = sharing.get(api) ?? withSharedAnswers(api);
  sharing.set(api, shared);
  return shared;
}

function withSharedAnswers(api: OperatorsApi): OperatorsApi {
  const answers = new Map<string, Promise<unknown>>();
  return new Proxy({} as OperatorsApi, {
    get:
      (_, method: keyof OperatorsApi) =>
      (...args: unknown[]) => {
        const key = JSON.stringify([method, args]);
        if (!answers.has(key)) {
          const answer: Promise<unknown> = Reflect.apply(
            api[method],
            api,
            args,
          );
          const forget = () => answers.delete(key);
          answer.then(() => setTimeout(forget, SHARED_MS), forget);
          answers.set(key, answer);
        }
        return answers.get(key);
      },
  });
}

export interface Answer<T> {
  /** While it loads, the last answer. */
  value?: T;
  loading: boolean;
  error?: Error;
  retry(): void;
}

/** Asks the backend whenever `deps` change. `ask` returns nothing while it cannot ask yet. */
export function useBackend<T>(
  ask: (client: OperatorsApi) => Promise<T> | undefined,
  deps: unknown[],
): Answer<T> {
  const client = shareAnswers(useOperatorsApi());
  return useAsyncRetry(async () => ask(client), [client, ...deps]);
}

export const useRecipes = () => useBackend(client => client.getRecipes(), []);

export const useClusters = () => useBackend(client => client.getClusters(), []);

/** What each install method takes, for a recipe or for an operator with none. */
export const useMethods = (recipe: RecipeChoice | undefined) =>
  useBackend(client => client.getMethods(recipe?.name), [recipe?.name]);

import {
  Fact,
  Facts,
} from '@operator-onboarding/backstage-plugin-operators-core';

/** A call to a method of `Facts`, as plain data. */
export interface FactQuery {
  method: keyof Facts;
  args: unknown[];
}

/**
 * Answers, by the keys that `withFacts` gives their queries. One under the name
 * of a method stands for each of that method's queries that has none.
 */
export type KnownFacts = ReadonlyMap<string, Fact<unknown>>;

export interface FactsRun<T> {
  result: T;
  /** Every query that was made, answered or not. */
  asked: Map<string, FactQuery>;
}

const NOT_READ: Fact<never> = {
  proven: false,
  reason: 'it was not read',
};

export const answerIn = (
  known: KnownFacts,
  key: string,
  method: keyof Facts,
): Fact<unknown> => known.get(key) ?? known.get(method) ?? NOT_READ;

/** Runs pure code once on the facts that are known, and notes what it asks for. */
export function withFacts<T>(
  known: KnownFacts,
  compute: (facts: Facts) => T,
): FactsRun<T> {
  const asked = new Map<string, FactQuery>();
  const ask =
    (method: keyof Facts) =>
    (...args: unknown[]): Fact<any> => {
      const key = JSON.stringify([method, args]);
      asked.set(key, { method, args });
      return answerIn(known, key, method);
    };
  const result = compute({
    kubernetesVersion: ask('kubernetesVersion'),
    // Callers pass an object's reference as its kind, which must not make a new query of it.
    crd: (cluster, { group, kind }) => ask('crd')(cluster, { group, kind }),
    object: ask('object'),
    list: ask('list'),
    published: ask('published'),
    secretManifest: ask('secretManifest'),
  });
  return { result, asked };
}

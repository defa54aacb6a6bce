import { Fact } from '@operator-onboarding/backstage-plugin-operators-core';
import pLimit from 'p-limit';
import { readLoop } from '../readLoop';
import { FactCache, proven, Question } from './FactCache';
import { Questions } from './Questions';
import { answerIn, FactQuery, FactsRun, KnownFacts } from './withFacts';

/** One answer may raise another question, but never for long. */
const MAX_ROUNDS = 8;
const PARALLEL_READS = 32;

/** A plan mostly asks for an object to learn that a new name is free. */
const GUESSES: KnownFacts = new Map([['object', proven(undefined)]]);

export interface Planner<T> {
  /** The same for planners that tend to ask the same questions. */
  topic: string;
  run(known: KnownFacts): FactsRun<T> | Promise<FactsRun<T>>;
}

/**
 * Runs a planner with the facts that it asks for. It may be in another thread,
 * so its first run is offered the answers that its topic needed before, even
 * expired ones. Each of those and each guess that a run used is then read, and
 * its result stands only if they were all right.
 */
export async function planWithFacts<T>(
  questions: Questions,
  cache: FactCache,
  planner: Planner<T>,
): Promise<T> {
  const questionOf = ({ method, args }: FactQuery): Question<unknown> =>
    Reflect.apply(questions[method], questions, args);
  // A plan keeps each cached answer that it was offered, even if the cache moves on.
  const cached = new Map<string, Fact<unknown>>();
  const expired = new Map<string, Fact<unknown>>();
  for (const [key, query] of cache.askedAbout(planner.topic)) {
    const question = questionOf(query);
    const current = cache.peek(question);
    const fact = current ?? cache.last(question);
    if (fact) {
      (current ? cached : expired).set(key, fact);
    }
  }

  return readLoop<T, FactQuery, Fact<unknown>>({
    maxRounds: MAX_ROUNDS,
    async compute(answers, round) {
      const known = new Map([
        // Nothing is read after the last run, so it must not guess.
        ...(round < MAX_ROUNDS ? GUESSES : []),
        ...cached,
        ...(round === 1 ? expired : answers),
      ]);
      const { result, asked } = await planner.run(known);
      cache.noteAsked(planner.topic, asked);
      const open = [...asked].filter(
        ([key]) => !cached.has(key) && !answers.has(key),
      );
      return {
        result,
        queries: new Map(open),
        assumed: new Map(
          open.map(([key, { method }]) => [key, answerIn(known, key, method)]),
        ),
      };
    },
    read(queries, report) {
      const limit = pLimit(PARALLEL_READS);
      return Promise.all(
        [...queries].map(([key, query]) =>
          limit(async () => report(key, await cache.answer(questionOf(query)))),
        ),
      );
    },
  });
}

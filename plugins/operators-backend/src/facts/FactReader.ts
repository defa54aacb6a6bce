import {
  Fact,
  Recipes,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  FactCache,
  Planner,
  planWithFacts,
  Question,
  Questions,
  QuestionSources,
} from '@operator-onboarding/backstage-plugin-operators-io';

type Sources = Omit<QuestionSources, 'recipes' | 'maxAgeMs'> & {
  recipes(): Promise<Recipes>;
};

/** Reads what is outside Git, through one cache for plans, reviews, audits and forms. */
export class FactReader {
  readonly #sources: Sources;
  readonly #cache = new FactCache();

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  /** Runs pure code until it has the facts that it asks for, none older than `maxAgeMs`. */
  async run<T>(planner: Planner<T> & { maxAgeMs: number }): Promise<T> {
    const questions = await this.#questions(planner.maxAgeMs);
    return planWithFacts(questions, this.#cache, planner);
  }

  async ask<T>(
    question: (questions: Questions) => Question<T>,
    maxAgeMs: number,
  ): Promise<Fact<T>> {
    return this.#cache.answer(question(await this.#questions(maxAgeMs)));
  }

  async #questions(maxAgeMs: number): Promise<Questions> {
    const recipes = await this.#sources.recipes();
    return new Questions({ ...this.#sources, recipes, maxAgeMs });
  }
}

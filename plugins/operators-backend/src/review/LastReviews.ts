import { Knex } from 'knex';

const TABLE = 'reviews';

export interface LastReview {
  /** A digest of the head and the base that were judged. */
  judged: string;
  /** A digest of the comment and the status that the host took. */
  delivered: string;
  at: number;
}

/** When each pull request was reviewed, which spares the host's quota across replicas and restarts. Losing a row costs only requests. */
export class LastReviews {
  readonly #knex: Knex;

  constructor(knex: Knex) {
    this.#knex = knex;
  }

  /** By their pull requests' numbers. */
  async of(repository: string): Promise<Map<number, LastReview>> {
    const rows = await this.#knex(TABLE).where({ repository });
    return new Map(
      rows.map(({ number, judged, delivered, reviewed_at: at }) => [
        number,
        { judged, delivered, at: Number(at) },
      ]),
    );
  }

  async save(
    repository: string,
    number: number,
    { at, ...digests }: LastReview,
  ) {
    await this.#knex(TABLE)
      .insert({ repository, number, ...digests, reviewed_at: at })
      .onConflict(['repository', 'number'])
      .merge();
  }

  async keepOnly(repository: string, numbers: number[]): Promise<void> {
    await this.#knex(TABLE)
      .where({ repository })
      .whereNotIn('number', numbers)
      .delete();
  }
}

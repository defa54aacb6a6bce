import { Knex } from 'knex';

const TABLE = 'healthy_operators';

/** After so long with no sight of health, nobody knows what happened meanwhile. */
const LONGEST_GAP_MS = 15 * 60_000;

interface Key {
  cluster: string;
  operator: string;
}

/** How long each operator has been healthy. It is stored, so that a restart does not begin the wait anew. */
export class HealthyOperators {
  readonly #knex: Knex;

  constructor(knex: Knex) {
    this.#knex = knex;
  }

  /** Notes that it is healthy at a version, and returns for how many milliseconds it has been. */
  async seeHealthy(key: Key, version: string): Promise<number> {
    const now = Date.now();
    const last = await this.#knex(TABLE).where(key).first();
    const goesOn =
      last?.version === version && now - Number(last.seen_ms) <= LONGEST_GAP_MS;
    const since = goesOn ? Number(last.since_ms) : now;
    await this.#knex(TABLE)
      .insert({ ...key, version, since_ms: since, seen_ms: now })
      .onConflict(['cluster', 'operator'])
      .merge();
    return now - since;
  }

  async seeBroken(key: Key): Promise<void> {
    await this.#knex(TABLE).where(key).delete();
  }
}

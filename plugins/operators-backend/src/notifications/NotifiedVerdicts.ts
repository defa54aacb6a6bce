import { DatabaseService } from '@backstage/backend-plugin-api';
import { Knex } from 'knex';
import { migratedClient } from '../migratedClient';

const TABLE = 'notified_verdicts';

export type NotifiedVerdict = 'degraded' | 'healthy';

export interface SubjectKey {
  entityRef: string;
  cluster: string;
}

/** What the owner of each workload and operator was last told. No row counts as healthy. */
export class NotifiedVerdicts {
  static async create(database: DatabaseService): Promise<NotifiedVerdicts> {
    return new NotifiedVerdicts(await migratedClient(database));
  }

  readonly #knex: Knex;

  private constructor(knex: Knex) {
    this.#knex = knex;
  }

  degraded(): Promise<SubjectKey[]> {
    return this.#knex(TABLE)
      .where({ verdict: 'degraded' })
      .select('entity_ref as entityRef', 'cluster');
  }

  /**
   * Calls `tell` unless the owner already knows, and records that afterwards. So
   * after a failure or a crash it is called again, with the same sequence number.
   *
   * No transaction may span `tell`: its receiver reads our plugin's keys from
   * this database to verify the sender, and SQLite has only one connection.
   */
  async change(
    { entityRef, cluster }: SubjectKey,
    verdict: NotifiedVerdict,
    tell: (sequence: number) => Promise<void>,
  ): Promise<void> {
    const key = { entity_ref: entityRef, cluster };
    await this.#knex(TABLE)
      .insert({ ...key, verdict: 'healthy', changes: 0 })
      .onConflict(Object.keys(key))
      .ignore();
    const { verdict: told, changes } = await this.#knex(TABLE)
      .where(key)
      .first();
    if (told !== verdict) {
      await tell(changes + 1);
      await this.#knex(TABLE)
        .where({ ...key, changes })
        .update({ verdict, changes: changes + 1 });
    }
  }
}

import { OperatorsRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { Subject } from '@operator-onboarding/backstage-plugin-operators-core';
import { Knex } from 'knex';
import { Decisions } from '../permissions/Access';

const TABLE = 'open_requests';

interface PullKey {
  repository: string;
  number: number;
}

export interface OpenRequest extends PullKey {
  checkedCommit: string;
  sent: {
    /** Without the names of their secrets. */
    requests: OperatorsRequest[];
    /** Of the requests as they were sent, which is what the commits record. */
    digest: string;
    requester: string;
    /** What the permission policy allowed the requester then. */
    decisions: Decisions;
    subjects: Subject[];
  };
}

/**
 * The requests behind our open pull requests. They are kept here, and not in a
 * description or a commit, because other people can edit those.
 */
export class OpenRequests {
  readonly #knex: Knex;

  constructor(knex: Knex) {
    this.#knex = knex;
  }

  async of(repository: string): Promise<OpenRequest[]> {
    const rows = await this.#knex(TABLE)
      .where({ repository })
      .orderBy('number');
    return rows.map(row => ({
      repository,
      number: row.number,
      checkedCommit: row.checked_commit,
      sent: JSON.parse(row.sent),
    }));
  }

  async save({ checkedCommit, sent, ...key }: OpenRequest): Promise<void> {
    await this.#knex(TABLE)
      .insert({
        ...key,
        sent: JSON.stringify(sent),
        checked_commit: checkedCommit,
      })
      .onConflict(['repository', 'number'])
      .merge();
  }

  async markChecked({ repository, number }: PullKey, commit: string) {
    await this.#knex(TABLE)
      .where({ repository, number })
      .update({ checked_commit: commit });
  }

  async remove({ repository, number }: PullKey): Promise<void> {
    await this.#knex(TABLE).where({ repository, number }).delete();
  }
}

import { JsonValue } from '@backstage/types';
import {
  ClusterDifference,
  Promotion,
  PromoteRequest,
  PromoteWorkloadRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { identity, isEqual } from 'lodash';
import { warning } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { SecretSlot } from '../../recipes/presets/types';
import { didYouMean } from '../../schema/didYouMean';
import { ClusterDraft } from '../ClusterDraft';
import { credentialsIn } from './credentials';

type Asked = Pick<PromoteRequest, 'from'> &
  Pick<PromoteWorkloadRequest, 'take' | 'keep' | 'values'>;

export interface Difference extends Omit<
  ClusterDifference,
  'cluster' | 'result'
> {
  /** What stands in for a value that stays, where the target has none yet. */
  fallback?: JsonValue;
}

/** Settles each difference between the source and one target, and keeps the record that a preview shows. */
export class Comparison {
  /** Those of this target, as they were settled. */
  readonly differences: ClusterDifference[] = [];
  readonly #draft: ClusterDraft;
  readonly #asked: Asked;
  readonly #record: Promotion;
  readonly #used = new Set<string>();

  constructor(draft: ClusterDraft, asked: Asked) {
    this.#draft = draft;
    this.#asked = asked;
    draft.plan.promotion ??= { from: asked.from, differences: [], secrets: [] };
    this.#record = draft.plan.promotion;
  }

  /** The preview shows that the target has a credential, and never its value. */
  #note(difference: Omit<ClusterDifference, 'cluster'>): void {
    const row = { cluster: this.#draft.name, ...difference };
    const { id, target, result } = row;
    this.differences.push(row);
    this.#record.differences.push(
      credentialsIn({ [id]: target }).length > 0
        ? { ...row, target: true, result: isEqual(result, target) || result }
        : row,
    );
  }

  /** The request's own value for the target. A form sends an emptied input as ''. */
  given(id: string): JsonValue | undefined {
    const { values = {} } = this.#asked;
    const value = Object.hasOwn(values, id) ? values[id] : undefined;
    return value === '' ? undefined : (value ?? undefined);
  }

  /** Whether the source's value goes to the target. */
  takes({ id, stays, fixed }: Difference): boolean {
    const { take = [], keep = [] } = this.#asked;
    if (fixed) {
      return !stays;
    }
    return !keep.includes(id) && (!stays || take.includes(id));
  }

  /** Records a difference, and returns what the target is to have. */
  settle(
    difference: Difference,
    typed: (given: JsonValue) => JsonValue | undefined = identity,
  ): JsonValue | undefined {
    const { fallback, ...row } = difference;
    const { id, source, target, fixed } = row;
    const given = this.given(id);
    const usual = this.takes(row) ? source : (target ?? fallback);
    const result = given === undefined ? usual : typed(given);
    if (!fixed || given !== undefined) {
      this.#used.add(id);
    }
    this.#note({
      ...row,
      schema: row.schema && { ...row.schema, default: usual },
      result,
    });
    return result;
  }

  /** Records a difference that no request can change. */
  show(row: Omit<ClusterDifference, 'cluster' | 'fixed'>): void {
    this.#note({ ...row, fixed: true });
  }

  /** Records a part or an item that only the target has. It may hold data, so it is never removed. */
  showTargetOnly(row: Pick<ClusterDifference, 'id' | 'label'>): void {
    this.show({ ...row, target: true, result: true, stays: 'target-only' });
  }

  askFor({ name, title, keys }: SecretSlot): void {
    if (!this.#record.secrets.some(slot => slot.name === name)) {
      this.#record.secrets.push({ name, title, keys });
    }
  }

  /** Tells the pull request's reviewers what stays, and the user of any choice that had no effect. */
  conclude(): void {
    const { take = [], keep = [], values = {}, from } = this.#asked;
    const given = Object.keys(values).filter(
      id => this.given(id) !== undefined,
    );
    for (const [field, ids] of Object.entries({ take, keep, values: given })) {
      for (const id of ids.filter(each => !this.#used.has(each))) {
        const meant = didYouMean(id, [...this.#used]);
        this.#draft.report(
          warning(
            'value-ignored',
            `\`${field}\` names \`${id}\`, which is no difference between \`${from}\` and \`${this.#draft.name}\` that can be chosen.`,
            meant ? `Did you mean \`${meant}\`?` : 'Leave it out.',
            { field },
          ),
        );
      }
    }
    const apart = this.differences
      .filter(({ source, result }) => !isEqual(source, result))
      .map(({ label }) => label);
    if (apart.length > 0) {
      this.#draft.say(`Uses values of its own for ${quotedList(apart)}`);
    }
  }
}

import { JsonValue } from '@backstage/types';
import { compact, isEqual } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { titleOf } from '../../methods/describeInstall';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { getAt, setAt } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { currentOperator } from '../operators';
import { EditScope, firstThatFits } from './attempts';
import { setAtPlace } from './setAtPlace';

function locked(
  operator: InstalledOperator,
  pointer: string,
  why: string,
): Refusal {
  return new Refusal(
    error(
      'operator-values-locked',
      `\`${pointer.slice(1)}\` of ${titleOf(operator)} must change, but ${why}.`,
      'Set it there by hand, or move it to values that are in Git in clear.',
      { path: operator.declaredAt.path },
    ),
  );
}

/** Sets one Helm value of an installed operator, in the place that wins. */
export function setOperatorValue(
  draft: ClusterDraft,
  operator: InstalledOperator,
  pointer: string,
  value: JsonValue | undefined,
  scope?: EditScope,
): void {
  const { valueLayers, method } = operator;
  const { firstValues } = METHODS[method];
  if (firstValues && valueLayers.length === 0) {
    draft.deliver(
      firstValues(draft.cluster, operator, setAt({}, pointer, value)),
      { after: [operator.unit.ref] },
    );
    return;
  }
  const winner = valueLayers.findLastIndex(
    layer => !layer.values || getAt(layer.values, pointer) !== undefined,
  );
  const {
    name = operator.declaredAt.path,
    values,
    at,
  } = valueLayers[winner] ?? {};
  const hidden = winner >= 0 && !values;
  const later = compact(valueLayers.slice(winner + 1).map(layer => layer.at));
  // A scoped edit states its value outright, so a later layer may override what cannot be read.
  const places = hidden && !scope ? [] : compact([at, ...later.toReversed()]);
  if (places.length === 0) {
    throw locked(
      operator,
      pointer,
      hidden
        ? `it may be set in ${name}, which is encrypted or not in Git`
        : `its values are in ${name}, in a form that cannot be edited in place`,
    );
  }
  const attempts = places.map(place => () => {
    const field = { ...place, pointer: place.pointer + pointer };
    setAtPlace(draft, field, value, scope);
    const result = getAt(currentOperator(draft, operator).values, pointer);
    if (!isEqual(result, value)) {
      throw locked(
        operator,
        pointer,
        `it is also set elsewhere than in ${place.path}`,
      );
    }
  });
  firstThatFits(draft, attempts, scope);
}

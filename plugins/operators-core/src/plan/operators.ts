import { error, Refusal } from '../base/findings';
import { sameRef } from '../base/objects';
import { InstalledOperator } from '../methods/InstalledOperator';
import { ClusterDraft } from './ClusterDraft';

/** The one install of an operator that Git has on a cluster. */
export function onlyInstall(
  operators: InstalledOperator[],
  name: string,
): InstalledOperator | undefined {
  const installs = operators.filter(operator => operator.name === name);
  if (installs.length > 1) {
    throw new Refusal(
      error(
        'request-invalid',
        `\`${name}\` is installed more than once: by ${installs.map(({ declaredAt }) => declaredAt.path).join(' and ')}.`,
        'Make this change by hand.',
        { field: 'operator' },
      ),
    );
  }
  return installs[0];
}

/** The same install, as the draft now has it. */
export function currentOperator(
  draft: ClusterDraft,
  { name, unit }: InstalledOperator,
): InstalledOperator {
  return draft.inventory.operators.find(
    operator => operator.name === name && sameRef(operator.unit.ref, unit.ref),
  )!;
}

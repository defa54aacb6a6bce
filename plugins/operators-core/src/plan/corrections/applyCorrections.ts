import {
  ObjectRef,
  OperatorsRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { note, warning } from '../../base/findings';
import { workloadNamed } from '../../inventory/workloads';
import { ClusterDraft } from '../ClusterDraft';
import { refusalOf } from '../edit/attempts';
import { changedPaths } from '../otherClusters';
import { Subject } from '../types';
import { applicationCorrections } from './applicationCorrections';
import { Correction } from './Correction';
import { operatorCorrections } from './operatorCorrections';
import { workloadCorrections } from './workloadCorrections';

/** A subject's corrections. One that is leaving Git gets only those of its Application, which must still apply that. */
function correctionsOf(
  draft: ClusterDraft,
  { type, namespace, name }: Subject,
  isLeaving: boolean,
): Correction[] {
  const { inventory } = draft;
  const ofUnit = (ref: ObjectRef) => applicationCorrections(draft, ref);
  if (type === 'operator') {
    return inventory.operators
      .filter(each => each.name === name && each.namespace === namespace)
      .flatMap(operator => [
        ...(isLeaving ? [] : operatorCorrections(draft, operator)),
        ...ofUnit(operator.unit.ref),
      ]);
  }
  const workload = workloadNamed(inventory, name);
  return workload
    ? [
        ...(isLeaving ? [] : workloadCorrections(draft, workload)),
        ...ofUnit(workload.primary.unit.ref),
      ]
    : [];
}

/**
 * Lets a change to a workload or an operator also put right what earlier
 * releases wrote for it. A plan that changes nothing stays empty, and a
 * correction that cannot be made never stops the change.
 */
export function applyCorrections(
  draft: ClusterDraft,
  { verb, clusters }: OperatorsRequest,
  subjects: Subject[],
): void {
  const { plan } = draft;
  if (changedPaths(plan.input.repository, plan.repository).length === 0) {
    return;
  }
  const isLeaving = verb === 'delete' || verb === 'uninstall';
  const corrections = subjects.flatMap(subject =>
    correctionsOf(draft, subject, isLeaving),
  );
  for (const { does, caveat, path, apply } of corrections) {
    const before = draft.repository;
    const refusal = refusalOf(draft, () =>
      plan.asExempt(() => apply({ clusters, objects: [] })),
    );
    if (refusal) {
      const [{ message, remedy }] = refusal.findings;
      draft.report(
        warning(
          'mended',
          `This change leaves out a correction that ${does}. ${message}`,
          remedy,
          { path },
        ),
      );
    } else if (draft.repository !== before) {
      draft.say(`Also ${does}`);
      draft.report(
        (caveat ? warning : note)(
          'mended',
          `To correct what this plugin wrote earlier, this change also ${does}.`,
          caveat ?? 'Review it with the rest.',
          { path },
        ),
      );
    }
  }
}

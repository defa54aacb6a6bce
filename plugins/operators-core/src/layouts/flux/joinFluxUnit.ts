import { JsonObject } from '@backstage/types';
import {
  KubernetesObject,
  ObjectRef,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind, sameKind, sameRef, versionOfObject } from '../../base/objects';
import {
  dependency,
  healthCheckExprs,
  healthChecks,
} from '../../engines/flux/fluxKustomization';
import { withoutEmpty } from '../../engines/stageFolder';
import { Stage } from '../../methods/stage';
import { Unit } from '../../repository/types';
import { amend, AmendedField } from '../amendments';
import { Draft } from '../Draft';
import { isOrWaitsFor } from '../units';
import { decryptionFor } from './fluxHabits';
import { refuseDeadlock } from './fluxOrder';
import { reportUngated } from './inServedVersion';

function checksFor(stage: Stage, objects: KubernetesObject[]): JsonObject[] {
  const gates = (stage.gates ?? []).filter(gate => gate.health);
  const judged = objects.filter(object =>
    [KINDS.helmRelease, ...gates].some(kind => isKind(object, kind)),
  );
  return [
    ...healthChecks(stage),
    ...judged.map(({ apiVersion, kind, metadata: { name, namespace } }) =>
      withoutEmpty({ apiVersion, kind, name, namespace }),
    ),
  ];
}

/** Makes a Kustomization that is already there wait for, gate and decrypt a stage. */
export function joinFluxUnit(
  draft: Draft,
  host: Unit,
  stage: Stage,
  after: ObjectRef[],
): void {
  const { cluster, expected: objects } = draft;
  refuseDeadlock(cluster, host, after);
  const place = host.declaredAt;
  if (!place || !host.parent || objects.length === 0) {
    return;
  }
  const spec = host.object?.spec ?? {};
  const holderOf = (kind: unknown) =>
    stringifyObjectRef(
      refOf(objects.find(object => object.kind === kind) ?? objects[0]),
    );
  const add = (field: AmendedField, value: JsonObject, present: boolean) =>
    amend(draft, place, {
      field,
      value,
      present,
      holder: holderOf(field === 'decryption' ? 'Secret' : value.kind),
    });
  const lists = (field: string, { kind, name }: JsonObject) =>
    (spec[field] ?? []).some(
      (item: JsonObject) => item.kind === kind && item.name === name,
    );

  for (const on of after.filter(ref => !sameRef(ref, host.ref))) {
    add('dependsOn', dependency(on), isOrWaitsFor(cluster, host, on));
  }
  for (const check of spec.wait ? [] : checksFor(stage, objects)) {
    add('healthChecks', check, lists('healthChecks', check));
  }
  const gates = stage.gates?.filter(gate =>
    objects.some(object => sameKind(refOf(object), gate)),
  );
  const expressions = healthCheckExprs({ ...stage, gates });
  const canGate = draft.fluxApi.has(
    KINDS.kustomization,
    'healthCheckExprs',
    versionOfObject(host.object!),
  );
  if (!canGate && expressions.length > 0) {
    reportUngated(draft, host.ref.name);
  }
  for (const gate of canGate ? expressions : []) {
    add('healthCheckExprs', gate, lists('healthCheckExprs', gate));
  }
  if (!isEmpty(draft.toDecrypt)) {
    const decryption =
      spec.decryption ?? decryptionFor(draft, place.path, host.ref.namespace);
    add('decryption', decryption, Boolean(spec.decryption));
  }
}

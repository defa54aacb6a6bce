import {
  ANNOTATIONS,
  Finding,
  GroupKind,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniqWith } from 'lodash';
import { note, warning } from '../base/findings';
import { KINDS } from '../base/kinds';
import { sameRef } from '../base/objects';
import { crdInGit } from '../checks/schemaFor';
import { servedBy } from '../inventory/servedBy';
import { olmLabel } from '../methods/olm/olmLabel';
import { RunningOperator, Target } from './Target';

export interface Provider {
  /** The operator's name in the inventory, where it has one. */
  operator?: string;
  units: ObjectRef[];
}

/** The unit that a live object's labels and annotations lead back to. */
export function unitBehind(
  { cluster, inventory }: Target,
  {
    labels = {},
    annotations = {},
  }: { labels?: Record<string, string>; annotations?: Record<string, string> },
): ObjectRef | undefined {
  const named = (kind: GroupKind) => ({
    ...kind,
    name: labels[`${kind.group}/name`],
    namespace: labels[`${kind.group}/namespace`],
  });
  const application =
    annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ??
    labels['app.kubernetes.io/instance'];
  const subscribed = inventory.operators.find(
    ({ origin, namespace }) =>
      origin?.type === 'package' && olmLabel(origin.name, namespace) in labels,
  );
  return (
    cluster.find(named(KINDS.helmRelease))?.unit ??
    cluster.unit(named(KINDS.kustomization)) ??
    subscribed?.unit ??
    cluster.units.find(
      ({ engine, ref }) => engine === 'argocd' && ref.name === application,
    )
  )?.ref;
}

/** What brings the CRD of a kind that no recipe knows. It reports what it only assumes. */
export function providerOf(target: Target, kind: GroupKind): Provider {
  const { operator, operatorAssumed } = servedBy(target.inventory, kind);
  const inGit = crdInGit(target.cluster, kind);
  const live = target.facts.crd(target.name, kind);
  const crd = live.proven ? live.value : undefined;
  const unit = inGit?.unit.ref ?? (crd && unitBehind(target, crd.metadata));
  const owner = operatorAssumed ? undefined : operator;
  if (owner || unit) {
    return {
      operator: owner?.name,
      units: uniqWith(compact([unit, owner?.unit.ref]), sameRef),
    };
  }
  const arriving = [...target.installed.values()].filter(
    ({ name, recipe }) => !recipe && (operator ? name === operator.name : !crd),
  );
  if (arriving.length > 0) {
    // An operator with no recipe that arrives in the same change is there for this.
    arriving.forEach(each => target.report(takenAtWord(each, kind)));
    return {
      operator: arriving.length === 1 ? arriving[0].name : undefined,
      units: arriving.flatMap(({ units }) => units),
    };
  }
  if (operator) {
    target.report(
      warning(
        'operator-assumed',
        `The ${kind.kind} waits for \`${operator.name}\` only because that looks like \`${kind.group}\` by its name or its publisher. Nothing proves that it owns the CRD.`,
        `If it does, annotate the resource with \`${ANNOTATIONS.operator}: ${operator.name}\`.`,
        { field: 'manifests' },
      ),
    );
  }
  return { units: compact([operator?.unit.ref]) };
}

/** We fetch no chart and no bundle that a request names, so we cannot see its CRDs. */
export function takenAtWord(
  { name }: RunningOperator,
  { group, kind }: GroupKind,
): Finding {
  return note(
    'operator-assumed',
    `That \`${name}\` brings the CRD of \`${kind}.${group}\` is taken from the request. Until a cluster has that CRD, the resource's fields cannot be checked.`,
    "Compare the resource with the operator's documentation.",
    { field: 'manifests' },
  );
}

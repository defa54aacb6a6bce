import {
  ANNOTATIONS,
  Finding,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { uniqBy } from 'lodash';
import { error, warning } from '../base/findings';
import { KINDS } from '../base/kinds';
import { sameKind } from '../base/objects';
import { inventoryOf } from '../inventory/inventoryOf';
import { isOperand } from '../inventory/workloads';
import { InstalledOperator } from '../methods/InstalledOperator';
import { annotationOf } from '../methods/recognition';
import { isBuiltInGroup } from '../repository/scope';
import { Cluster, DeployedObject, Unit } from '../repository/types';
import { comesAfter } from '../repository/waitsFor';
import { ClusterDiff, placeOf } from './ClusterDiff';
import { defines, isEngineKind, operatorsOf } from './schemaFor';

const INSTALLERS = [
  KINDS.helmRelease,
  KINDS.subscription,
  KINDS.clusterExtension,
];

/** The units that bring objects which Git does not show: charts, bundles, other repositories. */
export function opaqueUnits(cluster: Cluster): Unit[] {
  return [
    ...cluster.units.filter(unit => unit.external),
    ...cluster.kustomizations
      .filter(
        ({ remotes, content }) => remotes.length > 0 || content.helmCharts,
      )
      .map(({ unit }) => unit),
    ...cluster.objects
      .filter(({ ref }) => INSTALLERS.some(kind => sameKind(kind, ref)))
      .map(({ unit }) => unit),
  ];
}

/** The operator that a resource names as its own, where this change installs that. */
function arrivingWith(
  { input, after }: ClusterDiff,
  deployed: DeployedObject,
): InstalledOperator[] {
  const name = annotationOf(deployed.object, ANNOTATIONS.operator);
  const [was, will] = [input.before, input.after].map(repository =>
    inventoryOf(repository, after.name, input.recipes).operators.filter(
      operator => operator.name === name,
    ),
  );
  // A Subscription or a SchedulePolicy names the operator that it delivers, and is no resource of that.
  return was.length === 0 && isOperand(deployed, input.recipes) ? will : [];
}

/** The units known to bring a kind's CRD, and whether the resource follows one of them. */
function providersOf(diff: ClusterDiff, deployed: DeployedObject) {
  const { input, after } = diff;
  const { ref, unit } = deployed;
  const inGit = after.objects
    .filter(({ object }) => defines(object, ref))
    .map(crd => crd.unit);
  const operators = [
    ...operatorsOf(input, input.after, after.name, ref),
    ...arrivingWith(diff, deployed),
  ];
  // One apply takes CRDs first, but cannot wait for a chart or OLM to bring them.
  const together = [
    ...inGit,
    ...operators.filter(each => !each.installer).map(each => each.unit),
  ];
  const units = [...inGit, ...operators.map(operator => operator.unit)];
  // Argo CD has no order between Applications: they retry until the CRD is there.
  const awaited = (other: Unit) =>
    after.engine === 'argocd' || comesAfter(after, unit, other);
  return { units, ordered: together.includes(unit) || units.some(awaited) };
}

function checkResource(diff: ClusterDiff, deployed: DeployedObject): Finding[] {
  const { input, before, after } = diff;
  const { ref, unit } = deployed;
  const { units, ordered } = providersOf(diff, deployed);
  const live = ordered ? undefined : input.facts.crd(after.name, ref);
  if (!live || (live.proven && live.value)) {
    return [];
  }
  const place = placeOf(diff, deployed);
  if (units.length > 0) {
    const isNew =
      !before.unit(units[0].ref) ||
      operatorsOf(input, input.before, after.name, ref).length === 0;
    return [
      (live.proven || isNew ? error : warning)(
        'crd-not-awaited',
        `\`${unit.ref.name}\` would apply a \`${ref.kind}\` without waiting for its CRD, which \`${units[0].ref.name}\` brings.`,
        `Apply it from a Kustomization whose \`dependsOn\` names \`${units[0].ref.name}\`.`,
        place,
      ),
    ];
  }
  if (!live.proven && before.objects.some(other => sameKind(other.ref, ref))) {
    return [];
  }
  const mayArrive = opaqueUnits(after).some(other => !before.unit(other.ref));
  return [
    (live.proven && !mayArrive ? error : warning)(
      'crd-missing',
      live.proven
        ? `The cluster has no CRD for \`${ref.kind}.${ref.group}\`, and the repository shows none.`
        : `The repository shows no CRD for \`${ref.kind}.${ref.group}\`, and the cluster could not be asked: ${live.reason}`,
      'Install its operator first, or correct the `apiVersion` and `kind`.',
      place,
    ),
  ];
}

/** Every new custom resource comes after its CRD. */
export function checkCrds(diff: ClusterDiff): Finding[] {
  const custom = diff.added.filter(
    ({ ref }) => !isBuiltInGroup(ref.group) && !isEngineKind(ref),
  );
  return uniqBy(
    custom,
    ({ ref, unit }) => `${unit.ref.name} ${ref.group} ${ref.kind}`,
  ).flatMap(deployed => checkResource(diff, deployed));
}

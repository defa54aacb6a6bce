import {
  OperatorSettings,
  UpgradeRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, intersection, isEqual, omit } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { inventoryWithFacts } from '../../inventory/inventoryOf';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { ClusterDraft } from '../ClusterDraft';
import { EditScope, refusalOf } from '../edit/attempts';
import { valueAtPlace } from '../edit/setAtPlace';
import { refuseUnsupported } from '../install/chooseMethod';
import { runningVersion } from '../install/findOperator';
import { requireKubernetes } from '../install/requirements';
import { currentOperator, onlyInstall } from '../operators';
import {
  affectedClusters,
  changedPaths,
  movedClusters,
  notAsked,
} from '../otherClusters';
import { warnOfStrays } from '../strayOverlays';
import { withOverrides } from '../withOverrides';
import { checkUpgrade } from './checkUpgrade';
import { copyForCluster, isInstalledByFolder } from './copyForCluster';
import { describeMove, Move } from './describeMove';
import { installDraftOf } from './installDraftOf';

/** Has the method edit the install: in place, or else in a copy of the folder that pins it. */
function edit(
  draft: ClusterDraft,
  operator: InstalledOperator,
  settings: OperatorSettings,
  scope: EditScope,
): Move {
  const from = runningVersion(draft, operator);
  const pin = () => {
    const { versionAt } = currentOperator(draft, operator) ?? {};
    return versionAt && valueAtPlace(draft, versionAt, scope);
  };
  const was = pin();
  let to: string | undefined;
  const upgrade = () => {
    to = METHODS[operator.method].upgrade({
      draft: installDraftOf(draft, scope),
      operator: currentOperator(draft, operator),
      settings,
      from,
    });
  };
  const refusal = refusalOf(draft, upgrade);
  if (refusal) {
    if (
      !isInstalledByFolder(operator) ||
      refusal.findings[0].code !== 'cluster-not-asked'
    ) {
      throw refusal;
    }
    copyForCluster(draft, operator, scope, refusal);
    upgrade();
  }
  return { from, to, pins: [was, pin()] };
}

/** Checks one cluster that the move reaches, against what it ran before the plan. */
function checkCluster(draft: ClusterDraft, name: string, to: string): void {
  const operator = onlyInstall(
    inventoryWithFacts(draft.plan.input.repository, draft.name, draft)
      .operators,
    name,
  );
  const from = operator && runningVersion(draft, operator);
  if (operator && from !== to) {
    requireKubernetes(draft, operator.recipe, to);
    draft.report(...checkUpgrade(draft, operator.recipe, { from, to }));
  }
}

export function upgradeOperator(
  draft: ClusterDraft,
  request: UpgradeRequest,
): string {
  const operator = onlyInstall(draft.inventory.operators, request.operator);
  if (!operator) {
    const known = quotedList(draft.inventory.operators.map(({ name }) => name));
    throw new Refusal(
      error(
        'operator-unknown',
        `\`${draft.name}\` gets no operator \`${request.operator}\` from this repository.`,
        known ? `Install it, or choose one of ${known}.` : 'Install it first.',
        { field: 'operator' },
      ),
    );
  }
  const { name, namespace, owner, method, unit } = operator;
  draft.touches({ type: 'operator', namespace, name, owner });
  const shared: OperatorSettings = omit(
    request,
    'verb',
    'operator',
    'clusters',
    'overrides',
  );
  const settings = withOverrides(shared, request.overrides, draft.name);
  refuseUnsupported(METHODS[method], settings);

  const before = draft.repository;
  // A cluster with other settings gets its own edit, so this one must not reach it.
  const clusters = request.clusters.filter(cluster =>
    isEqual(withOverrides(shared, request.overrides, cluster), settings),
  );
  const objects = compact([operator.installer, operator.source]);
  const move = edit(draft, operator, settings, { clusters, objects });
  const { from, to } = move;
  const { title, findings } = describeMove(operator, move);
  const [path] = changedPaths(before, draft.repository);
  if (!path) {
    return title;
  }
  const moved = movedClusters(before, draft.repository, clusters);
  if (moved.length > 0) {
    throw notAsked(draft, moved, path);
  }
  draft.report(...findings);
  warnOfStrays(draft, before);
  const reached = intersection(
    affectedClusters(before, draft.repository),
    clusters,
  );
  for (const cluster of to ? reached : []) {
    checkCluster(draft.plan.on(cluster), name, to!);
  }
  draft.say(title.replace(/^\w+/, verb => `${verb}s`));
  draft.step(unit.ref, to && to !== from ? `${title}, its CRDs first` : title);
  draft.verify('kubectl', 'get', 'pods', '-n', namespace);
  return title;
}

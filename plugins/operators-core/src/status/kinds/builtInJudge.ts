import { GroupKind } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { Judge } from '../judgement';
import { judgeApplication } from './argocd';
import * as core from './core';
import { judgeFlux } from './flux';
import * as olm from './olm';
import { judgePod } from './pod';
import { judgeVolumeClaim } from './volumeClaim';

const JUDGES: [GroupKind, Judge][] = [
  [KINDS.pod, judgePod],
  [KINDS.volumeClaim, judgeVolumeClaim],
  [KINDS.deployment, core.judgeDeployment],
  [KINDS.crd, core.judgeCrd],
  [KINDS.service, core.judgeService],
  [{ group: 'apps', kind: 'StatefulSet' }, core.judgeStatefulSet],
  [{ group: 'apps', kind: 'DaemonSet' }, core.judgeDaemonSet],
  [{ group: 'batch', kind: 'Job' }, core.judgeJob],
  [{ group: 'batch', kind: 'CronJob' }, core.judgeCronJob],
  [{ group: 'networking.k8s.io', kind: 'Ingress' }, core.judgeLoadBalanced],

  [KINDS.kustomization, judgeFlux],
  [KINDS.helmRelease, judgeFlux],
  [KINDS.application, judgeApplication],

  [KINDS.subscription, olm.judgeSubscription],
  [KINDS.installPlan, olm.judgeInstallPlan],
  [KINDS.csv, olm.judgeCsv],
  [KINDS.catalogSource, olm.judgeCatalogSource],
  [KINDS.operatorGroup, olm.judgeOperatorGroup],
  [KINDS.clusterExtension, olm.judgeClusterExtension],
];

/** The judge for a kind of Kubernetes, an engine or a method. */
export function builtInJudge(kind: GroupKind): Judge | undefined {
  return kind.group === KINDS.gitRepository.group
    ? judgeFlux
    : JUDGES.find(([candidate]) => sameKind(candidate, kind))?.[1];
}

import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, sortBy } from 'lodash';
import { KINDS } from '../../base/kinds';
import { sameRef } from '../../base/objects';
import { installerOf } from '../../methods/methods';
import { runsOperator } from '../../methods/operatorDeployment';
import { Recipe } from '../../recipes/types';
import { findCondition } from '../../status/conditions';
import { degraded } from '../../status/judgement';
import { Observed, Observer } from '../../status/Observer';
import { fluxOwnerOf, inventoryOfUnit, refTo } from '../../status/ownership';
import { withRbacWarning, withWarnings } from './refine';
import { tracePods } from './tracePods';

/** Long enough for an operator's only pod to move to another node. */
const DOWN_MINUTES = 2;

export interface OperatorDeployments {
  namespace: string;
  /** As far as they are known. A release's name can change them. */
  deployments: string[];
  recipe?: Recipe;
}

function isInstalledBy(deployment: Observed, installer: Observed): boolean {
  const object = deployment.object!;
  const fluxOwner = fluxOwnerOf(object);
  return (
    (installerOf(installer.ref)?.hasInstalled(installer, object) ??
      (fluxOwner !== undefined && sameRef(fluxOwner, installer.ref))) ||
    inventoryOfUnit(installer.object).some(ref => sameRef(ref, deployment.ref))
  );
}

function findDeployments(
  observer: Observer,
  { namespace, deployments, recipe }: OperatorDeployments,
  installer?: Observed,
): Observed[] {
  // The names may be wrong guesses, so listing at once spares a round of reads.
  const all = observer.observeAll(KINDS.deployment, { namespace });
  if (all.some(({ failure }) => failure)) {
    return all;
  }
  const names = deployments.filter(name => !name.includes('{'));
  const named = names.map(
    name =>
      all.find(({ ref }) => ref.name === name) ??
      observer.unanswered(refTo(KINDS.deployment, namespace, name), {
        status: 'absent',
      }),
  );
  if (named.length > 0 && named.every(({ object }) => object)) {
    return named;
  }
  const isOperator = (object?: KubernetesObject) =>
    Boolean(recipe && object && runsOperator(object, recipe));
  const installed = all.filter(
    one => installer && isInstalledBy(one, installer),
  );
  const found = installed.length
    ? installed
    : all.filter(one => isOperator(one.object));
  if (found.length > 0) {
    return sortBy(found, ({ object }) => !isOperator(object));
  }
  const unnamed = refTo(KINDS.deployment, namespace, '');
  // With no recipe, nothing says that it has a Deployment: a chart may hold only CRDs.
  return named.length > 0 || !recipe
    ? named
    : [observer.unanswered(unnamed, { status: 'absent' })];
}

function asOperator(deployment: Observed): Observed {
  const { object, seenBy, verdict } = deployment;
  if (object?.spec?.replicas === 0) {
    const fault = degraded('It has 0 replicas.', { cause: 'scaled-to-zero' });
    return { ...deployment, ...fault, symptom: false };
  }
  const down = object && findCondition(object, 'Available', 'False');
  return verdict !== 'degraded' && seenBy.hasLasted(down?.since, DOWN_MINUTES)
    ? { ...deployment, verdict: 'degraded', since: down?.since, symptom: true }
    : deployment;
}

/** An operator's Deployments, then their pods. */
export function traceDeployments(
  observer: Observer,
  operator: OperatorDeployments,
  installer?: Observed,
): Observed[] {
  const deployments = findDeployments(observer, operator, installer);
  const pods = deployments.flatMap(({ object, ref }) => {
    const labels = object?.spec?.selector?.matchLabels;
    return isEmpty(labels) ? [] : tracePods(observer, ref.namespace, labels);
  });
  // An operator that RBAC shuts out often keeps running, and stays ready.
  return [...deployments.map(asOperator), ...pods.map(withWarnings)].map(
    withRbacWarning,
  );
}

import {
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { INSTALLERS } from '../../methods/methods';
import { Recipe } from '../../recipes/types';
import { Selection, valuesOf } from '../../status/Live';
import { Observer } from '../../status/Observer';
import { isUnit, ownerOf } from '../../status/ownership';
import { OperatorResources } from './traceOperator';

/** Follows the marks on an operator's Deployment or CRD back to what installed it. */
function installOf(observer: Observer, marked: KubernetesObject) {
  const [owner = ownerOf(observer, marked)]: (ObjectRef | undefined)[] =
    INSTALLERS.flatMap(installer => installer.behind?.(observer, marked) ?? []);
  if (!owner || isUnit(owner)) {
    return { unit: owner && { ref: owner } };
  }
  const { object } = observer.observe(owner);
  const unit = object && ownerOf(observer, object);
  const { targetNamespace, namespace } = object?.spec ?? {};
  return {
    installer: owner,
    unit: unit && { ref: unit },
    namespace: (targetNamespace ?? namespace ?? owner.namespace) as
      string | undefined,
  };
}

function findDeployment(observer: Observer, recipe: Recipe) {
  const chart = recipe.methods.helm?.chart;
  const guesses: Selection[] = [
    { fieldSelector: `metadata.name=${recipe.deployments[0]}` },
    ...(chart ? [{ labels: { 'app.kubernetes.io/name': chart } }] : []),
  ];
  return guesses.flatMap(guess =>
    valuesOf(observer.select(KINDS.deployment, guess)),
  )[0] as KubernetesObject | undefined;
}

function findCrd(observer: Observer, ref: ObjectRef) {
  const served = observer.served(ref, observer.known(ref)?.version);
  return served.status === 'ok'
    ? valuesOf(
        observer.select(KINDS.crd, {
          name: `${served.value.plural}.${ref.group}`,
          metadataOnly: true,
        }),
      )[0]
    : undefined;
}

/** The operator behind a custom resource, where Git does not say. */
export function locateOperator(
  observer: Observer,
  ref: ObjectRef,
): OperatorResources | undefined {
  const recipe = observer.rules.recipes.kind(ref)?.recipe;
  const deployment = recipe && findDeployment(observer, recipe);
  if (deployment) {
    const { namespace = 'default', name } = deployment.metadata;
    const install = installOf(observer, deployment);
    return { ...install, recipe, namespace, deployments: [name] };
  }
  const crd = findCrd(observer, ref);
  const { namespace, ...install } = crd
    ? installOf(observer, crd)
    : { namespace: undefined };
  return namespace
    ? { ...install, recipe, namespace, deployments: [] }
    : undefined;
}

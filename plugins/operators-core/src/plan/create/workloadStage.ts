import {
  isCustomResource,
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniq } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind, sameKind } from '../../base/objects';
import { shortName } from '../../base/shortName';
import { Stage, StageFile } from '../../methods/stage';
import { claimsOf } from '../../recipes/claimsOf';
import { Recipes } from '../../recipes/Recipes';
import { Cluster } from '../../repository/types';
import { SECRET_KINDS } from '../../secrets/providers';
import { objectsOf } from './Blueprint';

/** The shortest name for a workload's stage that no unit has, and that no recipe's operator would need. */
export function stageNameFor(
  cluster: Cluster,
  recipes: Recipes,
  { name, namespace, kind }: { name: string; namespace?: string; kind: string },
): string {
  const reserved = recipes.all.flatMap(recipe => [
    recipe.name,
    recipe.methods['base-repo']?.service,
  ]);
  const taken = new Set([
    'namespaces',
    'sources',
    'fluxcd',
    ...reserved,
    ...cluster.units.map(unit => unit.ref.name),
    // On a Nova control plane the workload's policy gets this name too.
    ...cluster.objects.flatMap(({ ref }) =>
      sameKind(ref, KINDS.schedulePolicy) ? [ref.name] : [],
    ),
  ]);
  const candidates = [[name], [namespace, name], [namespace, name, kind]].map(
    parts => shortName(compact(parts).join('-')),
  );
  return candidates.find(candidate => !taken.has(candidate)) ?? candidates[2];
}

/** With no recipe to say otherwise, a primary resource may hold data. */
export function holdsData(
  recipes: Recipes,
  object: KubernetesObject,
  primary: boolean,
): boolean {
  const known = recipes.kind(refOf(object))?.kind;
  if (known) {
    return known.holdsData === true;
  }
  return (
    isKind(object, KINDS.volumeClaim) ||
    (primary &&
      isCustomResource(object) &&
      !SECRET_KINDS.some(kind => isKind(object, kind)))
  );
}

/** The stage for a workload's files, gated on their health and keeping their data. */
export function workloadStage(
  recipes: Recipes,
  files: StageFile[],
  {
    name,
    description,
    namespace,
    primary = objectsOf(files)[0],
  }: Pick<Stage, 'name' | 'description' | 'namespace'> & {
    primary?: KubernetesObject;
  },
): Stage {
  const objects = objectsOf(files);
  const kinds = objects.map(object => recipes.kind(refOf(object))?.kind);
  const kept = objects.filter((object, index) =>
    holdsData(recipes, object, index === 0),
  );
  return {
    name,
    role: 'workload',
    service: name,
    description,
    namespace,
    content: { type: 'manifests', files },
    after: [],
    keep: kept
      .map(refOf)
      .map(ref => ({ group: ref.group, kind: ref.kind, name: ref.name })),
    claims: objects.flatMap(object => {
      const claims = claimsOf(recipes, object, primary);
      return claims
        ? { of: refOf(object), annotations: claims.annotations }
        : [];
    }),
    gates: uniq(compact(kinds)).filter(kind => kind.health && !kind.statusless),
  };
}

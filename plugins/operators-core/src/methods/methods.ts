import {
  GroupKind,
  MethodName,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniq } from 'lodash';
import { sameKind } from '../base/objects';
import { ClusterSettings } from '../base/settings';
import { Recipe } from '../recipes/types';
import { baseRepo } from './base-repo';
import { helm } from './helm';
import { Installer } from './Installer';
import { manifests } from './manifests';
import { olm } from './olm';
import { olmV1 } from './olm-v1';
import { Method } from './types';

export const METHODS: Record<MethodName, Method> = {
  'base-repo': baseRepo,
  helm,
  olm,
  'olm-v1': olmV1,
  manifests,
};

export const INSTALLERS: Installer[] = uniq(
  Object.values(METHODS).flatMap(({ installer }) => installer ?? []),
);

/** An operator that only the cluster shows has no method, so its installer is looked up by kind. */
export const installerOf = (kind: GroupKind): Installer | undefined =>
  INSTALLERS.find(installer => sameKind(installer.kind, kind));

/** The methods that Nova can schedule. The others create objects in the cluster that its label would not reach. */
export const NOVA_METHODS: MethodName[] = ['manifests', 'helm'];

/** The methods to try where a request names none, best first. */
export function preferredMethods(
  { defaults, openshift, nova }: ClusterSettings,
  usual: MethodName | undefined,
  recipe: Recipe | undefined,
): MethodName[] {
  const listed = Object.keys(recipe?.methods ?? {}) as MethodName[];
  const ranked: (MethodName | undefined)[] = [
    defaults?.method,
    ...(nova ? NOVA_METHODS : []),
    openshift ? 'olm' : undefined,
    usual,
    ...listed.filter(name => !METHODS[name].needsRecipe),
    'helm',
    'olm',
    'manifests',
    'base-repo',
  ];
  return uniq(compact(ranked));
}

import { InstallOptions } from '@operator-onboarding/backstage-plugin-operators-common';
import { uniq } from 'lodash';
import { compareVersions } from '../../recipes/compareVersions';
import { Recipe } from '../../recipes/types';
import { helm } from '../helm';
import { chartFootprint } from '../helm/install';
import { valueSettings } from '../helm/values';
import { Method } from '../types';
import { withoutV } from '../versions';
import { baseOf, baseRelease } from './baseRelease';
import { firstValues } from './firstValues';
import { baseRepoInstall } from './install';
import { baseRepoOperators } from './recognise';
import { upgradeBase } from './upgrade';

/** A base repository offers one namespace and few versions. */
function baseFits(
  recipe: Recipe | undefined,
  { version, namespace, baseRepo }: InstallOptions,
): boolean {
  const base = recipe?.methods['base-repo'];
  const hasVersion =
    !version ||
    baseRepo !== undefined ||
    base?.releases.some(release => release.version === withoutV(version));
  return (
    Boolean(hasVersion) &&
    (!namespace || namespace === (base?.namespace ?? recipe?.namespace))
  );
}

export const baseRepo: Method = {
  name: 'base-repo',
  ...baseRepoInstall,
  needsRecipe: true,
  fits: baseFits,
  defaultVersion: recipe => baseRelease(recipe, {}).version,
  scheduledAs: 'deployment',
  watchSetBy: 'values',
  footprintOf: ({ recipe, values }) =>
    chartFootprint(recipe, values, recipe?.methods['base-repo']?.renders),
  recognisers: [baseRepoOperators],
  createsNamespace: () => true,
  firstValues,
  settingsOf(cluster, { values, source }) {
    const ref = source && cluster.find(source)?.object.spec?.ref;
    return { values, baseRepo: { tag: ref?.tag, branch: ref?.branch } };
  },
  form(recipe) {
    const releases = recipe?.methods['base-repo']?.releases ?? [];
    const held = releases.map(({ version }) => version);
    const later = releases.flatMap(release => release.later ?? []);
    return {
      install: ['baseRepo.edition', 'baseRepo.url', 'secrets'],
      settings: ['baseRepo.tag', 'baseRepo.branch', ...valueSettings(recipe)],
      required: ['baseRepo'],
      versions: {
        install: held,
        upgrade: uniq([...held, ...later])
          .sort(compareVersions)
          .reverse(),
      },
    };
  },
  installer: helm.installer,
  upgrade: upgradeBase,
  uninstall: {
    ...helm.uninstall,
    bringsNamespace: ({ unit, recipe }) =>
      unit.engine === 'flux' && !baseOf(recipe!).withoutNamespace,
  },
};

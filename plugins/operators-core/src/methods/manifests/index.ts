import { Method } from '../types';
import { bundleFootprint, manifestsInstall } from './install';
import { outsideUnits } from './outsideUnits';
import {
  copiedControllers,
  copiedManifests,
  remoteManifests,
} from './recognise';
import { upgradeManifests } from './upgrade';

export const manifests: Method = {
  name: 'manifests',
  ...manifestsInstall,
  scheduledAs: 'deployment',
  watchSetBy: 'hand',
  footprintOf: ({ recipe }) => bundleFootprint(recipe),
  recognisers: [
    remoteManifests,
    outsideUnits,
    copiedManifests,
    copiedControllers,
  ],
  createsNamespace: recipe => recipe?.methods.manifests?.createsNamespace,
  settingsOf: () => ({}),
  form: recipe => ({
    install: ['namespace', 'manifests'],
    settings: ['image', 'pullSecrets', 'resources', 'args'],
    required: recipe ? [] : ['manifests'],
  }),
  upgrade: upgradeManifests,
  uninstall: {
    crdsDeletedBy: 'unit',
    keepsCrds: ({ crdsProtected }) => crdsProtected,
    bringsNamespace: ({ recipe, versionAt }) =>
      versionAt !== undefined &&
      (!recipe || recipe.methods.manifests?.createsNamespace === true),
    isCopiedBundle: ({ versionAt }) => !versionAt,
  },
};

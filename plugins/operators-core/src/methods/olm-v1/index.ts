import { note } from '../../base/findings';
import { kubectl } from '../../base/kubectl';
import { shellCommand } from '../../base/shellCommand';
import { Method } from '../types';
import { neverInstalled, pinToCatalog } from './catalogVersion';
import { olmV1Install } from './install';
import { clusterExtensions } from './recognise';
import { clusterExtensionInstaller } from './trace';
import { upgradeExtension } from './upgrade';

export const olmV1: Method = {
  name: 'olm-v1',
  ...olmV1Install,
  defaultVersion: recipe => recipe.methods.olm?.lastVersion,
  scheduledAs: 'installer',
  watchSetBy: 'installer',
  recognisers: [clusterExtensions],
  neverInstalled,
  correctInstaller: pinToCatalog,
  settingsOf(cluster, { installer }) {
    const catalog = cluster.find(installer!)?.object.spec?.source?.catalog;
    return {
      olm: { package: catalog?.packageName, channel: catalog?.channels?.[0] },
    };
  },
  form: recipe => ({
    install: ['namespace', 'olm.package', 'olm.catalog'],
    settings: ['olm.channel'],
    required: recipe ? ['olm'] : ['olm', 'version'],
    usesCatalog: true,
  }),
  installer: clusterExtensionInstaller,
  upgrade: upgradeExtension,
  uninstall: {
    crdsDeletedBy: 'installer',
    keepsCrds: ({ installerProtected }) => installerProtected,
    leftBehind: ({ installer }) =>
      note(
        'left-in-cluster',
        'Deleting a ClusterExtension deletes its CRDs, so one that is protected from pruning stays, and keeps running.',
        `To remove it with its CRDs, run \`${shellCommand(kubectl('delete', installer!))}\`.`,
      ),
  },
};

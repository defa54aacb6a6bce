import { warning } from '../../base/findings';
import { Recogniser } from '../recognition';
import { Method } from '../types';
import { knowsChart, versionInValues } from './chartRelease';
import { chartFootprint, helmInstall } from './install';
import { chartApplications, helmReleases, inflatedCharts } from './recognise';
import { helmReleaseInstaller } from './trace';
import { upgradeChart } from './upgrade';
import { valueSettings } from './values';
import { wrappedCharts } from './wrappedCharts';

/** Where an install's values pin the image, that is the version that runs, whatever the chart holds. */
const withImageVersion =
  (recognise: Recogniser): Recogniser =>
  context =>
    recognise(context).map(operator => ({
      ...operator,
      version: versionInValues(operator) ?? operator.version,
    }));

export const helm: Method = {
  name: 'helm',
  ...helmInstall,
  fits: knowsChart,
  novaWarning: () =>
    warning(
      'nova-unlabelled',
      "Helm does not label the CRDs in a chart's `crds` folder, so Nova will not schedule those.",
      'Use the `manifests` method, or label them by hand.',
    ),
  scheduledAs: 'deployment',
  watchSetBy: 'values',
  footprintOf: ({ recipe, values }) => chartFootprint(recipe, values),
  recognisers: [
    helmReleases,
    chartApplications,
    inflatedCharts,
    wrappedCharts,
  ].map(withImageVersion),
  settingsOf: (_cluster, { values }) => ({ values }),
  form: recipe => ({
    install: ['namespace', 'helm'],
    settings: ['chartVersion', ...valueSettings(recipe)],
    required: recipe ? [] : ['helm', 'version'],
  }),
  installer: helmReleaseInstaller,
  upgrade: upgradeChart,
  uninstall: {
    crdsDeletedBy: 'hand',
    keepsCrds: ({ installer, patches, values }) =>
      /resource-policy"?: ?"?keep|"keep":true/.test(
        JSON.stringify([installer?.spec?.postRenderers, patches, values]),
      ),
  },
};

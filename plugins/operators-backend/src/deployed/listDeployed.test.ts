import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { writeYaml } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  application,
  filesOf,
  manifest,
  snapshotOf,
  URL as url,
} from '@operator-onboarding/backstage-plugin-operators-core/testUtils';
import { INSTALL_HELM } from '@operator-onboarding/backstage-plugin-operators-io';
import { RecipeLoader } from '../config/RecipeLoader';
import { LiveInstalls } from '../facts/LiveInstalls';
import { RepositoryFleet } from '../fleet/RepositoryFleet';
import { ModelThreads } from '../model/ModelThreads';
import { listDeployed } from './listDeployed';

const recipes = new RecipeLoader([], mockServices.urlReader.mock());
const certificate = name =>
  manifest('cert-manager.io/v1', 'Certificate', `shop/${name}`);
const snapshot = snapshotOf(
  filesOf({
    'root.yaml': application('root', 'chart'),
    'chart/Chart.yaml': { name: 'root' },
    'chart/templates/all.yaml':
      'apiVersion: argoproj.io/v1alpha1\nkind: Application\n{{ . }}',
    'apps/certificate.yaml': certificate('plain'),
    'apps/widget.yaml': manifest('acme.io/v1', 'Widget', 'shop/widget'),
  }),
);
const objects = [application('apps', 'apps'), certificate('rendered')];
const rendered = {
  output: `---\n# Source: root/templates/all.yaml\n${writeYaml(objects)}`,
};
const widgetOperator = {
  ref: { group: 'apps', kind: 'Deployment', name: 'widgets' },
  packageName: 'widgets',
  namespace: 'widgets',
  crds: ['widgets.acme.io'],
  deployments: ['widgets'],
  running: true,
};

/** What a backend that has just started lists. */
function deployed({
  rendering = rendered as object,
  shown = { proven: true, value: [widgetOperator] } as object,
  known = ['eu-1'],
}) {
  const installs = new LiveInstalls(
    { run: async () => shown } as any,
    mockServices.logger.mock(),
  );
  const clusters = [
    { name: 'dev', path: 'root.yaml', kubernetesCluster: 'eu-1' },
  ];
  const context: any = {
    auth: mockServices.auth(),
    fleet: new RepositoryFleet({
      repositories: [{ url, clusters }],
      git: {
        head: async () => ({ branch: 'main', commit: 'c1' }),
        snapshot: async () => snapshot,
      },
      charts: { render: async () => rendering as any },
      recipes,
      threads: new ModelThreads(),
      installs,
    }),
    git: { fileUrl: (_settings, _branch, path) => path },
    installs,
    live: {
      refresh: async () => {},
      unread: [],
      reading: name => known.includes(name),
    },
    settings: {},
  };
  return listDeployed(context, { credentials: mockCredentials.service() });
}

describe('a chart that fails to render', () => {
  it('obscures the files of all that it deployed', async () => {
    const before = await deployed({});
    expect(before).toMatchObject({ obscured: [], workloads: { length: 3 } });
    const after = await deployed({ rendering: { reason: 'it timed out' } });
    expect(after.workloads).toEqual([]);
    expect(after.obscured).toEqual(
      expect.arrayContaining(before.workloads.map(({ fileUrl }) => fileUrl)),
    );
  });

  it('obscures nothing in a backend that has no helm', async () => {
    const rendering = { reason: 'no helm', remedy: INSTALL_HELM };
    expect((await deployed({ rendering })).obscured).toEqual([]);
  });
});

describe('what only the cluster shows', () => {
  const down = { proven: false, reason: 'It did not answer.' };

  it('has a witness that is unread after a restart in an outage', async () => {
    const before = await deployed({});
    const after = await deployed({ shown: down });
    expect(before.unreadClusters).toEqual([]);
    expect(after).toMatchObject({ operators: [], workloads: { length: 2 } });
    expect(after.unreadClusters).toHaveLength(1);
    const witnessed = [...before.operators, ...before.workloads].filter(
      ({ witnesses }) => witnesses?.includes(after.unreadClusters![0]),
    );
    expect(witnessed).toMatchObject([
      { name: 'widgets' },
      { ref: { name: 'widget' } },
    ]);
  });

  it('is not awaited from a cluster that the Kubernetes plugin lacks', async () => {
    const { unreadClusters } = await deployed({ shown: down, known: [] });
    expect(unreadClusters).toEqual([]);
  });
});

import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { sampleFleet } from '@internal/sandbox';
import { manageWorkloadsPermission } from '@operator-onboarding/backstage-plugin-operators-common';
import { parseRequests } from '@operator-onboarding/backstage-plugin-operators-core';
import { snapshotOf } from '@operator-onboarding/backstage-plugin-operators-core/testUtils';
import {
  createOperatorsConditionalDecision,
  operatorsConditions,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { RecipeLoader } from '../config/RecipeLoader';
import { FactReader } from '../facts/FactReader';
import { RepositoryFleet } from '../fleet/RepositoryFleet';
import { ModelThreads } from '../model/ModelThreads';
import { RepositoryModel } from '../model/RepositoryModel';
import { fleetAudit } from './fleetAudit';

const settings = { url: 'https://git.example/acme/one' };
const folder = 'applications/overlays/dev/services/storefront';
const snapshot = snapshotOf({
  ...sampleFleet(settings),
  [`${folder}/kustomization.yaml`]:
    'resources: [deployment.yaml, namespace.yaml, db.yaml]',
  [`${folder}/stray.yaml`]:
    '{ apiVersion: v1, kind: ConfigMap, metadata: { name: a } }',
  [`${folder}/db.yaml`]: `
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata:
  name: legacy
  namespace: storefront
  annotations: { operator-onboarding.io/owner: 'group:default/shop' }
spec: { numberOfInstances: 1, volume: { size: 1Gi } }`,
});
const fleet = new RepositoryFleet({
  threads: new ModelThreads(),
  repositories: [settings],
  git: {
    head: async () => ({ branch: 'main', commit: snapshot.commit }),
    snapshot: async () => snapshot,
  },
  charts: { render: jest.fn() },
  recipes: new RecipeLoader([], mockServices.urlReader.mock()),
});
const runs = jest.spyOn(RepositoryModel.prototype, 'runWithFacts');

const [ALLOW, DENY] = [{ result: 'ALLOW' }, { result: 'DENY' }];
const memberOf = (team: string) => [
  DENY,
  createOperatorsConditionalDecision(
    manageWorkloadsPermission,
    operatorsConditions.isOwner({ claims: [`group:default/${team}`] }),
  ),
];

async function seenWith(decisions, { entity = true, clusters = ALLOW } = {}) {
  const context: any = {
    fleet,
    facts: new FactReader({
      recipes: () => fleet.recipes(),
      settings: { repositories: [settings], fetchSchemas: false },
    }),
    settings: {},
    permissions: {
      authorize: async () => [clusters],
      authorizeConditional: async () => decisions,
    },
    catalog: {
      getEntitiesByRefs: async ({ entityRefs }) => ({
        items: entityRefs.map(() => entity),
      }),
    },
  };
  const credentials = mockCredentials.user();
  const { findings } = await fleetAudit(context, { credentials });
  return findings.map(({ code, request }) =>
    request ? parseRequests([request])[0] : code,
  );
}

const MENDS = ['protection', 'gate'].map(mend => ({
  verb: 'update',
  workload: 'postgresql.acid.zalan.do/storefront/legacy',
  clusters: ['dev'],
  mend: [mend],
}));

it('shows a stray file only to those who manage operators', async () => {
  expect(await seenWith([ALLOW, ALLOW])).toEqual([
    'file-not-reached',
    ...MENDS,
  ]);
  expect(await seenWith(memberOf('shop'))).toEqual(MENDS);
});

it("offers no fix for another team's workload, and hides one that the catalog hides", async () => {
  expect(await seenWith(memberOf('payments'))).toEqual([
    'data-unprotected',
    'health-not-gated',
  ]);
  expect(await seenWith(memberOf('payments'), { entity: false })).toEqual([]);
});

it('needs the permission to read clusters', async () => {
  await expect(seenWith([ALLOW, ALLOW], { clusters: DENY })).rejects.toThrow(
    'kubernetes.resources.read',
  );
});

it('audits a commit once in five minutes', async () => {
  await seenWith([ALLOW, ALLOW]);
  runs.mockClear();
  await seenWith(memberOf('shop'));
  expect(runs.mock.calls.map(([task]) => task)).not.toContain('audit');

  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 300_000);
  await seenWith([ALLOW, ALLOW]).finally(() => clock.mockRestore());
  expect(runs.mock.calls.map(([task]) => task)).toContain('audit');
});

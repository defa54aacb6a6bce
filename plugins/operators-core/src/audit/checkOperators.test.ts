import { merge } from 'lodash';
import { fluxUnit, manifest } from '../repository/__testUtils__/manifests';
import {
  appsUnit,
  chart,
  cnpg,
  fleet,
  KEPT,
  listing,
} from './__testUtils__/fleet';
import { Files, judge, judgeFiles } from './__testUtils__/judge';

const edited = ([source, release]: object[], edit: object) => ({
  'operators/cnpg.yaml': [source, merge({}, release, edit)],
});
const renamed = { metadata: { name: 'new' } };
const at = (start: string) => [expect.stringMatching(`^${start} operators/`)];

const certManager = (version: string, values: object, edit = {}) => ({
  ...edited(
    chart('cert-manager', 'https://charts.jetstack.io', version),
    merge({ spec: { values } }, edit),
  ),
  'apps/db.yaml': manifest('cert-manager.io/v1', 'Issuer', 'shop/own', {
    spec: { selfSigned: {} },
  }),
});

it.each<[string, Files, Files, unknown[]]>([
  ['a rename', {}, edited(cnpg, renamed), at('warning still-needed')],
  [
    'another release name',
    {},
    edited(cnpg, { spec: { releaseName: 'new' } }),
    at('warning still-needed'),
  ],
  [
    'a target namespace that only changes the default name',
    {},
    edited(cnpg, { spec: { targetNamespace: 'ops' } }),
    at('warning still-needed'),
  ],
  [
    'a rename of what is protected',
    edited(cnpg, { metadata: { annotations: KEPT } }),
    edited(cnpg, renamed),
    [],
  ],
  [
    'a rename of what is suspended',
    edited(cnpg, { spec: { suspend: true } }),
    edited(cnpg, renamed),
    [],
  ],
  [
    'a rename with no workload',
    {
      'apps/db.yaml': undefined,
      'apps/kustomization.yaml': listing('namespace.yaml'),
    },
    edited(cnpg, renamed),
    [],
  ],
])("judges %s of an operator's HelmRelease", (_, start, change, expected) => {
  expect(judge(start, change)).toEqual(expected);
});

it.each([
  ['v1.18.0', { crds: { enabled: true } }, 'warning still-needed'],
  ['v1.18.0', { crds: { enabled: true, keep: false } }, 'error data-destroyed'],
  ['v1.18.0', { installCRDs: true }, 'warning still-needed'],
  ['v1.14.0', { installCRDs: true }, 'error data-destroyed'],
])(
  'asks the recipe whether %s with %j keeps its CRDs',
  (version, values, found) => {
    expect(
      judge(
        certManager(version, values),
        certManager(version, values, renamed),
      ),
    ).toEqual(at(found));
  },
);

it('fails a renamed Kustomization that applies a bundle with its CRDs', () => {
  const start = {
    'operators/cnpg.yaml': undefined,
    'operators/kustomization.yaml': listing(
      'namespace.yaml',
      'https://raw.githubusercontent.com/cloudnative-pg/cloudnative-pg/v1.27.0/releases/cnpg-1.27.0.yaml',
    ),
  };
  const { findings } = judgeFiles(
    fleet(start),
    fleet({
      ...start,
      'clusters/prod/operators.yaml': fluxUnit('infra', './operators'),
      'clusters/prod/apps.yaml': appsUnit({ dependsOn: [{ name: 'infra' }] }),
    }),
  );
  expect(findings).toMatchObject([
    {
      severity: 'error',
      message: expect.stringMatching(/with its CRDs, and so deletes .*orders/),
      place: { path: 'clusters/prod/operators.yaml' },
    },
  ]);
});

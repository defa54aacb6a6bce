import { projectPath } from '@internal/sandbox';
import { refOf } from '@operator-onboarding/backstage-plugin-operators-common';
import fc from 'fast-check';
import { omitBy } from 'lodash';
import { readFileSync } from 'node:fs';
import { Refusal } from '../base/findings';
import {
  configMap,
  filesOf,
  fluxUnit,
} from '../repository/__testUtils__/manifests';
import { snapshotOf } from '../repository/__testUtils__/snapshots';
import { readRepository } from '../repository/readRepository';
import { Repository } from '../repository/types';
import { readYaml } from '../yaml/readYaml';
import { CASES, PATTERNS } from './__testUtils__/cases';
import { bootstrapped, deliverAll, fleet } from './__testUtils__/repositories';
import {
  base,
  bundle,
  chart,
  namespaces,
  overrides,
  subscription,
  topic,
} from './__testUtils__/stages';
import { addDependency } from './addDependency';
import { deliver } from './deliver';
import { detectLayout, LAYOUT_NAMES } from './detectLayout';
import { pruneObjects } from './pruneObjects';

const SERVICES = 'applications/overlays/dev/services';
const changes = (repository: Repository) =>
  Object.fromEntries(repository.snapshot.edits);
const codes = ({ findings }: { findings: { code: string }[] }) =>
  findings.map(({ code }) => code);

function refusal(action: () => unknown) {
  try {
    action();
  } catch (cause) {
    return (cause as Refusal).findings?.[0].code ?? cause;
  }
  return undefined;
}

describe.each(CASES)(
  '%s',
  (_, open, cluster, layout, operatorFile, workloadFolder) => {
    const stages = [
      namespaces('streams'),
      namespaces('shop'),
      chart(),
      topic('orders', 'shop'),
    ];
    let start: Repository;
    beforeAll(() => {
      start = open();
    });

    it('gets an operator and a workload where its owners put them', () => {
      expect(detectLayout(start, cluster)).toEqual({
        name: layout,
        findings: [],
      });
      const { repository, deliveries } = deliverAll(start, cluster, stages);
      expect([...deliveries[2].edits.keys()]).toContain(operatorFile);
      expect(deliveries[3].directory).toMatch(new RegExp(`${workloadFolder}$`));
      expect(
        deliveries.flatMap(d => d.findings).filter(f => f.severity === 'error'),
      ).toEqual([]);
      const again = deliver(repository, cluster, stages[3], {
        after: [deliveries[2].unit],
      });
      expect([...again.edits.keys()]).toEqual([]);
    });

    it('gets its bytes back when all is pruned, in any order of workloads', () => {
      const flux = start.cluster(cluster)!.engine === 'flux';
      const operators = [
        [chart()],
        [chart('https://charts.example.com')],
        [bundle()],
        [subscription()],
        ...(flux ? [[base(), overrides()]] : []),
      ];
      const workloads = fc.uniqueArray(
        fc.tuple(
          fc.constantFrom('orders', 'audit'),
          fc.constantFrom('shop', 'bank'),
          fc.boolean(),
        ),
        { selector: ([name, namespace]) => name + namespace, maxLength: 3 },
      );
      fc.assert(
        fc.property(
          fc.constantFrom(...operators),
          workloads,
          fc.boolean(),
          (operator, wanted, oldestFirst) => {
            const first = [
              ...['streams', 'shop', 'bank'].map(namespaces),
              ...operator,
            ];
            const last = wanted.map(([name, namespace, secret]) =>
              topic(name, namespace, secret && flux),
            );
            const { repository, deliveries } = deliverAll(start, cluster, [
              ...first,
              ...last,
            ]);
            const added = deliveries.splice(first.length);
            const end = [
              ...(oldestFirst ? added : added.reverse()),
              ...deliveries.reverse(),
            ].reduce(
              (current, { objects }) =>
                current.with(pruneObjects(current, cluster, { objects }).edits),
              repository,
            );
            // An AppProject keeps the rights that Argo CD needs for the deletion.
            const isProject = (text = '') =>
              text.includes('kind: AppProject') &&
              !text.includes('operator-onboarding.io/added');
            expect(omitBy(changes(end), isProject)).toEqual({});
          },
        ),
        { seed: 7, numRuns: 8, endOnFailure: true },
      );
    });
  },
);

describe('deliver', () => {
  it('writes a base and its overrides to one file, after the sources', () => {
    const { repository } = deliverAll(fleet(), 'dev', [base(), overrides()]);
    expect(
      repository.snapshot.yaml(`${SERVICES}/fluxcd/strimzi.yaml`)?.documents,
    ).toMatchObject([
      {
        spec: {
          dependsOn: [{ name: 'sources' }],
          targetNamespace: 'streams',
          wait: true,
        },
      },
      {
        spec: {
          dependsOn: [{ name: 'strimzi-base' }],
          path: `./${SERVICES}/strimzi`,
        },
      },
    ]);
  });

  it('names health checks in place of `wait` where the stage does not apply them', () => {
    const { repository, unit } = deliver(fleet(), 'dev', subscription(), {
      after: [],
    });
    const { spec } = repository.cluster('dev')!.unit(unit)!.object!;
    expect(spec.wait).toBeUndefined();
    expect(spec.healthChecks).toEqual([
      {
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        name: 'keda',
        namespace: 'streams',
      },
    ]);
  });

  it("makes an app's unit wait, gate and decrypt until its last workload leaves", () => {
    const operator = deliver(fleet(), 'dev', chart(), { after: [] });
    const options = { after: [operator.unit], into: `${SERVICES}/storefront` };
    const one = deliver(
      operator.repository,
      'dev',
      topic('a', 'storefront', true),
      options,
    );
    const two = deliver(
      one.repository,
      'dev',
      topic('b', 'storefront', true),
      options,
    );
    expect(Object.keys(two.encrypted)).toEqual([
      `${options.into}/b-secret.yaml`,
    ]);
    const without = (repository: Repository, name: string) => {
      const objects = repository
        .cluster('dev')!
        .objects.map(o => o.ref)
        .filter(ref => ref.name === name);
      return repository.with(
        pruneObjects(repository, 'dev', { objects }).edits,
      );
    };
    const half = without(two.repository, 'a');
    expect(half.cluster('dev')!.unit(two.unit)!.object!.spec).toMatchObject({
      dependsOn: expect.arrayContaining([
        { name: 'strimzi', namespace: 'flux-system' },
      ]),
      healthCheckExprs: [{ kind: 'KafkaTopic' }],
      decryption: { provider: 'sops' },
    });
    expect(changes(without(half, 'b'))).toEqual(changes(operator.repository));
  });

  it('refuses to make a unit wait for one that waits for it', () => {
    const { repository, deliveries } = deliverAll(fleet(), 'dev', [
      namespaces('streams'),
      chart(),
    ]);
    const options = {
      after: [deliveries[1].unit],
      into: deliveries[0].directory,
    };
    expect(
      refusal(() => deliver(repository, 'dev', namespaces('shop'), options)),
    ).toBe('order-not-guaranteed');
  });

  it('adds a dependency once, and never a cycle', () => {
    const operator = deliver(fleet(), 'dev', chart(), { after: [] });
    const { repository, unit } = deliver(
      operator.repository,
      'dev',
      namespaces('shop'),
      { after: [] },
    );
    const ordered = repository.with(
      addDependency(repository, 'dev', operator.unit, unit).edits,
    );
    expect(
      ordered.cluster('dev')!.unit(operator.unit)!.dependsOn,
    ).toContainEqual(unit);
    expect(addDependency(ordered, 'dev', operator.unit, unit).edits.size).toBe(
      0,
    );
    expect(codes(addDependency(ordered, 'dev', unit, operator.unit))).toEqual([
      'order-not-guaranteed',
    ]);
  });

  it.each([
    [true, ['order-not-guaranteed']],
    [false, []],
  ])(
    'minds a parent with `wait: %s`, which the other unit depends on',
    (wait, expected) => {
      const { snapshot, settings } = bootstrapped();
      const dependsOn = [{ name: 'layer' }];
      const files = {
        ...Object.fromEntries(
          snapshot.paths().map(path => [path, snapshot.read(path)]),
        ),
        ...filesOf({
          'clusters/lab/layer.yaml': fluxUnit('layer', './layer', { wait }),
          'clusters/lab/late.yaml': fluxUnit('late', './late', { dependsOn }),
          'layer/child.yaml': fluxUnit('child', './child'),
          'child/a.yaml': configMap('a'),
          'late/b.yaml': configMap('b'),
        }),
      };
      const repository = readRepository(snapshotOf(files), settings);
      const [child, late] = ['child', 'late'].map(name =>
        refOf(fluxUnit(name, '.')),
      );
      const ordered = addDependency(repository, 'lab', child, late);
      expect(codes(ordered)).toEqual(expected);
      expect(ordered.edits.size).toBe(1 - expected.length);
    },
  );

  it('warns where the openCenter CLI owns the files, unless a custom folder is applied', () => {
    const ledger = { '.opencenter/ownership/clusters/dev.json': '{}' };
    expect(codes(deliver(fleet(ledger), 'dev', base(), { after: [] }))).toEqual(
      ['layout-regenerated'],
    );
    const custom = fleet({
      ...ledger,
      [`${SERVICES}/fluxcd/kustomization.yaml`]:
        'resources: [sources.yaml, custom]\n',
      [`${SERVICES}/fluxcd/custom/kustomization.yaml`]: 'resources: []\n',
    });
    const { repository, deliveries } = deliverAll(custom, 'dev', [
      base(),
      overrides(),
    ]);
    expect(deliveries.flatMap(codes)).toEqual([]);
    expect(
      Object.keys(changes(repository)).filter(
        path => !path.includes('/custom/'),
      ),
    ).toEqual([]);
  });

  it.each([
    [
      'place-taken',
      () =>
        deliver(
          fleet({ [`${SERVICES}/strimzi/notes.yaml`]: 'a: 1\n' }),
          'dev',
          chart(),
          { after: [] },
        ),
    ],
    [
      'layout-unreached',
      () =>
        deliver(fleet(), 'dev', topic('a', 'shop'), {
          after: [],
          into: 'elsewhere',
        }),
    ],
    [
      'layout-unknown',
      () =>
        deliver(bootstrapped({ layout: 'opencenter' }), 'lab', chart(), {
          after: [],
        }),
    ],
    [
      'layout-pattern',
      () =>
        deliver(
          bootstrapped({ layout: { ...PATTERNS, operator: '../{name}' } }),
          'lab',
          chart(),
          { after: [] },
        ),
    ],
    [
      'engine-unsupported',
      () => deliver(fleet(), 'edge', topic('a', 'shop', true), { after: [] }),
    ],
    [
      'engine-unsupported',
      () => deliver(fleet(), 'edge', base(), { after: [] }),
    ],
  ])('refuses with %s', (code, action) => {
    expect(refusal(action)).toBe(code);
  });
});

it('is documented with every layout, and with the patterns that are tested', () => {
  const page = readFileSync(projectPath('docs/layouts.md'), 'utf8');
  const [example] = readYaml(/```yaml\n([^`]*)/.exec(page)![1]).documents;
  expect(example).toMatchObject({
    operators: { repositories: [{ layout: PATTERNS }] },
  });
  expect(LAYOUT_NAMES.filter(name => !page.includes(`| \`${name}\``))).toEqual(
    [],
  );
});

import {
  chart,
  crd,
  deployment,
  fluxFiles,
  helmMarks,
  releasedBy,
  resource,
  subscription,
} from '../../inventory/__testUtils__/installs';
import { URL } from '../../repository/__testUtils__/manifests';
import { codes, only } from '../__testUtils__/outcomes';
import { install, noFacts, TestRepository } from '../__testUtils__/planning';
import { readSource } from '../promote/PromotionSource';

const WIDGET = 'Widget.acme.io';
const helm = { repository: 'https://example.com', chart: 'gears' };
const gears = { version: '1.0.0', helm };
const clusters = ['dev'];

const written = (platform, apps = [], rest = {}) =>
  new TestRepository({
    files: fluxFiles(platform, apps),
    settings: { url: URL },
    ...rest,
  });

const create = (changes = {}): any => ({
  verb: 'create',
  clusters,
  manifests: [resource(WIDGET)],
  ...changes,
});

describe('an operator that is already there', () => {
  const chartLabel = { 'helm.sh/chart': 'gears-1.0.0' };

  it.each([
    ['in Git', chart('gears'), [], 'operator-reused'],
    ['through OLM', [subscription('gears')], [], 'operator-reused'],
    ['from a mirror', chart('gears', 'oci://m.io'), [], 'operator-assumed'],
    [
      'from another repository',
      chart('shop'),
      chart('gears'),
      'operator-reused',
    ],
    [
      'by Helm alone',
      chart('shop'),
      [deployment('any', helmMarks('mine', chartLabel))],
      'operator-reused',
    ],
    [
      'by kubectl',
      chart('shop'),
      [deployment('gears-controller-manager')],
      'operator-assumed',
    ],
  ])('%s is not installed under another name', (_, inGit, live, code) => {
    const { changes, findings } = written(inGit, [], { live }).plan(
      install('my-gears', gears),
    );
    expect(changes).toEqual([]);
    expect(codes(findings)).toEqual([code]);
  });

  it("is a promotion's source only once its cluster has answered", () => {
    const live = [crd(WIDGET, releasedBy('gears'))];
    const { model, recipes, facts } = written(chart('gears'), [], { live });
    const read = known =>
      readSource(
        { repository: model, recipes, facts: known },
        { verb: 'promote', operator: 'gears', from: 'dev', clusters: ['prod'] },
      );
    expect(codes(read(noFacts).findings)).toEqual(['operator-unknown from']);
    expect(read(facts).source?.operator).toBeDefined();
  });

  it("is not an app's chart of its name, nor the CRDs that one left", () => {
    const live = [crd(WIDGET, helmMarks('gears-operator'))];
    const request = install('gears', {
      ...gears,
      helm: { ...helm, chart: 'gears-operator' },
      namespace: 'gears',
    });
    const fleet = written(chart('gears'), [], { live });
    expect(only(fleet.merge(request).findings, 'operator-reused')).toEqual([]);
    expect(fleet.objects('HelmRelease')).toHaveLength(2);
  });

  it('is not proven absent where the cluster cannot be read', () => {
    const { findings } = new TestRepository({ facts: noFacts }).plan(
      install('gears', gears),
    );
    expect(codes(findings)).toContain('operator-unproven');
  });

  it("may be another vendor's build of a recipe's, in Git or outside it", () => {
    const gitops = subscription('openshift-gitops-operator');
    const request = {
      verb: 'create',
      preset: 'argocd-operator/argocd',
      clusters,
      name: 'team',
      namespace: 'team',
    };
    const argoCds = crd('ArgoCD.argoproj.io');
    argoCds.spec.versions[0].name = 'v1beta1';
    for (const fleet of [
      written([gitops], [], { facts: noFacts }),
      written(chart('shop'), [], { live: [gitops, argoCds] }),
    ]) {
      const { findings, subjects } = fleet.merge(request);
      expect(codes(findings)).toContain('operator-reused');
      expect(subjects.map(({ type }) => type)).toEqual(['workload']);
    }
  });
});

describe('a resource that brings its operator', () => {
  it.each(['dev', 'edge'])('is one change on %s, and only once', cluster => {
    const fleet = new TestRepository();
    const request = create({ install: gears, clusters: [cluster] });
    const { findings } = fleet.merge(request);
    expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
    expect(fleet.inventory(cluster).workloads).toMatchObject([
      { operator: { name: 'gears', version: '1.0.0' } },
    ]);
    expect(fleet.plan(request).changes).toEqual([]);
  });

  it('uses whatever owns its CRD instead', () => {
    const marks = helmMarks('cogs');
    const live = [crd(WIDGET, marks), deployment('cogs', marks)];
    const fleet = new TestRepository({ live });
    const { findings } = fleet.merge(create({ install: gears }));
    expect(only(findings, 'operator-reused')[0].message).toContain('`cogs`');
    expect(fleet.objects('HelmRelease')).toEqual([]);
  });

  it('refuses an `install` that names no package', () => {
    expect(
      codes(
        new TestRepository().errors(create({ install: { version: '1.0.0' } })),
      ),
    ).toEqual(['request-invalid install.operator']);
  });

  it('says when it waits for a look-alike, and does not write that down', () => {
    const fleet = written(chart('acme-operator'), [], { facts: noFacts });
    const { findings } = fleet.merge(create());
    expect(only(findings, 'operator-assumed')).toHaveLength(1);
    expect(fleet.inventory().workloads[0].operatorAssumed).toBe(true);
  });
});

describe('a bundle', () => {
  const at = file => `https://example.com/acme/gears/1.0.0/${file}.yml`;
  const bundle = manifests =>
    install('gears', { namespace: 'shop', manifests });

  it('takes several URLs, gets its Namespace, and moves them together', () => {
    const fleet = new TestRepository();
    const { findings } = fleet.merge([
      bundle({ urls: [at('widgets')], url: at('operator') }),
      create(),
    ]);
    expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
    expect(fleet.object('Namespace', 'shop')).toBeDefined();
    expect(fleet.dependenciesOf('first')).toContain('gears');
    const { changes } = fleet.merge({
      verb: 'upgrade',
      operator: 'gears',
      clusters,
      version: '1.1.0',
    });
    expect(changes[0].after!.match(/gears\/1\.1\.0/g)).toHaveLength(2);
  });

  it('keeps its own Namespace when asked, and has every URL pinned', () => {
    const fleet = new TestRepository();
    const urls = ['https://example.com/acme/gears/main/crds.yml', at('all')];
    expect(codes(fleet.errors(bundle({ urls })))).toEqual([
      'version-unavailable manifests.urls.0',
    ]);
    fleet.merge(bundle({ url: at('all'), createsNamespace: true }));
    expect(fleet.object('Namespace', 'shop')).toBeUndefined();
  });
});

describe('day two', () => {
  const workload = `${WIDGET}/shop/first`;
  const live = [crd(WIDGET, releasedBy('gears'))];
  const uninstall = { verb: 'uninstall', operator: 'gears', clusters };

  it('upgrades what only the cluster shows to be an operator', () => {
    const upgrade = { ...uninstall, verb: 'upgrade', version: '1.1.0' };
    expect(codes(written(chart('gears')).errors(upgrade))).toEqual([
      'operator-unknown operator',
    ]);
    const [{ after }] = written(chart('gears'), [], { live }).merge(
      upgrade,
    ).changes;
    expect(after).toContain('1.1.0');
  });

  it('changes and removes a resource whose operator nothing shows', () => {
    const fleet = written(chart('shop'), [resource(WIDGET), deployment('app')]);
    fleet.merge({
      verb: 'update',
      workload,
      clusters,
      values: { spec: { size: 2 } },
    });
    expect(fleet.object('Widget', 'first').spec.size).toBe(2);
    const removal = { verb: 'delete', workload, clusters };
    expect(fleet.merge(removal).title).toMatch(/^Prepare/);
    fleet.merge(removal);
    expect(fleet.objects('Widget')).toEqual([]);
  });

  it('uninstalls once its kinds have no resource, and names its CRDs', () => {
    const request = { ...uninstall, removeCrds: true };
    const inUse = written(chart('gears'), [], {
      live: [...live, resource(WIDGET)],
    });
    expect(inUse.errors(request)[0].message).toContain(
      `\`${workload}\` (live)`,
    );
    const { findings } = written(chart('gears'), [], { live }).merge(request);
    expect(only(findings, 'left-in-cluster')[0].remedy).toContain(
      'kubectl delete crd --ignore-not-found widgets.acme.io',
    );
  });

  it('uninstalls a chart that keeps its CRDs, with or without a cluster', () => {
    for (const options of [{}, { facts: noFacts }]) {
      const fleet = new TestRepository(options);
      fleet.merge(install('gears', gears));
      const { findings } = fleet.merge({ ...uninstall, removeCrds: true });
      expect(codes(findings)).toEqual([
        'still-needed',
        'left-in-cluster removeCrds',
      ]);
      expect(fleet.inventory().operators).toEqual([]);
    }
  });

  it("leaves a resource of an unknown kind in the operator's folder", () => {
    const fleet = written([...chart('b-operator'), resource(WIDGET)]);
    fleet.merge({ ...uninstall, operator: 'b-operator' });
    expect(fleet.objects('HelmRelease')).toEqual([]);
    expect(fleet.objects('Widget')).toHaveLength(1);
  });
});

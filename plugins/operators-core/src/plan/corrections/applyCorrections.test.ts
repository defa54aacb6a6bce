import { sampleFleet } from '@internal/sandbox';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readYaml } from '../../yaml/readYaml';
import { writeYaml } from '../../yaml/writeYaml';
import {
  ENGINE_CRDS,
  factsOf,
  install,
  kafka,
  noFacts,
  OLM,
  openCrd,
  TestRepository,
} from '../__testUtils__/planning';

const [RELEASED] = readYaml(
  readFileSync(join(__dirname, '__fixtures__/released.yaml'), 'utf8'),
).documents as Record<string, string>[];

const APPS = 'clusters/edge/applications';
const edge = { clusters: ['edge'] };
const KEPT = {
  'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
  'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
};
const EXTENSIONS = openCrd(
  'olm.operatorframework.io',
  'ClusterExtension',
  'clusterextensions',
);
const KAFKA = 'Kafka.kafka.strimzi.io/streams/events';

const released = (options = {}) =>
  new TestRepository({
    files: { ...sampleFleet(), ...RELEASED },
    live: [...OLM, EXTENSIONS],
    ...options,
  });
const fresh = (options = {}) =>
  new TestRepository({ live: [...OLM, EXTENSIONS], ...options });

const changeKafka = (minInSyncReplicas = 1) => ({
  verb: 'update',
  workload: KAFKA,
  values: { minInSyncReplicas },
  ...edge,
});
const changePrometheus = {
  verb: 'update',
  workload: 'Prometheus.monitoring.coreos.com/streams/main',
  values: { retention: '30d' },
  ...edge,
};
const tune = (operator: string) => ({
  verb: 'upgrade',
  operator,
  resources: { limits: { memory: '1Gi' } },
  ...edge,
});
const prometheus = kafka({
  preset: 'prometheus-operator/prometheus',
  name: 'main',
  ...edge,
});

const poolOf = (repository: TestRepository, cluster = 'edge') =>
  repository.object('KafkaNodePool', 'events-main', cluster);
const applicationOf = (repository: TestRepository, name: string) =>
  repository.object('Application', name, 'edge');
const mended = ({ findings }) =>
  findings.filter(({ code }) => code === 'mended');

function editByHand(
  repository: TestRepository,
  kind: string,
  name: string,
  change: (object: any) => void,
) {
  const { declaredAt } = repository.model
    .cluster('edge')!
    .objects.find(({ ref }) => ref.kind === kind && ref.name === name)!;
  const documents = JSON.parse(
    JSON.stringify(repository.read(declaredAt.path)),
  );
  change(documents[declaredAt.document]);
  repository.files[declaredAt.path] = writeYaml(documents);
}

function withProject(repository: TestRepository) {
  const spec = {
    sourceRepos: ['*'],
    destinations: ['argocd', 'kiosk', 'kafka-system', 'streams'].map(
      namespace => ({ server: '*', namespace }),
    ),
  };
  const metadata = { name: 'default', namespace: 'argocd' };
  repository.files[`${APPS}/project.yaml`] = writeYaml([
    { apiVersion: 'argoproj.io/v1alpha1', kind: 'AppProject', metadata, spec },
  ]);
  repository.files[`${APPS}/kustomization.yaml`] += '  - project.yaml\n';
  return () => {
    const { destinations, clusterResourceWhitelist } = repository.object(
      'AppProject',
      'default',
      'edge',
    ).spec;
    return [
      ...destinations.map(({ namespace }) => namespace),
      ...clusterResourceWhitelist.map(({ kind }) => kind),
    ];
  };
}

describe('what is written today', () => {
  it('keeps volume claims from Argo CD, and from no other engine', () => {
    const repository = fresh();
    const plan = repository.merge([
      kafka({ clusters: ['dev', 'edge'] }),
      prometheus,
      kafka({ preset: 'cloudnative-pg/database', name: 'db', ...edge }),
    ]);
    const specOf = (kind, name) => repository.object(kind, name, 'edge').spec;
    expect([
      poolOf(repository).spec.template.persistentVolumeClaim.metadata,
      specOf('Prometheus', 'main').storage.volumeClaimTemplate.metadata,
      specOf('Cluster', 'db').inheritedMetadata,
    ]).toEqual(Array(3).fill({ annotations: KEPT }));
    expect(poolOf(repository, 'dev').spec.template).toBeUndefined();
    expect(mended(plan)).toEqual([]);
  });

  it('refreshes retries only on an Argo CD that is known to take it', () => {
    const old: any = openCrd('argoproj.io', 'Application', 'applications', [
      'v1alpha1',
    ]);
    old.spec.versions[0].schema.openAPIV3Schema = [
      'retry',
      'syncPolicy',
      'spec',
    ].reduce<object>((inner, key) => ({ properties: { [key]: inner } }), {
      properties: { limit: {} },
    });
    const refresh = facts => {
      const repository = fresh({ facts });
      const { changes } = repository.plan(install('strimzi', edge));
      return changes.some(({ after }) => after?.includes('refresh: true'));
    };
    expect(
      [factsOf(ENGINE_CRDS), factsOf([old]), noFacts].map(refresh),
    ).toEqual([true, false, false]);
  });

  it.each([
    [install('zalando-postgres', edge), ['PriorityClass']],
    [install('cert-manager', edge), ['kube-system']],
    [install('olm', edge), ['Namespace', 'operators']],
    [
      [install('strimzi', edge), kafka({ namespace: 'late', ...edge })],
      ['late'],
    ],
  ])(
    'lets the AppProject allow all that is installed, case %#',
    (request, needs) => {
      const repository = fresh({ live: [] });
      const allowed = withProject(repository);
      repository.merge(request);
      expect(allowed()).toEqual(expect.arrayContaining(needs));
    },
  );

  it('refuses a version that OperatorHub lacks, but not in a catalog that is named', () => {
    const request = install('cert-manager', {
      method: 'olm-v1',
      version: '1.21.1',
    });
    expect(fresh().errors(request)).toMatchObject([
      { code: 'version-unavailable' },
    ]);
    expect(fresh().errors({ ...request, olm: { catalog: 'own' } })).toEqual([]);
  });

  it("brings Argo CD's CRDs where no Argo CD runs, and warns where OLM must bring them", () => {
    const { changes } = fresh({ facts: noFacts }).plan(
      install('argocd-operator', { method: 'manifests' }),
    );
    expect(JSON.stringify(changes)).not.toContain('$patch');
    expect(
      fresh().plan(install('argocd-operator', edge)).findings,
    ).toContainEqual(
      expect.objectContaining({ code: 'crd-shared', severity: 'warning' }),
    );
  });
});

describe('a change to what the first release wrote', () => {
  it.each([
    [
      'Kafka',
      changeKafka(),
      kafka(edge),
      [
        ['KafkaNodePool', 'events-main'],
        ['Application', 'events'],
      ],
    ],
    [
      'chart',
      tune('strimzi'),
      kafka({ ...edge, install: { method: 'helm' } }),
      [['Application', 'strimzi']],
    ],
    [
      'hook',
      tune('cert-manager'),
      install('cert-manager', { ...edge, method: 'olm' }),
      [['Job', 'cert-manager-ready']],
    ],
  ])('leaves a %s as it is written today', (_, change, origin, objects) => {
    const [old, current] = [released(), fresh()];
    expect(mended(old.merge(change))).not.toEqual([]);
    current.merge(origin);
    current.merge(change);
    for (const [kind, name] of objects) {
      expect(old.object(kind, name, 'edge')).toEqual(
        current.object(kind, name, 'edge'),
      );
    }
  });

  it('mends once, only its own subject, and nothing in a request that changes nothing', () => {
    const repository = released();
    expect(repository.plan(changeKafka(2)).changes).toEqual([]);
    const first = repository.merge(changeKafka(1));
    expect(
      first.changes.filter(({ path }) => !path.includes('events')),
    ).toEqual([]);
    expect(first.privileges).toEqual([]);
    expect(mended(repository.merge(changeKafka(2)))).toEqual([]);
  });

  it("leaves Argo CD's own CRDs out of its operator's bundle", () => {
    const [old, current] = [released(), fresh()];
    old.merge(tune('argocd-operator'));
    current.merge(install('argocd-operator', { ...edge, method: 'manifests' }));
    for (const repository of [old, current]) {
      const [{ patches }] = repository.read(
        'clusters/edge/services/argocd-operator/kustomization.yaml',
      );
      expect(
        patches
          .filter(({ patch }) => patch.includes('$patch: delete'))
          .map(({ target }) => target.name),
      ).toEqual(
        ['applications', 'applicationsets', 'appprojects'].map(
          plural => `${plural}.argoproj.io`,
        ),
      );
    }
  });

  it('extends the AppProject', () => {
    const repository = released();
    const allowed = withProject(repository);
    repository.merge(tune('olm'));
    expect(allowed()).toEqual(
      expect.arrayContaining(['Namespace', 'operators']),
    );
  });

  it('pins a version that OperatorHub has, unless another is installed', () => {
    const change = {
      verb: 'upgrade',
      operator: 'cert-manager',
      olm: { channel: 'stable' },
      clusters: ['dev'],
    };
    const versionAfter = (repository: TestRepository, request = change) => {
      repository.merge(request);
      return repository.objects('ClusterExtension')[0].spec.source.catalog
        .version;
    };
    const [stuck] = released().objects('ClusterExtension');
    const running = { ...stuck, status: { install: {} } };
    expect(versionAfter(released({ live: [EXTENSIONS, stuck] }))).toBe(
      '1.16.5',
    );
    expect(
      versionAfter(fresh(), install('cert-manager', { method: 'olm-v1' })),
    ).toBe('1.16.5');
    expect(versionAfter(released({ live: [EXTENSIONS, running] }))).toBe(
      '1.21.1',
    );
  });

  it("leaves Prometheus's user id to OpenShift, and only there", () => {
    const settings = { clusters: [{ name: 'edge', openshift: true }] };
    const after = (repository: TestRepository, request: object) => {
      repository.merge(request);
      return repository.object('Prometheus', 'main', 'edge').spec
        .securityContext;
    };
    expect(after(released({ settings }), changePrometheus)).toEqual({
      runAsNonRoot: true,
    });
    expect(after(fresh({ settings }), prometheus)).toEqual({
      runAsNonRoot: true,
    });
    expect(after(released(), changePrometheus).runAsUser).toBe(65534);
  });

  it('takes common labels out of a release on a Flux that lacks them', () => {
    const repository = fresh();
    repository.merge(install('strimzi', { method: 'helm' }));
    const [path] = Object.keys(repository.files).filter(each =>
      each.endsWith('/helmrelease.yaml'),
    );
    repository.files[path] += '  commonMetadata: { labels: { a: b } }\n';
    const crd: any = openCrd(
      'helm.toolkit.fluxcd.io',
      'HelmRelease',
      'helmreleases',
      ['v2'],
    );
    const spec = {
      properties: {},
      'x-kubernetes-preserve-unknown-fields': true,
    };
    crd.spec.versions[0].schema.openAPIV3Schema.properties = { spec };
    repository.facts = factsOf([crd, ...ENGINE_CRDS]);
    repository.merge({ ...tune('strimzi'), clusters: ['dev'] });
    const [release] = repository.read(path);
    expect(release.spec.commonMetadata).toBeUndefined();
    expect(release.spec.postRenderers[1].kustomize.patches[0].patch).toContain(
      'a: b',
    );
  });

  it('keeps the claims of a Kafka before it lets the Kafka leave Git', () => {
    const repository = released();
    const remove = { verb: 'delete', workload: KAFKA, ...edge };
    const live = poolOf(repository);
    expect(repository.merge(remove).title).toMatch(/^Prepare/);
    expect(
      poolOf(repository).spec.template.persistentVolumeClaim.metadata
        .annotations,
    ).toEqual(KEPT);
    expect(
      repository.errors(remove, {
        facts: factsOf([
          ...ENGINE_CRDS,
          openCrd('kafka.strimzi.io', 'KafkaNodePool', 'kafkanodepools'),
          live,
        ]),
      }),
    ).toMatchObject([{ code: 'protection-not-applied' }]);
    expect(repository.merge(remove).title).toMatch(/^Remove/);
  });
});

describe("the diff that must see Destroy's first step", () => {
  const KEY = 'argocd.argoproj.io/compare-options';
  const WHOLE = 'ServerSideDiff=true,IncludeMutationWebhook=true';
  const destroy = {
    verb: 'delete',
    workload: KAFKA,
    destroyData: 'events',
    ...edge,
  };
  const diffOf = (repository: TestRepository) =>
    applicationOf(repository, 'events').metadata.annotations![KEY];
  function diffingBy(options: string) {
    const repository = fresh();
    repository.merge(kafka(edge));
    editByHand(repository, 'Application', 'events', ({ metadata }) => {
      metadata.annotations[KEY] = options;
    });
    return repository;
  }

  it('is in a new Application', () => {
    const repository = fresh();
    repository.merge(kafka(edge));
    expect(diffOf(repository)).toBe(WHOLE);
    expect(mended(repository.merge(destroy))).toEqual([]);
  });

  it("comes with that step to the first release's, whose workload is not mended", () => {
    const repository = released();
    expect(repository.merge(destroy)).toMatchObject({
      firstOfTwo: true,
      privileges: [],
    });
    expect(diffOf(repository)).toBe(WHOLE);
    expect(poolOf(repository).spec.template).toBeUndefined();
  });

  it('replaces `ServerSideDiff` alone, whose result Argo CD may have cached', () => {
    const repository = diffingBy('ServerSideDiff=true');
    expect(mended(repository.merge(destroy))).toMatchObject([
      { remedy: expect.stringContaining('`argocd app get events --refresh`') },
    ]);
    expect(diffOf(repository)).toBe(WHOLE);
  });

  it("stays a person's choice, and then the refusal says how to go on", () => {
    const chosen = 'ServerSideDiff=true,IncludeMutationWebhook=false';
    const repository = diffingBy(chosen);
    const facts = factsOf([
      ...ENGINE_CRDS,
      openCrd('kafka.strimzi.io', 'KafkaNodePool', 'kafkanodepools'),
      poolOf(repository),
    ]);
    repository.merge(destroy);
    expect(diffOf(repository)).toBe(chosen);
    expect(repository.errors(destroy, { facts })).toMatchObject([
      {
        code: 'protection-not-applied',
        remedy: expect.stringContaining('`argocd app sync events`'),
      },
    ]);
  });
});

describe('what people wrote or chose', () => {
  it('stays in an Application', () => {
    const repository = released();
    editByHand(repository, 'Application', 'events', ({ spec }) => {
      spec.syncPolicy.retry.limit = 3;
    });
    const before = applicationOf(repository, 'events');
    repository.merge([changeKafka(), tune('strimzi')]);
    expect(applicationOf(repository, 'events')).toEqual(before);

    editByHand(repository, 'Application', 'strimzi', ({ spec }) => {
      spec.syncPolicy.automated.prune = false;
    });
    repository.merge({
      ...tune('strimzi'),
      resources: { limits: { memory: '2Gi' } },
    });
    expect(
      applicationOf(repository, 'strimzi').spec.syncPolicy.automated.prune,
    ).toBe(false);
  });

  it('stays in a claim template, which no pool may hide', () => {
    const repository = released();
    const key = 'argocd.argoproj.io/sync-options';
    const metadata = { annotations: { [key]: 'Prune=confirm' } };
    editByHand(repository, 'Kafka', 'events', ({ spec }) => {
      spec.kafka.template = { persistentVolumeClaim: { metadata } };
    });
    repository.merge(changeKafka());
    const { template } = repository.object('Kafka', 'events', 'edge').spec
      .kafka;
    expect(template.persistentVolumeClaim.metadata.annotations[key]).toBe(
      'Prune=confirm,Delete=false',
    );
    expect(poolOf(repository).spec.template).toBeUndefined();
  });

  it('stays in an object that a person wrote', () => {
    const repository = released();
    editByHand(repository, 'KafkaNodePool', 'events-main', ({ metadata }) => {
      delete metadata.annotations;
    });
    repository.merge(changeKafka());
    expect(poolOf(repository).spec.template).toBeUndefined();
  });

  it('stays in a Prometheus whose claims would go with its StatefulSet', () => {
    const repository = released({
      settings: { clusters: [{ name: 'edge', openshift: true }] },
    });
    editByHand(repository, 'Prometheus', 'main', ({ spec }) => {
      spec.persistentVolumeClaimRetentionPolicy = { whenDeleted: 'Delete' };
      spec.securityContext.runAsUser = 1000;
    });
    repository.merge(changePrometheus);
    const { spec } = repository.object('Prometheus', 'main', 'edge');
    expect(spec.storage.volumeClaimTemplate.metadata).toBeUndefined();
    expect(spec.securityContext.runAsUser).toBe(1000);
  });
});

import { sameRepository } from '../../build/BuildContext';
import { Manifest, ref } from '../../kubernetes/manifests';
import { freePort } from '../../process/freePort';
import { conditionOf } from '../../simulator/conditions';
import { binaryOf, crdsOf, Program } from '../programs';
import { ControllerSet, ClusterContext } from '../ControllerSet';
import { ConfinedOptions } from '../startConfined';

const NAMESPACE = 'flux-system';
const PROGRAMS = [
  'source-controller',
  'kustomize-controller',
  'helm-controller',
] as const;

/** Does what `flux bootstrap` does, but for the root Kustomization, which is in Git. */
export async function startFlux(
  context: ClusterContext,
): Promise<ControllerSet> {
  const { server, repository, ageIdentity, upstream, launch } = context;
  const { admin } = server;
  await server.installCrds((await Promise.all(PROGRAMS.map(crdsOf))).flat());
  await admin.apply(ref('v1', 'Namespace', NAMESPACE));
  await admin.apply({
    ...ref('v1', 'Secret', 'sops-age', NAMESPACE),
    stringData: { 'age.agekey': ageIdentity },
  });

  const start = (
    program: Program,
    args: string[],
    ports: Pick<ConfinedOptions, 'reach' | 'serve'>,
  ) =>
    launch(
      program,
      binaryOf(program),
      // The default of 30 seconds would be most of a test's time.
      ['--requeue-dependency=2s', '--metrics-addr=0', ...args],
      {
        ...ports,
        env: { ...upstream.env, RUNTIME_NAMESPACE: NAMESPACE },
        ready: /Starting workers/,
      },
    );
  const storage = await freePort();
  const reach = [...upstream.reach, storage];
  await Promise.all([
    start(
      'source-controller',
      ['--storage-path=.', `--storage-adv-addr=127.0.0.1:${storage}`],
      { reach: upstream.reach, serve: { [storage]: 9090 } },
    ),
    // A unit holds a worker for as long as it waits for health.
    start('kustomize-controller', ['--concurrent=20'], { reach }),
    start('helm-controller', [], { reach }),
  ]);

  const fleetSources = async () =>
    (await admin.list('source.toolkit.fluxcd.io/v1', 'GitRepository')).filter(
      ({ spec }) => !spec.suspend && sameRepository(spec.url, repository.url),
    );
  let announced: string | undefined;
  return {
    replaces: ({ apiVersion }) => apiVersion.includes('.toolkit.fluxcd.io/'),
    /** Announces a push, as Flux's webhook receiver would. */
    async step(commit) {
      if (commit === announced) return;
      for (const source of await fleetSources()) {
        const annotations = { 'reconcile.fluxcd.io/requestedAt': commit };
        await admin.patch(source, { metadata: { annotations } });
      }
      announced = commit;
    },
    async hasSeen(commit) {
      const sources = await fleetSources();
      const units = await admin.list(
        'kustomize.toolkit.fluxcd.io/v1',
        'Kustomization',
      );
      return units
        .filter(({ spec }) =>
          sources.some(({ metadata }) => metadata.name === spec.sourceRef.name),
        )
        .every(unit => hasTried(unit, commit));
    },
  };
}

function hasTried(unit: Manifest, commit: string): boolean {
  return Boolean(
    unit.spec.suspend ||
    unit.status?.lastAttemptedRevision?.endsWith(commit) ||
    conditionOf(unit, 'Ready')?.reason === 'DependencyNotReady',
  );
}

import { Gitea } from '../gitea/startGitea';
import { ApiServer } from '../kubernetes/startApiServer';
import { Daemon } from '../process/startDaemon';
import { isArgoCd } from '../simulator/bootstrap';
import { RealControllers } from '../simulator/Controller';
import { readRecipes } from '../simulator/standIns/recipes';
import {
  Simulator,
  SimulatorOptions,
  startSimulator,
} from '../simulator/startSimulator';
import { ownedPod } from './ownedPod';
import { Launch, ControllerSet, ClusterContext } from './ControllerSet';
import { startArgoCd } from './sets/argoCd';
import { startFlux } from './sets/flux';
import { startKubernetes } from './sets/kubernetes';
import { runOperators, withRealCrds } from './sets/operators';
import { startConfined } from './startConfined';
import { startUpstream } from './upstream/startUpstream';

export interface ControllerOptions {
  /** More flags by program, such as Flux's lockdown for `kustomize-controller`. */
  flags?: Record<string, string[]>;
  /** Leaves Argo CD to the simulator. */
  simulateArgoCd?: boolean;
  /** Told what each program logs, under the name `<cluster>/<program>`. */
  onOutput?: (name: string, text: string) => void;
}

/** Runs the real controllers in empty clusters, and the simulator for what they cannot do. */
export async function startControllers(
  options: Omit<SimulatorOptions, 'clusters' | 'recipes'> &
    ControllerOptions & {
      gitea: Gitea;
      clusters: { name: string; server: ApiServer; entryPoint: string }[];
    },
): Promise<Simulator> {
  const { gitea, repository, ageIdentity, flags, onOutput } = options;
  const recipes = await withRealCrds(readRecipes());
  const upstream = await startUpstream(gitea, recipes);
  const daemons: Daemon[] = [];
  const stop = async () => {
    await Promise.all([...daemons, upstream].map(each => each.stop()));
  };
  const launcher =
    (cluster: string, server: ApiServer): Launch =>
    async (name, binary, args, rest) => {
      const daemon = await startConfined(
        binary,
        [...args, ...(flags?.[name] ?? [])],
        {
          ...rest,
          server,
          onOutput: text => onOutput?.(`${cluster}/${name}`, text),
        },
      );
      daemons.push(daemon);
      return daemon;
    };

  const argoCd = options.simulateArgoCd ? [] : [startArgoCd];

  try {
    const clusters: SimulatorOptions['clusters'] = [];
    for (const { name, server, entryPoint } of options.clusters) {
      const launch = launcher(name, server);
      const context = { server, repository, ageIdentity, recipes, upstream };
      const engine = isArgoCd(entryPoint) ? argoCd : [startFlux];
      const real = await startSets({ ...context, launch }, engine);
      clusters.push({ client: server.admin, entryPoint, real });
    }
    const simulator = await startSimulator({ ...options, recipes, clusters });
    return { ...simulator, stop: () => simulator.stop().then(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function startSets(
  context: ClusterContext,
  engine: ((context: ClusterContext) => Promise<ControllerSet>)[],
): Promise<RealControllers> {
  const sets = [runOperators(context)];
  for (const start of [startKubernetes, ...engine])
    sets.push(await start(context));
  return {
    remaining: simulated =>
      simulated
        .filter(controller => !sets.some(set => set.replaces(controller)))
        .map(controller =>
          controller.kind === 'Pod' ? ownedPod(context.server) : controller,
        ),
    async step(commit) {
      let isBehind = false;
      for (const set of sets) {
        await set.step?.(commit);
        isBehind ||= (await set.hasSeen?.(commit)) === false;
      }
      return isBehind;
    },
  };
}

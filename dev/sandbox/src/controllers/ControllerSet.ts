import { GiteaRepository } from '../gitea/GiteaRepository';
import { ApiServer } from '../kubernetes/startApiServer';
import { Daemon } from '../process/startDaemon';
import { Recipe } from '../simulator/standIns/recipes';
import { ConfinedOptions } from './startConfined';
import { Upstream } from './upstream/startUpstream';

/** Starts a program for one cluster. The name is that of its log, and of its extra flags. */
export type Launch = (
  name: string,
  binary: string,
  args: string[],
  options: Omit<ConfinedOptions, 'server' | 'onOutput'>,
) => Promise<Daemon>;

/** What real controllers need to know of their cluster. */
export interface ClusterContext {
  server: ApiServer;
  repository: GiteaRepository;
  ageIdentity?: string;
  recipes: Recipe[];
  upstream: Upstream;
  launch: Launch;
}

/** A set of real controllers that runs in one cluster. */
export interface ControllerSet {
  /** Whether the simulator's controller of this kind must step aside. */
  replaces(kind: { apiVersion: string; kind: string }): boolean;
  /** Called before each pass of the simulator, with the head of `main`. */
  step?(commit: string): Promise<void>;
  /** Whether the controllers have tried this commit. */
  hasSeen?(commit: string): Promise<boolean>;
}

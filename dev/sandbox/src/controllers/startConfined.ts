import { ApiServer } from '../kubernetes/startApiServer';
import { Files, writeFiles } from '../process/files';
import { GIT_SETTINGS } from '../process/git';
import { Daemon, startDaemon } from '../process/startDaemon';
import { startServer } from '../process/startServer';
import { binaryOf } from './programs';

export interface ConfinedOptions {
  server: ApiServer;
  /** The ports of our loopback that it may dial, besides the API server's. */
  reach?: number[];
  /** Its own ports, by the ports of our loopback that lead to them. */
  serve?: Record<number, number>;
  /** Written into its working folder, which is also its home. */
  files?: Files;
  env?: NodeJS.ProcessEnv;
  /** A probe, or what it logs once it is ready. */
  ready: (() => Promise<unknown>) | RegExp;
  onOutput?: (text: string) => void;
}

export const portOf = (url: string): number => Number(new URL(url).port);

/**
 * Starts a controller as the cluster's administrator, in a network of its own. There
 * its default ports are free, nobody else can reach them, and it can call nobody.
 */
export function startConfined(
  binary: string,
  args: string[],
  options: ConfinedOptions,
): Promise<Daemon> {
  const { server, reach = [], serve = {}, files = {}, ready } = options;
  const routes = [
    ...[portOf(server.url), ...reach].map(port => `-reach=${port}`),
    ...Object.entries(serve).map(([ours, its]) => `-serve=${ours}:${its}`),
  ];
  return startServer('controller', async dir => {
    await writeFiles(dir, files);
    return startDaemon(binaryOf('confine'), [...routes, binary, ...args], {
      cwd: dir,
      env: {
        ...GIT_SETTINGS,
        KUBECONFIG: server.kubeconfig,
        HOME: dir,
        TMPDIR: dir,
        ...options.env,
      },
      ...(ready instanceof RegExp
        ? { listening: ready, ready: async () => true }
        : { ready }),
      onOutput: options.onOutput,
    });
  });
}

import { makeTempDir, remove } from './files';
import { retryIfPortTaken } from './startDaemon';

/**
 * Starts a server in a temporary directory, which is removed when the server
 * stops or fails to start. A start that loses the race for a port runs again.
 */
export function startServer<T extends { stop(): Promise<void> }>(
  name: string,
  start: (dir: string) => Promise<T>,
): Promise<T> {
  return retryIfPortTaken(async () => {
    const dir = await makeTempDir(name);
    try {
      const server = await start(dir);
      return { ...server, stop: () => server.stop().then(() => remove(dir)) };
    } catch (error) {
      await remove(dir);
      throw error;
    }
  });
}

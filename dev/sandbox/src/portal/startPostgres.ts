import { chown } from 'node:fs/promises';
import { freePort } from '../process/freePort';
import { run } from '../process/run';
import { startDaemon } from '../process/startDaemon';
import { startServer } from '../process/startServer';

const NOBODY = 65534;

export interface Postgres {
  /** For `startPortal({ postgres })`. */
  connection: { host: string; port: number; user: string };
  stop(): Promise<void>;
}

/** Starts an empty PostgreSQL that trusts loopback. */
export function startPostgres(): Promise<Postgres> {
  return startServer('postgres', startIn);
}

async function startIn(dir: string): Promise<Postgres> {
  const connection = {
    host: '127.0.0.1',
    port: await freePort(),
    user: 'postgres',
  };
  // PostgreSQL refuses to run as root.
  const uid = process.getuid?.() === 0 ? NOBODY : undefined;
  if (uid) await chown(dir, uid, uid);
  const place = { cwd: dir, uid };
  const address = ['-h', connection.host, '-p', `${connection.port}`];

  await run(
    'initdb',
    [
      '-D',
      'data',
      '-U',
      connection.user,
      '-A',
      'trust',
      '-E',
      'UTF8',
      '--no-sync',
    ],
    place,
  );
  const daemon = await startDaemon(
    'postgres',
    ['-D', 'data', '-F', '-k', '', '-N', '300', ...address],
    {
      ...place,
      ready: () => run('pg_isready', address),
      listening: /listening on IPv4/,
    },
  );
  return {
    connection,
    async stop() {
      // Its workers leave the process group, so they need the server's own shutdown.
      await run('pg_ctl', ['stop', '-D', 'data', '-m', 'immediate'], place);
      await daemon.stop();
    },
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { waitFor } from './waitFor';

/**
 * Becomes the program, and leaves a watcher on our end of its stdin. However
 * this process ends, the pipe closes and the watcher kills the process group.
 */
const TETHER = `exec 3<&0
(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" </dev/null 3<&-`;

const KEPT_OUTPUT = 4_000_000;
const START_TIMEOUT = 240_000;
const ATTEMPTS = 3;
/** How Node, Go and PostgreSQL say that they could not bind. */
const PORT_TAKEN = /EADDRINUSE|address already in use/i;

/** Another process took a port between our finding it free and the server's binding it. */
class PortTakenError extends Error {}

export interface DaemonOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  uid?: number;
  /** Polled until it is truthy. */
  ready: () => Promise<unknown>;
  /** What it prints once it holds its port. Before that, a stranger may be answering `ready`. */
  listening?: RegExp;
  onOutput?: (text: string) => void;
}

export interface Daemon {
  /** The latest of what it wrote to stdout and stderr. */
  output(): string;
  /** Kills it and its children at once, as a crash would. */
  stop(): Promise<void>;
}

/** Starts a server that cannot outlive this process, and waits until it is ready. */
export async function startDaemon(
  program: string,
  args: string[],
  options: DaemonOptions,
): Promise<Daemon> {
  const child = spawn('sh', ['-c', TETHER, 'sh', program, ...args], {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    uid: options.uid,
    detached: true,
  });
  let output = '';
  const record = (text: string) => {
    output += text;
    if (output.length > 2 * KEPT_OUTPUT) output = output.slice(-KEPT_OUTPUT);
    options.onOutput?.(text);
  };
  child.stdout.setEncoding('utf8').on('data', record);
  child.stderr.setEncoding('utf8').on('data', record);
  const exit = new AbortController();
  const closed = once(child, 'close').then(([code]) =>
    exit.abort(new Error(`it exited with ${code}`)),
  );
  const stop = async () => {
    child.stdin.destroy();
    await closed;
  };

  const isReady = async () => {
    // Not every server exits when it cannot bind.
    if (PORT_TAKEN.test(output)) exit.abort();
    return (options.listening?.test(output) ?? true) && options.ready();
  };
  try {
    await waitFor(`${program} to be ready`, isReady, {
      timeout: START_TIMEOUT,
      signal: exit.signal,
    });
  } catch (error) {
    await stop();
    const line = output.split('\n').find(each => PORT_TAKEN.test(each));
    if (line) {
      throw new PortTakenError(
        `${program} did not start, because another process has its port: ${line}`,
      );
    }
    throw new Error(
      `${program} did not start (${error}):\n${output.slice(-4000)}`,
    );
  }
  return { output: () => output, stop };
}

/** Runs a start that picks free ports, and runs it again if it loses the race for one. */
export async function retryIfPortTaken<T>(start: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start();
    } catch (error) {
      if (!(error instanceof PortTakenError) || attempt === ATTEMPTS)
        throw error;
    }
  }
}

/** A readiness probe: whether a GET of the URL succeeds. */
export function answers(url: string): () => Promise<boolean> {
  return async () => {
    const response = await fetch(url, { signal: AbortSignal.timeout(10_000) });
    await response.arrayBuffer();
    return response.ok;
  };
}

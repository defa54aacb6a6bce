import { once } from 'node:events';
import { createServer } from 'node:http';
import { Agent, request as forward } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * The backend surveys each cluster's units and installs on a clock of its own,
 * so these lists of a whole cluster, and their discovery, can fall into any test.
 */
const isSurvey = (path: string) =>
  path.startsWith('/apis/') && !path.includes('/namespaces/');

/**
 * Stands between the Kubernetes plugin and the API server, as any number of
 * clusters: `<url>/<cluster>`. It can misbehave.
 */
export async function startTap(server) {
  const agent = new Agent({
    keepAlive: true,
    ca: Buffer.from(server.caData, 'base64'),
  });
  const listener = createServer();
  const tap = {
    /** Every request. Count `asked` instead. */
    requests: [] as any[],
    /** The paths that readers asked for, on one cluster or on all. */
    asked: (cluster?: string): string[] =>
      (cluster ? tap.of(cluster) : tap.requests)
        .map(({ path }) => path)
        .filter(path => !isSurvey(path)),
    faults: {} as Record<string, 'hang' | 'refuse' | 'throttle' | undefined>,
    /** While it is set, readers get no answer until theirs is called. */
    held: undefined as (() => void)[] | undefined,
    url: '',
    of: cluster => tap.requests.filter(request => request.cluster === cluster),

    /** Answers in batches, once no more requests come, and counts the batches. */
    async countRounds(work: Promise<unknown>) {
      let done = false;
      let rounds = 0;
      const held = (tap.held = [] as (() => void)[]);
      const finished = work.finally(() => (done = true));
      while (!done) {
        const waiting = held.length;
        await sleep(400);
        if (waiting > 0 && held.length === waiting) {
          rounds += 1;
          held.splice(0).forEach(release => release());
        }
      }
      tap.held = undefined;
      await finished;
      return rounds;
    },
    stop() {
      agent.destroy();
      listener.closeAllConnections();
      listener.close();
    },
  };
  listener.on('request', async (request, response) => {
    const [, cluster, path] = /^\/([^/]+)(.*)$/.exec(request.url!)!;
    const { method, headers } = request;
    tap.requests.push({ cluster, method, path, headers });
    if (tap.held && !isSurvey(path)) {
      await new Promise<void>(release => tap.held!.push(release));
    }
    const fault = tap.faults[cluster];
    if (fault === 'refuse') {
      request.socket.destroy();
    } else if (fault === 'throttle') {
      response.writeHead(429, { 'Retry-After': '2' }).end();
    } else if (!fault) {
      const { host: _host, ...rest } = headers;
      forward(`${server.url}${path}`, { agent, headers: rest }, answer =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      )
        .on('error', () => response.destroy())
        .end();
    }
  });
  listener.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  tap.url = `http://127.0.0.1:${(listener.address() as any).port}`;
  return tap;
}

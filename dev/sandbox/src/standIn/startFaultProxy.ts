import { omit } from 'lodash';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

export interface SeenRequest {
  method: string;
  /** With its query. */
  path: string;
  body: string;
  at: number;
  /** Of the answer, once there is one. */
  status?: number;
}

export type Fault =
  | { status: number; headers?: Record<string, string>; message?: string }
  /** The request is never passed on, and never answered. */
  | 'hang'
  /** The request is never passed on, and the connection breaks. */
  | 'drop'
  /** The request takes effect, and the connection breaks. */
  | 'lose-reply'
  /** The request takes effect, and the connection breaks halfway through the reply. */
  | 'cut-reply';

export interface FaultProxy {
  url: string;
  /** Every request so far. Empty it to count afresh. */
  requests: SeenRequest[];
  /** The least that a round trip takes, in milliseconds. The server works meanwhile. */
  latency: number;
  /** Asked about each request, which waits for the answer. */
  fault?: (
    request: SeenRequest,
    headers: http.IncomingHttpHeaders,
  ) => Fault | undefined | Promise<Fault | undefined>;
  stop(): Promise<void>;
}

export async function listen(server: http.Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function close(server: http.Server): Promise<void> {
  server.close().closeAllConnections();
  await once(server, 'close');
}

async function forward(
  target: string,
  agent: https.Agent | false,
  { url, method, headers }: http.IncomingMessage,
  body: Buffer,
) {
  const request = (agent ? https : http).request(target, {
    path: url,
    method,
    headers,
    agent,
  });
  const [reply]: http.IncomingMessage[] = await once(
    request.end(body),
    'response',
  );
  return {
    status: reply.statusCode!,
    headers: omit(reply.headers, 'connection', 'content-length'),
    body: await buffer(reply),
  };
}

/**
 * Stands in front of a local server, to count, delay and spoil its requests.
 * An HTTPS server needs its `caData`, in base64.
 */
export async function startFaultProxy(
  target: string,
  caData?: string,
): Promise<FaultProxy> {
  const agent = caData
    ? new https.Agent({ keepAlive: true, ca: Buffer.from(caData, 'base64') })
    : false;
  const server = http.createServer((request, response) => {
    relay(request, response).catch(() => response.destroy());
  });
  const proxy: FaultProxy = {
    url: await listen(server),
    requests: [],
    latency: 0,
    stop: () => close(server),
  };
  return proxy;

  async function relay(
    request: http.IncomingMessage,
    response: http.ServerResponse,
  ) {
    const body = await buffer(request);
    const seen: SeenRequest = {
      method: request.method!,
      path: request.url!,
      body: body.toString(),
      at: Date.now(),
    };
    proxy.requests.push(seen);
    const due = proxy.latency && setTimeout(proxy.latency);
    const fault = await proxy.fault?.(seen, request.headers);
    if (typeof fault === 'object') {
      const headers = { 'content-type': 'application/json', ...fault.headers };
      const { status, message = 'Injected' } = fault;
      seen.status = status;
      response.writeHead(status, headers).end(JSON.stringify({ message }));
    } else if (fault === 'drop') {
      response.destroy();
    } else if (fault !== 'hang') {
      const reply = await forward(target, agent, request, body);
      await due;
      seen.status = reply.status;
      response.writeHead(reply.status, reply.headers);
      if (fault === 'lose-reply') {
        response.destroy();
      } else if (fault === 'cut-reply') {
        const half = reply.body.subarray(0, reply.body.length / 2);
        response.write(half, () => response.destroy());
      } else {
        response.end(reply.body);
      }
    }
  }
}

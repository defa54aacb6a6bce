import getPort from 'get-port';
import { randomInt } from 'node:crypto';

/**
 * A free loopback port: `wanted`, if it can be had. By default that lies below
 * the kernel's ephemeral range, so that no outgoing connection takes it while a
 * slow server starts.
 */
export function freePort(wanted = randomInt(12_000, 32_000)): Promise<number> {
  return getPort({ host: '127.0.0.1', port: wanted });
}

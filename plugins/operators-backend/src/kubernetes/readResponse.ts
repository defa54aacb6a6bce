import { NOT_KUBERNETES } from '@operator-onboarding/backstage-plugin-operators-io';
import { attempt, isError } from 'lodash';
import { Attempt } from './ClusterGate';

/**
 * An API server says this, with a 429, until it has filled its cache of one
 * kind: at the first list after it starts, or after the CRD changes.
 */
const WARMING_UP = /storage is \(re\)initializing/;

export function outage(message: string, retryAfterMs?: number): Attempt {
  return {
    result: { status: 'unreachable', message },
    outage: { message, retryAfterMs },
  };
}

/** The Kubernetes plugin answers for itself with a Backstage error body. */
function pluginFault(status: number, message: string): Attempt {
  if (status === 404) {
    return { result: { status: 'not-configured', message } };
  }
  if (status === 401 || status === 403) {
    return {
      result: {
        status: 'forbidden',
        message: `The Kubernetes plugin refused to proxy the request: ${message}`,
      },
    };
  }
  return outage(message);
}

/**
 * Reads an answer of the Kubernetes plugin's proxy. `tokenProvider` is set for
 * a cluster that may take the user's own token.
 */
export async function readResponse(
  response: Response,
  tokenProvider?: string,
): Promise<Attempt> {
  const { status } = response;
  const body = attempt(JSON.parse, await response.text());
  if (response.ok) {
    return isError(body)
      ? outage(NOT_KUBERNETES)
      : { result: { status: 'ok', value: body } };
  }
  if (body?.error?.message) {
    return pluginFault(status, body.error.message);
  }
  const fromApiServer = body?.kind === 'Status';
  const message = fromApiServer
    ? String(body.message)
    : `The cluster answered with HTTP status ${status}.`;
  if (status === 404) {
    return { result: { status: 'absent' }, bare404: !fromApiServer };
  }
  if (status === 401 && tokenProvider) {
    return {
      result: {
        status: 'needs-token',
        message: 'The cluster did not accept your token.',
        authProvider: tokenProvider,
      },
    };
  }
  if (status === 401 || status === 403) {
    return { result: { status: 'forbidden', message } };
  }
  if (status === 429 && WARMING_UP.test(message)) {
    return { result: { status: 'unreachable', message }, warmingUp: true };
  }
  if (status === 429) {
    const seconds = Number(response.headers.get('Retry-After')) || 1;
    return outage('The cluster is throttling requests.', seconds * 1000);
  }
  return fromApiServer
    ? { result: { status: 'unreachable', message } }
    : outage(message);
}

import { setTimeout as sleep } from 'node:timers/promises';
import { Manifest } from '../kubernetes/manifests';
import { ApiServer, startApiServer } from '../kubernetes/startApiServer';
import { freePort } from '../process/freePort';
import { Daemon } from '../process/startDaemon';
import {
  CERT_FILE,
  KEY_FILE,
  OPERATOR_PROGRAMS,
  OperatorProgram,
  RealOperator,
  WEBHOOK_PORT,
} from './operatorPrograms';
import { binaryOf, crdsOf } from './programs';
import { Launch } from './ControllerSet';
import { selfSigned } from './selfSigned';
import { startConfined } from './startConfined';

export interface RunningOperator extends Daemon {
  /** Its webhook configurations. They outlive it, as they outlive a pod. */
  webhooks: Manifest[];
}

/** Starts an operator whose CRDs are installed, and puts its webhooks before the API server. */
export async function startOperator(
  name: RealOperator,
  { server, launch }: { server: ApiServer; launch: Launch },
  namespace: string,
): Promise<RunningOperator> {
  const operator: OperatorProgram = OPERATOR_PROGRAMS[name];
  const { kubeconfig, admin } = server;
  const { args, env } = operator.command(kubeconfig);
  const [{ cert, key }, port] = await Promise.all([selfSigned(), freePort()]);
  const daemon = await launch(name, binaryOf(operator.program), args, {
    serve: { [port]: WEBHOOK_PORT },
    files: { [CERT_FILE]: cert, [KEY_FILE]: key },
    env: { OPERATOR_NAMESPACE: namespace, ...env },
    ready: operator.ready,
  });
  const webhooks = (await operator.webhooks()).map(configuration => ({
    ...configuration,
    metadata: { name },
    webhooks: configuration.webhooks.map((each: Manifest) => ({
      ...each,
      clientConfig: {
        url: `https://127.0.0.1:${port}${each.clientConfig.service.path}`,
        caBundle: btoa(cert),
      },
    })),
  }));
  for (const configuration of webhooks) await admin.apply(configuration);
  return { ...daemon, webhooks };
}

/**
 * Starts only an API server with an operator's real CRDs and webhooks, so that
 * `admin.dryRun(object)` tells what a cluster with that operator would refuse.
 */
export async function startAdmission(name: RealOperator): Promise<ApiServer> {
  const server = await startApiServer();
  const launch: Launch = (_, binary, args, options) =>
    startConfined(binary, args, { ...options, server });
  try {
    await server.installCrds(await crdsOf(OPERATOR_PROGRAMS[name].program));
    const operator = await startOperator(
      name,
      { server, launch },
      'kube-system',
    );
    // The API server learns of webhooks from a watch, and has no way to say that it has.
    await sleep(1000);
    return {
      ...server,
      async stop() {
        await operator.stop();
        await server.stop();
      },
    };
  } catch (error) {
    await server.stop();
    throw error;
  }
}

import { Manifest } from '../kubernetes/manifests';
import { ApiServer } from '../kubernetes/startApiServer';
import { withTempDir } from '../process/files';
import { run } from '../process/run';
import { binaryOf } from './programs';
import { portOf } from './startConfined';

/** How `kubectl wait` says that what it waits for is yet to come. */
const NOT_YET = /timed out waiting|condition not met/;

/**
 * Runs those containers of a Job's pod that are a `kubectl wait`, in order and with
 * the rights of its ServiceAccount. Any other container succeeds. Gives the pod's status.
 */
export async function runWaits(
  { metadata: { namespace }, spec }: Manifest,
  server: ApiServer,
): Promise<{ phase: string; message?: string }> {
  const account = spec.serviceAccountName ?? 'default';
  const containers = [...(spec.initContainers ?? []), ...spec.containers];
  for (const { image, args = [] } of containers) {
    if (!image.includes('/kubectl:') || args[0] !== 'wait') continue;
    const { code, stderr } = await withTempDir({}, dir =>
      run(
        binaryOf('confine'),
        [
          ...[`-reach=${portOf(server.url)}`, 'kubectl', ...args],
          `--namespace=${namespace}`,
          `--as=system:serviceaccount:${namespace}:${account}`,
          // It looks once. The simulator asks again whenever the cluster changes.
          '--timeout=0',
        ],
        {
          cwd: dir,
          env: { KUBECONFIG: server.kubeconfig, HOME: dir },
          allowFailure: true,
        },
      ),
    );
    if (code !== 0)
      return NOT_YET.test(stderr)
        ? { phase: 'Running' }
        : { phase: 'Failed', message: stderr };
  }
  return { phase: 'Succeeded' };
}

import { merge } from 'lodash';
import { Manifest, ref } from '../kubernetes/manifests';
import { ApiServer } from '../kubernetes/startApiServer';
import { Controller } from '../simulator/Controller';
import { pod } from '../simulator/controllers/pod';
import { FAULT, faultOf } from '../simulator/faults';
import { LiveObjects } from '../simulator/LiveObjects';
import { runWaits } from './runWaits';

/** The simulated kubelet, with what a pod needs of it when a real controller made the pod. */
export const ownedPod = (server: ApiServer): Controller => ({
  ...pod,
  async reconcile(object, cluster) {
    const { live, clock } = cluster;
    const { metadata, spec, status } = object;
    if (
      metadata.deletionTimestamp ||
      ['Succeeded', 'Failed'].includes(status.phase)
    )
      return;
    const fault = await inheritedFault(object, live);
    if (!fault && spec.restartPolicy !== 'Always') {
      if (clock.hasSettled(metadata.uid))
        await live.setStatus(object, await runWaits(object, server));
      return;
    }
    const annotations = { [FAULT]: fault };
    await pod.reconcile(
      merge({}, object, { metadata: { annotations } }),
      cluster,
    );
  },
});

async function inheritedFault(
  object: Manifest,
  live: LiveObjects,
): Promise<string | undefined> {
  const { namespace, ownerReferences } = object.metadata;
  const { apiVersion, kind, name } = ownerReferences?.[0] ?? {};
  const owner =
    name && (await live.find(ref(apiVersion, kind, name, namespace)));
  // A ReplicaSet keeps an annotation that its Deployment has lost, so the top owner decides.
  return owner ? inheritedFault(owner, live) : faultOf(object);
}

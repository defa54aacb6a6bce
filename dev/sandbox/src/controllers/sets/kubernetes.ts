import { ControllerSet, ClusterContext } from '../ControllerSet';

/** The controllers that need no node. Volumes are bound by the simulator, which has no provisioner. */
const CONTROLLERS = [
  'clusterrole-aggregation-controller',
  'deployment-controller',
  'garbage-collector-controller',
  'job-controller',
  'namespace-controller',
  'persistentvolumeclaim-protection-controller',
  'replicaset-controller',
  'serviceaccount-controller',
  'statefulset-controller',
];

/** Starts kube-controller-manager. */
export async function startKubernetes({
  server,
  launch,
}: ClusterContext): Promise<ControllerSet> {
  const name = 'kube-controller-manager';
  await launch(
    name,
    name,
    [
      `--kubeconfig=${server.kubeconfig}`,
      `--controllers=${CONTROLLERS.join(',')}`,
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=200',
    ],
    {
      ready: () =>
        server.admin.get({
          apiVersion: 'v1',
          kind: 'ServiceAccount',
          metadata: { name: 'default', namespace: 'default' },
        }),
    },
  );
  return { replaces: ({ apiVersion }) => apiVersion === 'apps/v1' };
}

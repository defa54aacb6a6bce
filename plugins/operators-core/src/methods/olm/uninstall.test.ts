import { olmUninstall } from './uninstall';

const remedyFor = (name, namespace) =>
  olmUninstall.leftBehind!({
    origin: { type: 'package', name },
    installer: { name: 'my-subscription' },
    namespace,
  } as any).remedy;

it.each([
  ['etcd', 'operators', 'etcd.operators'],
  ['a'.repeat(60), 'b-c', `${'a'.repeat(60)}.b`],
])(
  'selects the ClusterServiceVersion of %s by the label of its package',
  (name, namespace, label) => {
    expect(remedyFor(name, namespace)).toContain(
      `kubectl delete csv -n ${namespace} -l operators.coreos.com/${label}\``,
    );
  },
);

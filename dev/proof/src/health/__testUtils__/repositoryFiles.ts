import { mapValues, omit } from 'lodash';
import { stringify } from 'yaml';

/** The repository that declares the `healthyObjects`. */
export function repositoryFiles(live): Record<string, string> {
  const {
    flux,
    strimzi,
    zalando,
    kafka,
    orders,
    olm,
    ledger,
    extension,
    argo,
    nova,
    many,
  } = live;
  const files = {
    'clusters/dev/units.yaml': [
      flux.source,
      flux.root,
      ...[strimzi, zalando, kafka, orders, olm, ledger, extension].map(
        part => part.unit,
      ),
    ],
    'operators/strimzi/release.yaml': [strimzi.repository, strimzi.release],
    'operators/zalando/release.yaml': [zalando.repository, zalando.release],
    'operators/cnpg/subscription.yaml': [olm.subscription],
    'operators/argocd-operator/extension.yaml': [extension.resource],
    'apps/events/kafka.yaml': [kafka.resource, kafka.topic],
    'apps/orders-db/database.yaml': [orders.resource],
    'apps/ledger/cluster.yaml': [ledger.resource],
    'apps/tickets-db/database.yaml': [argo.resource],
    'clusters/edge/root.yaml': [argo.root],
    'clusters/edge/apps/apps.yaml': [argo.operator, argo.unit],
    'clusters/hub/all.yaml': [
      flux.source,
      nova.root,
      zalando.unit,
      nova.resource,
    ],
    'clusters/big/all.yaml': [
      flux.source,
      zalando.unit,
      ...Object.values(many),
    ],
  };
  return mapValues(files, objects =>
    objects.map(one => stringify(omit(one, 'status'))).join('---\n'),
  );
}

import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { manifest, withoutEmpty } from '../../engines/stageFolder';
import { footholdAnnotations, unitsFolder } from '../../repository/foothold';
import { FLUX_SYSTEM } from '../../repository/namespaces';
import { Draft } from '../Draft';
import { NewFoothold } from '../types';
import {
  accountFor,
  forcedNamespace,
  sourceOf,
  sourceRefFrom,
} from './fluxHabits';
import { inServedVersion } from './inServedVersion';

/** A foothold's Kustomization. It does not wait for its children, so one broken workload holds up no other. */
export function fluxFoothold(
  draft: Draft,
  { name, root, file }: NewFoothold,
): KubernetesObject {
  const { cluster } = draft;
  const namespace =
    forcedNamespace(draft, file) ??
    cluster.units[0].ref.namespace ??
    FLUX_SYSTEM;
  const wanted = { job: 'units' as const, name, home: namespace };
  const { source, path } = sourceOf(draft, unitsFolder(root), wanted);
  const spec = withoutEmpty({
    interval: '15m',
    retryInterval: '1m',
    serviceAccountName: accountFor(draft, wanted),
    sourceRef: sourceRefFrom(source),
    path,
    prune: true,
  });
  const annotations = footholdAnnotations(cluster);
  return inServedVersion(
    draft,
    manifest(KINDS.kustomization, { name, namespace, annotations }, { spec }),
  );
}

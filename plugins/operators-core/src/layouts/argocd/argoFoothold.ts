import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { FINALIZERS, retryPolicy } from '../../engines/argocd/application';
import { manifest } from '../../engines/stageFolder';
import { footholdAnnotations, unitsFolder } from '../../repository/foothold';
import { Draft } from '../Draft';
import { NewFoothold } from '../types';
import { footholdHabits } from './argoHabits';

/** A foothold's Application. One that is applied by hand has no finalizer, so that deleting it deletes nothing else. */
export function argoFoothold(
  draft: Draft,
  { name, root, byHand }: NewFoothold,
): KubernetesObject {
  const { namespace, source, destination, project } = footholdHabits(draft);
  const metadata = {
    name,
    namespace,
    annotations: footholdAnnotations(draft.cluster),
    finalizers: byHand ? undefined : FINALIZERS,
  };
  const spec = {
    project,
    source: { ...source, path: unitsFolder(root) },
    destination,
    syncPolicy: {
      automated: { prune: true, selfHeal: true },
      retry: retryPolicy({ refresh: draft.refreshesRetries }),
    },
  };
  return manifest(KINDS.application, metadata, { spec });
}

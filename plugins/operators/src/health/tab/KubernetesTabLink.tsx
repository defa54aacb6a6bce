import { Entity } from '@backstage/catalog-model';
import { useApiHolder, useRouteRef } from '@backstage/core-plugin-api';
import { coreApis, coreExtensionData } from '@backstage/frontend-plugin-api';
import {
  entityRouteParams,
  entityRouteRef,
  useEntity,
} from '@backstage/plugin-catalog-react';
import { EntityContentBlueprint } from '@backstage/plugin-catalog-react/alpha';
import { ButtonLink } from '@backstage/ui';
import { kubernetesTabRouteRef } from '../../routes';
import { useText } from '../../useText';

const TAB_EXTENSION = 'entity-content:kubernetes/kubernetes';

/** The Kubernetes tab shows nothing for an entity that has neither. */
const TAB_ANNOTATIONS = [
  'backstage.io/kubernetes-id',
  'backstage.io/kubernetes-label-selector',
];

function useKubernetesTabPath(entity: Entity): string | undefined {
  const legacyTabLink = useRouteRef(kubernetesTabRouteRef);
  const entityLink = useRouteRef(entityRouteRef);
  const appTree = useApiHolder().get(coreApis.appTree);
  if (!TAB_ANNOTATIONS.some(key => entity.metadata.annotations?.[key])) {
    return undefined;
  }
  if (legacyTabLink) return legacyTabLink();

  // In the new frontend system the tab has no route ref. Its extension holds
  // the path and the filter, as the app has configured them.
  const tab = appTree?.getTree().tree.nodes.get(TAB_EXTENSION)?.instance;
  const path = tab?.getData(coreExtensionData.routePath);
  const filter = tab?.getData(EntityContentBlueprint.dataRefs.filterFunction);
  if (!path || !filter?.(entity)) return undefined;
  const page = entityLink(entityRouteParams(entity, { encodeParams: true }));
  return `${page}/${path.replace(/^\//, '')}`;
}

/** A link to the Kubernetes plugin's tab, where this entity's page has it. */
export function KubernetesTabLink() {
  const t = useText();
  const path = useKubernetesTabPath(useEntity().entity);
  if (!path) return null;
  return (
    <ButtonLink variant="secondary" href={path}>
      {t('health.tab.kubernetes')}
    </ButtonLink>
  );
}

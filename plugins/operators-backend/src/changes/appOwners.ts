import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import { Entity, RELATION_OWNED_BY } from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  AppHint,
  AppIdentity,
  claimsApp,
} from '@operator-onboarding/backstage-plugin-operators-core';

const KUBERNETES_ID = 'backstage.io/kubernetes-id';
const LABEL_SELECTOR = 'backstage.io/kubernetes-label-selector';

/** The fields of an entity that `hintOf` reads. */
export const HINT_FIELDS = [
  'metadata.name',
  'metadata.annotations',
  'relations',
];

/** What a Component says of where its app runs. */
export const hintOf = ({ metadata, relations }: Entity): AppHint => ({
  name: metadata.name,
  owner: relations?.find(({ type }) => type === RELATION_OWNED_BY)?.targetRef,
  kubernetesId: metadata.annotations?.[KUBERNETES_ID],
  labelSelector: metadata.annotations?.[LABEL_SELECTOR],
  namespace: metadata.annotations?.['backstage.io/kubernetes-namespace'],
});

/** For each app of a namespace that the catalog knows, the owners of the Components that claim it. */
export async function ownersOfApps(
  catalog: CatalogService,
  { apps, namespace }: { apps: string[]; namespace?: string },
  credentials: BackstageCredentials,
): Promise<(string | undefined)[][]> {
  const { items } = await catalog.getEntities(
    {
      filter: ['metadata.name', `metadata.annotations.${KUBERNETES_ID}`].map(
        key => ({ kind: 'Component', [key]: apps }),
      ),
      fields: HINT_FIELDS,
    },
    { credentials },
  );
  const hints = items
    .map(hintOf)
    .filter(hint => (hint.namespace ?? namespace) === namespace);
  return apps
    .map(app =>
      hints
        .filter(({ name, kubernetesId }) => [name, kubernetesId].includes(app))
        .map(({ owner }) => owner),
    )
    .filter(owners => owners.length > 0);
}

/** The owner of each Component that claims one Deployment or the like. */
export async function ownersOfApp(
  catalog: CatalogService,
  app: AppIdentity,
  credentials: BackstageCredentials,
): Promise<(string | undefined)[]> {
  const id = app.labels?.[KUBERNETES_ID] ?? app.name;
  const { items } = await catalog.getEntities(
    {
      filter: Object.entries<string | symbol>({
        'metadata.name': id,
        [`metadata.annotations.${KUBERNETES_ID}`]: id,
        [`metadata.annotations.${LABEL_SELECTOR}`]: CATALOG_FILTER_EXISTS,
      }).map(([key, value]) => ({ kind: 'Component', [key]: value })),
      fields: HINT_FIELDS,
    },
    { credentials },
  );
  return items
    .map(hintOf)
    .filter(hint => claimsApp(hint, app))
    .map(({ owner }) => owner);
}

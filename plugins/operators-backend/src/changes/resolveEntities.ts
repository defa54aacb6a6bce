import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  Finding,
  OperatorsRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  AppHint,
  error,
  Refusal,
  warning,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { uniqBy } from 'lodash';
import { HINT_FIELDS, hintOf } from './appOwners';

const FIELDS = ['owner', 'system', 'component'] as const;

/**
 * Looks up the entities that requests name, as the requester. An unknown owner
 * or System is only a warning, since many catalogs hold neither.
 */
export async function resolveEntities(
  catalog: CatalogService,
  requests: OperatorsRequest[],
  credentials: BackstageCredentials,
): Promise<{ apps: Record<string, AppHint>; findings: Finding[] }> {
  const named = uniqBy(
    requests.flatMap(request =>
      FIELDS.flatMap(field => {
        const ref = (request as Partial<Record<typeof field, string>>)[field];
        return ref ? [{ field, ref }] : [];
      }),
    ),
    'ref',
  );
  const apps: Record<string, AppHint> = {};
  const findings: Finding[] = [];
  if (named.length === 0) {
    return { apps, findings };
  }
  const { items } = await catalog.getEntitiesByRefs(
    {
      entityRefs: named.map(({ ref }) => ref),
      fields: HINT_FIELDS,
    },
    { credentials },
  );
  named.forEach(({ field, ref }, index) => {
    const entity = items[index];
    const unknown: Parameters<typeof error> = [
      'entity-unknown',
      `\`${field}\` names \`${ref}\`, which is not in the catalog.`,
      'Correct the reference, or register the entity.',
      { field },
    ];
    if (field === 'component') {
      if (!entity) {
        throw new Refusal(error(...unknown));
      }
      apps[ref] = hintOf(entity);
    } else if (!entity) {
      findings.push(warning(...unknown));
    }
  });
  return { apps, findings };
}

import { parseEntityRef } from '@backstage/catalog-model';
import { InputError, NotFoundError } from '@backstage/errors';
import {
  AppChoice,
  Choices,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { CallOptions } from '@operator-onboarding/backstage-plugin-operators-node';
import { attempt, isError } from 'lodash';
import { hintOf } from '../changes/appOwners';
import { ServiceContext } from '../ServiceContext';
import { Viewer } from './Viewer';

/** Where Git deploys a Component, and the caller may add a workload beside it. */
export async function appChoices(
  context: ServiceContext,
  component: string,
  { credentials }: CallOptions,
): Promise<Choices<AppChoice>> {
  const viewer = await Viewer.of(context, { credentials });
  const ref = attempt(() =>
    parseEntityRef(component, { defaultKind: 'component' }),
  );
  if (isError(ref)) {
    throw new InputError(`\`${component}\` is no entity reference.`);
  }
  const entity = await context.catalog.getEntityByRef(ref, { credentials });
  if (!entity) {
    throw new NotFoundError(`\`${component}\` is not in the catalog.`);
  }
  const app = hintOf(entity);
  const { items, ...rest } = await viewer.clusters();
  const found = await Promise.all(
    items.map(({ name: cluster, repository }) =>
      repository.run('appOn', { cluster, app }),
    ),
  );
  return {
    items: found
      .flatMap(each => each ?? [])
      .filter(each =>
        viewer.access.allows('workload', { ...each, owner: app.owner }),
      ),
    ...rest,
  };
}

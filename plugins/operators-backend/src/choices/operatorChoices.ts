import {
  Choices,
  OperatorChoice,
  operatorEntityRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Viewer } from './Viewer';

/** The operators in Git. A caller who may not manage one gets its version, and no other setting. */
export async function operatorChoices(
  viewer: Viewer,
  query: { cluster?: string },
): Promise<Choices<OperatorChoice>> {
  const { items, ...rest } = await viewer.clusters(query.cluster);
  await Promise.all(
    items.map(each => each.refreshInventory({ background: true })),
  );
  const choices = items.map(
    async ({ cluster, repository, inventory: { operators } }) => {
      const settings = await repository.run('operatorSettings', {
        cluster: cluster.name,
        operators,
      });
      return operators.map((operator, index): OperatorChoice => {
        const { name, recipe, method, namespace, version, valueLayers } =
          operator;
        const manages = viewer.mayManage(cluster.name, operator);
        return {
          name,
          title: recipe?.title ?? name,
          cluster: cluster.name,
          entityRef: operatorEntityRef(name),
          recipe: recipe?.name,
          method,
          namespace,
          settings: {
            version,
            ...(manages && settings[index]),
          },
          valuesHidden: !manages || valueLayers.some(layer => !layer.values),
          owner: viewer.ownerOf(operator),
        };
      });
    },
  );
  return { items: (await Promise.all(choices)).flat(), ...rest };
}

import {
  ObjectRef,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { uniq, uniqBy } from 'lodash';
import { KINDS } from '../base/kinds';
import { selects } from '../base/labelSelector';
import { ReadFailure, ServedKind } from '../base/reads';
import { joinedWorkload } from '../inventory/workloads';
import { failureOf, mayBeCustom, Selection, valuesOf } from '../status/Live';
import { Observer } from '../status/Observer';

/** The served kinds that a recipe, a rule or the Kubernetes plugin's settings name. */
function searchedKinds(
  observer: Observer,
  customResources: { group: string; plural: string }[],
): ServedKind[] {
  const { recipes, configured } = observer.rules;
  return [
    ...recipes.all.flatMap(recipe => recipe.kinds),
    ...configured,
    ...customResources.flatMap(({ group, plural }) =>
      valuesOf(observer.live.kinds(group)).filter(
        kind => kind.plural === plural,
      ),
    ),
  ].flatMap(kind => {
    const served = observer.served(kind, observer.known(kind)?.version);
    return served.status === 'ok' && mayBeCustom(kind) ? served.value : [];
  });
}

/** The custom resources that carry a label, or whose pods do. */
export function findLabelled(
  observer: Observer,
  selection: Pick<Selection, 'namespace' | 'labelSelector'>,
  customResources: { group: string; plural: string }[],
): { refs: ObjectRef[]; failure?: ReadFailure } {
  const { recipes } = observer.rules;
  const kinds = searchedKinds(observer, customResources);
  const pods = observer.live.objects(KINDS.pod, {
    ...selection,
    metadataOnly: true,
  });
  const lists = kinds.map(kind =>
    observer.live.objects(kind, {
      ...selection,
      namespace: kind.namespaced ? selection.namespace : undefined,
    }),
  );
  const namespaces = uniq(valuesOf(pods).map(pod => pod.metadata.namespace));
  const withLabelledPods = kinds
    .filter(kind => recipes.kind(kind)?.kind.pods)
    .flatMap(kind =>
      namespaces.map(namespace => observer.live.objects(kind, { namespace })),
    )
    .flatMap(valuesOf)
    .filter(object => {
      const matchLabels = observer.rules.selectorsOf(object).pods;
      return valuesOf(pods).some(
        ({ metadata }) =>
          matchLabels &&
          metadata.namespace === object.metadata.namespace &&
          selects({ matchLabels }, metadata.labels),
      );
    });
  const found = uniqBy(
    [...lists.flatMap(valuesOf), ...withLabelledPods].map(object => ({
      object,
      ref: refOf(object),
    })),
    ({ ref }) => stringifyObjectRef(ref),
  );
  const keys = new Set(found.map(({ ref }) => stringifyObjectRef(ref)));
  // A node pool beside its Kafka has nothing of its own to show.
  const isMerePart = (one: (typeof found)[number]) => {
    const parent = joinedWorkload(one, recipes);
    return (
      parent &&
      keys.has(stringifyObjectRef(parent)) &&
      recipes.kind(one.ref)?.kind.statusless
    );
  };
  return {
    refs: found.filter(one => !isMerePart(one)).map(({ ref }) => ref),
    failure: [pods, ...lists].map(failureOf).find(Boolean),
  };
}

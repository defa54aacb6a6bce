import { Chain } from '@operator-onboarding/backstage-plugin-operators-common';
import { LRUCache } from 'lru-cache';

/** What the search for an entity gave on one cluster. */
export interface ClusterSearch {
  cluster: string;
  /** The entity names the cluster, or Git declares something of it there. */
  isHome: boolean;
  chains: Chain[];
}

/** A cluster that wants the user's token keeps its row, which is how the page learns to send one. */
const isUnread = ({ state, stale }: Chain) =>
  !stale && ['unreachable', 'forbidden', 'not-configured'].includes(state);

const needsToken = ({ state }: Chain) => state === 'needs-token';

/** Where each entity was last found, so that a cluster's fault spoils only the cards of what runs there. */
export class Sightings {
  readonly #wasFound = new LRUCache<string, boolean>({ max: 50_000 });

  /** Turns the rows of unread clusters into a sentence each, unless the entity may run there. */
  sift(
    entityRef: string,
    all: ClusterSearch[],
  ): { rows: Chain[]; unsearched: string[] } {
    const keyOf = ({ cluster }: ClusterSearch) => `${entityRef} ${cluster}`;
    const unread = all.filter(
      ({ chains }) => chains.length > 0 && chains.every(isUnread),
    );
    const read = all.filter(
      one => !unread.includes(one) && !one.chains.some(needsToken),
    );
    for (const one of read) {
      this.#wasFound.set(keyOf(one), one.chains.length > 0);
    }
    const isElsewhere = all.some(
      one => one.chains.length > 0 && (one.isHome || read.includes(one)),
    );
    const unlikely = unread.filter(
      one => !one.isHome && !(this.#wasFound.get(keyOf(one)) ?? !isElsewhere),
    );
    return {
      rows: all
        .filter(one => !unlikely.includes(one))
        .flatMap(({ chains }) => chains),
      unsearched: unlikely.map(
        ({ cluster }) =>
          `The cluster ${cluster} could not be searched. Nothing says that this runs there.`,
      ),
    };
  }
}

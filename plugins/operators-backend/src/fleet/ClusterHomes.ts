import { RepositorySettings } from '@operator-onboarding/backstage-plugin-operators-core';
import { FleetQuery } from './Fleet';
import { Inventories } from './Inventories';
import { BranchHead, BranchHeads } from './readBranches';

export function describeClash(
  name: string,
  claimants: RepositorySettings[],
): { message: string; remedy: string } {
  return {
    message: `${claimants.map(({ url }) => url).join(' and ')} each have a cluster named \`${name}\`.`,
    remedy:
      'Rename one: under its entry in `operators.repositories`, add `clusters: [{ name: <a new name>, path: <its entry point> }]`.',
  };
}

/** Which repository has which cluster, as far as they have been read. */
export class ClusterHomes {
  readonly #repositories: RepositorySettings[];
  readonly #inventories: Inventories;
  /** Each repository at its last good read, so that it keeps its clusters' names in an outage. */
  readonly #lastGood = new Map<RepositorySettings, BranchHeads>();

  constructor(repositories: RepositorySettings[], inventories: Inventories) {
    this.#repositories = repositories;
    this.#inventories = inventories;
  }

  note(settings: RepositorySettings, heads: BranchHeads): void {
    this.#lastGood.set(settings, heads);
  }

  /**
   * The repositories known to have a cluster of this name, in config order. A
   * name from Git or the config is not contested by one that a cluster gave.
   */
  claimants(name: string): RepositorySettings[] {
    const isConfigured = ({ clusters }: RepositorySettings) =>
      clusters?.some(cluster => cluster.name === name);
    const all = this.#repositories.filter(
      settings =>
        this.#lastGood.get(settings)?.clusters.has(name) ??
        isConfigured(settings),
    );
    const written = all.filter(
      settings =>
        isConfigured(settings) ||
        this.#lastGood
          .get(settings)!
          .clusters.get(name)!
          .repository.witnessesOf(name)
          .some(({ type }) => type !== 'cluster'),
    );
    return written.length > 0 ? written : all;
  }

  /** A cluster's name in the Kubernetes plugin, where a repository that was read has it. */
  kubernetesClusterOf(name: string): string | undefined {
    const [home] = this.claimants(name);
    return this.#lastGood
      .get(home)
      ?.clusters.get(name)
      ?.repository.kubernetesClusterOf(name);
  }

  /**
   * The repositories known to have a cluster, by its name in the repository or
   * in the Kubernetes plugin. With no name, those with a cluster that `isSought`.
   */
  async of(
    name: string | undefined,
    isSought: FleetQuery['isSought'],
  ): Promise<RepositorySettings[]> {
    const homes = name === undefined ? [] : this.claimants(name);
    if (homes.length > 0) {
      return homes;
    }
    const holdsSought = (each: string, branch: BranchHead) =>
      // A cluster that cannot be modelled is reported when the fleet is listed.
      isSought &&
      this.#inventories.fleetCluster(each, branch).then(isSought, () => false);
    for (const [settings, { clusters }] of this.#lastGood) {
      for (const [each, branch] of clusters) {
        const isMeant =
          name === undefined
            ? await holdsSought(each, branch)
            : branch.repository.kubernetesClusterOf(each) === name;
        if (isMeant) {
          homes.push(settings);
        }
      }
    }
    return homes;
  }
}

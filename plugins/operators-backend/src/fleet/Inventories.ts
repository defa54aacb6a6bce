import { LiveInstall } from '@operator-onboarding/backstage-plugin-operators-core';
import { LiveInstalls } from '../facts/LiveInstalls';
import { RepositoryModel } from '../model/RepositoryModel';
import { FleetCluster } from './Fleet';
import { BranchHead } from './readBranches';

/** Copying this many workloads from a worker thread takes a few milliseconds. */
const PAGE = 500;

type InventoryCopy = Pick<
  FleetCluster,
  'cluster' | 'inventory' | 'faults' | 'isPinned'
>;

async function take(
  repository: RepositoryModel,
  name: string,
  live?: LiveInstall[],
): Promise<InventoryCopy> {
  const pageAt = (from: number) =>
    repository.run('inventoryPage', { name, live, from, to: from + PAGE });
  let page = await pageAt(0);
  const { cluster, inventory, faults, isPinned } = page;
  for (let from = PAGE; page.hasMore; from += PAGE) {
    page = await pageAt(from);
    inventory.workloads.push(...page.inventory.workloads);
    inventory.otherResources.push(...page.inventory.otherResources);
  }
  return { cluster, inventory, faults, isPinned };
}

/** The main thread's copies of inventories, so that a card or a picker waits for no plan. */
export class Inventories {
  readonly #installs?: LiveInstalls;
  readonly #copies = new WeakMap<
    RepositoryModel,
    Map<string, { live?: LiveInstall[]; taken: Promise<InventoryCopy> }>
  >();

  constructor(installs?: LiveInstalls) {
    this.#installs = installs;
  }

  async fleetCluster(
    name: string,
    { branch, repository }: BranchHead,
    staleSince?: Date,
  ): Promise<FleetCluster> {
    const cluster: FleetCluster = {
      name,
      kubernetesCluster: repository.kubernetesClusterOf(name),
      branch,
      repository,
      staleSince,
      ...(await this.#copy(repository, name)),
      refreshInventory: async options => {
        await this.#installs?.refresh(name, options);
        Object.assign(cluster, await this.#copy(repository, name));
      },
    };
    return cluster;
  }

  #copy(repository: RepositoryModel, name: string): Promise<InventoryCopy> {
    const copies = this.#copies.get(repository) ?? new Map();
    this.#copies.set(repository, copies);
    const live = this.#installs?.last(name);
    if (!copies.has(name) || copies.get(name).live !== live) {
      const taken = take(repository, name, live);
      copies.set(name, { live, taken });
      taken.catch(() => copies.delete(name));
    }
    return copies.get(name).taken;
  }
}

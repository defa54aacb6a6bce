import {
  NotAllowedError,
  NotFoundError,
  ServiceUnavailableError,
} from '@backstage/errors';
import { Choices } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Fact,
  InstalledOperator,
  Recipes,
  Workload,
} from '@operator-onboarding/backstage-plugin-operators-core';
import {
  MAX_AGE_MS,
  Question,
  Questions,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { CallOptions } from '@operator-onboarding/backstage-plugin-operators-node';
import { ADD_A_REPOSITORY } from '../config/readOperatorsConfig';
import { FleetCluster } from '../fleet/Fleet';
import { stalenessOf } from '../fleet/staleness';
import { ownerOf } from '../permissions/ownerOf';
import { Access, PERMISSIONS } from '../permissions/Access';
import { describeFailures } from '../permissions/describeFailures';
import { ServiceContext } from '../ServiceContext';

/** The fleet, as far as one caller may see it. */
export class Viewer {
  static async of(
    context: ServiceContext,
    { credentials }: CallOptions,
  ): Promise<Viewer> {
    const access = await Access.of(context.permissions, credentials);
    if (!access.mightManage()) {
      throw new NotAllowedError(
        `You need the permission \`${PERMISSIONS.workload.name}\` or \`${PERMISSIONS.operator.name}\`.`,
      );
    }
    return new Viewer(context, access, await context.fleet.recipes());
  }

  readonly access: Access;
  readonly recipes: Recipes;
  readonly #context: ServiceContext;

  private constructor(
    context: ServiceContext,
    access: Access,
    recipes: Recipes,
  ) {
    this.#context = context;
    this.access = access;
    this.recipes = recipes;
  }

  /** All that the caller sees, or the one that is named. */
  async clusters(name?: string): Promise<Choices<FleetCluster>> {
    if (name !== undefined && !this.access.mightManage({ cluster: name })) {
      throw new NotAllowedError(`You may manage nothing on \`${name}\`.`);
    }
    const { fleet } = this.#context;
    const { clusters, failures } = await fleet.clusters({
      about: name === undefined ? undefined : [name],
    });
    const unread =
      fleet.repositories.length === 0
        ? [`No repository is configured. ${ADD_A_REPOSITORY}`]
        : describeFailures(failures, this.access);
    const items = clusters.filter(
      each =>
        (name ?? each.name) === each.name &&
        this.access.mightManage({ cluster: each.name }),
    );
    if (name !== undefined && items.length === 0) {
      throw unread.length > 0
        ? new ServiceUnavailableError(
            `The cluster \`${name}\` was not found. ${unread.join(' ')}`,
          )
        : new NotFoundError(`No configured repository deploys to \`${name}\`.`);
    }
    const { gitReadAt, problems } = stalenessOf(items);
    problems.push(...(name === undefined ? unread : []));
    return {
      items,
      ...(gitReadAt && { gitReadAt }),
      ...(problems.length > 0 && { problem: problems.join(' ') }),
    };
  }

  async cluster(name: string): Promise<FleetCluster> {
    return (await this.clusters(name)).items[0];
  }

  ownerOf(item: InstalledOperator | Workload): string | undefined {
    return ownerOf(item, this.#context.settings.defaultOwner);
  }

  mayManage(cluster: string, item: InstalledOperator | Workload): boolean {
    const owner = this.ownerOf(item);
    return 'ref' in item
      ? this.access.allows('workload', {
          cluster,
          namespace: item.ref.namespace,
          owner,
        })
      : this.access.allows('operator', {
          cluster,
          namespace: item.namespace,
          owner,
        });
  }

  /** Reads a live cluster, through the cache that plans use. */
  ask<T>(question: (questions: Questions) => Question<T>): Promise<Fact<T>> {
    return this.#context.facts.ask(question, MAX_AGE_MS.form);
  }
}

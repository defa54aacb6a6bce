import {
  AuthService,
  BackstageCredentials,
  LoggerService,
  SchedulerServiceTaskRunner,
} from '@backstage/backend-plugin-api';
import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import {
  ANNOTATION_VIEW_URL,
  Entity,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { toError } from '@backstage/errors';
import {
  CatalogService,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import { EventsService } from '@backstage/plugin-events-node';
import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Deployed,
  OPERATORS_PUSH_TOPIC,
  OperatorsService,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { difference, intersection, isEmpty, partition } from 'lodash';
import { setImmediate } from 'node:timers/promises';
import {
  ANNOTATION_ENTRY_POINTS,
  ANNOTATION_REPOSITORIES,
  ANNOTATION_WITNESSES,
  entitiesOf,
} from './entitiesOf';

const NAME = 'operators';

const urlsIn = ({ metadata }: Entity, annotation: string): string[] =>
  metadata.annotations?.[annotation]?.split(' ') ?? [];

const listIn = ({ metadata }: Entity, annotation: string): string[] =>
  metadata.annotations?.[annotation]?.split(',') ?? [];

/**
 * Whether what could not be read may hide all or part of an entity, which must
 * then stay as it is. `now` is what was found of it.
 */
function mayBeHidden(
  entity: Entity,
  now: Entity | undefined,
  { failures, obscured, brokenEntryPoints, unreadClusters = [] }: Deployed,
): boolean {
  // After a restart, a cluster that is down cannot repeat what it said before.
  const hasUnreadWitness = listIn(entity, ANNOTATION_WITNESSES).some(
    name => intersection(unreadClusters, [name, '*']).length > 0,
  );
  const lostClusters = difference(
    listIn(entity, ANNOTATIONS.clusters),
    now ? listIn(now, ANNOTATIONS.clusters) : [],
  );
  const { annotations = {} } = entity.metadata;
  return (
    (hasUnreadWitness && lostClusters.length > 0) ||
    failures.some(({ url }) =>
      urlsIn(entity, ANNOTATION_REPOSITORIES).includes(url),
    ) ||
    urlsIn(entity, ANNOTATION_ENTRY_POINTS).some(url =>
      brokenEntryPoints.includes(url),
    ) ||
    (!now && obscured.includes(annotations[ANNOTATION_VIEW_URL]))
  );
}

interface Options {
  auth: AuthService;
  catalog: CatalogService;
  events: EventsService;
  logger: LoggerService;
  operators: Pick<OperatorsService, 'deployed'>;
  taskRunner: SchedulerServiceTaskRunner;
}

const deferred = (entity: Entity) => ({ entity, locationKey: NAME });

/** Keeps a Resource in the catalog for each operator and workload in Git. */
export class OperatorsEntityProvider implements EntityProvider {
  readonly #options: Options;
  #running = Promise.resolve();
  #next?: Promise<void>;

  constructor(options: Options) {
    this.#options = options;
  }

  getProviderName(): string {
    return NAME;
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const { events, taskRunner } = this.#options;
    await events.subscribe({
      id: NAME,
      topics: [OPERATORS_PUSH_TOPIC],
      // The host's webhook must not wait for the refresh.
      onEvent: async () => void this.#enqueue(connection),
    });
    await taskRunner.run({
      id: `${NAME}:refresh`,
      fn: () => this.#enqueue(connection),
    });
  }

  /** One refresh runs at a time, and all who ask meanwhile share the next. */
  #enqueue(connection: EntityProviderConnection): Promise<void> {
    this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      this.#running = this.#refresh(connection).catch(cause =>
        this.#options.logger.error(
          'The operators and workloads were not refreshed',
          toError(cause),
        ),
      );
      return this.#running;
    });
    return this.#next;
  }

  /** Our entities as the catalog has them. Their annotations say where they came from, also after a restart. */
  async #provided(credentials: BackstageCredentials): Promise<Entity[]> {
    const { items } = await this.#options.catalog.getEntities(
      {
        filter: {
          kind: 'Resource',
          [`metadata.annotations.${ANNOTATION_REPOSITORIES}`]:
            CATALOG_FILTER_EXISTS,
        },
        fields: [
          'kind',
          'metadata.namespace',
          'metadata.name',
          'metadata.annotations',
        ],
      },
      { credentials },
    );
    return items;
  }

  async #refresh(connection: EntityProviderConnection): Promise<void> {
    const { auth, logger, operators } = this.#options;
    const credentials = await auth.getOwnServiceCredentials();
    const deployed = await operators.deployed({ credentials });
    const { failures, obscured, brokenEntryPoints, unreadClusters } = deployed;
    failures.forEach(({ url, message }) =>
      logger.warn(`The entities of ${url} stay as they are: ${message}`),
    );
    // Parsing thousands of entities, making them and the catalog's hashing each get a turn of the event loop.
    await setImmediate();
    const entities = entitiesOf(deployed);
    await setImmediate();
    const current = new Map(
      entities.map(entity => [stringifyEntityRef(entity), entity]),
    );
    const isComplete = [
      failures,
      obscured,
      brokenEntryPoints,
      unreadClusters,
    ].every(isEmpty);
    const [unsure, sure] = partition(
      isComplete ? [] : await this.#provided(credentials),
      entity =>
        mayBeHidden(entity, current.get(stringifyEntityRef(entity)), deployed),
    );
    const held = unsure.flatMap(entity =>
      urlsIn(entity, ANNOTATION_ENTRY_POINTS),
    );
    for (const url of intersection(brokenEntryPoints, held)) {
      logger.warn(
        `The entities of the cluster at ${url} stay as they are, because it does not build or nothing says that a cluster applies it. The status view says which. Delete the folder if the cluster is retired.`,
      );
    }
    if (failures.length + unsure.length === 0) {
      await connection.applyMutation({
        type: 'full',
        entities: entities.map(deferred),
      });
      return;
    }

    const frozen = new Set(unsure.map(stringifyEntityRef));
    await connection.applyMutation({
      type: 'delta',
      added: entities
        .filter(entity => !frozen.has(stringifyEntityRef(entity)))
        .map(deferred),
      removed: sure
        .map(stringifyEntityRef)
        .filter(entityRef => !current.has(entityRef))
        .map(entityRef => ({ entityRef, locationKey: NAME })),
    });
  }
}

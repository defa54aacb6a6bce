import {
  getCompoundEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import {
  ANNOTATIONS,
  EntityHealth,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { ComponentType, PropsWithChildren, useCallback } from 'react';
import { useOperatorsApi } from '../api';
import { Copyable } from '../components/Copyable';
import { Lead } from '../components/Lead';
import { Loaded, Problems } from '../components/Loaded';
import { ENTITY_HEALTH } from '../polling/answerKinds';
import { ClusterSignIn } from '../polling/ClusterSignIn';
import { Load, useClusterPolling } from '../polling/useClusterPolling';
import { Polled } from '../polling/usePolling';
import { useText } from '../useText';

/** Starts afresh with each entity, so that one's health never stands on another's page. */
export function EntityScope({ children }: PropsWithChildren) {
  const { entity } = useEntity();
  return (
    <ClusterSignIn key={stringifyEntityRef(entity)}>{children}</ClusterSignIn>
  );
}

/** The live health of the page's entity. It needs an `EntityScope`. */
export function useEntityHealth({
  details = false,
} = {}): Polled<EntityHealth> {
  const client = useOperatorsApi();
  const { kind, namespace, name } = getCompoundEntityRef(useEntity().entity);
  const load: Load<EntityHealth> = useCallback(
    options =>
      client.getEntityHealth(
        { kind, namespace, name },
        { ...options, details },
      ),
    [client, kind, namespace, name, details],
  );
  return useClusterPolling(
    load,
    health => health.refreshSeconds,
    ENTITY_HEALTH,
  );
}

/** Says what would tie the entity to a cluster. */
function NothingToShow({
  empty,
  headline,
}: Required<Pick<EntityHealth, 'empty' | 'headline'>>) {
  const t = useText();
  const { name } = useEntity().entity.metadata;
  const annotations = [
    `${ANNOTATIONS.resources}: Kafka.kafka.strimzi.io/<namespace>/<name>`,
    `backstage.io/kubernetes-id: ${name}`,
  ];
  return (
    <Lead status="unknown" headline={headline}>
      {t(`health.empty.${empty}`)}
      {annotations.map(annotation => (
        <Copyable
          key={annotation}
          text={annotation}
          label={t('health.copy', { value: annotation })}
        />
      ))}
    </Lead>
  );
}

/** An entity's health, with its chains drawn by `Chains` if it has any. */
export function LoadedHealth({
  polled,
  Chains,
}: {
  polled: Polled<EntityHealth>;
  Chains: ComponentType<{ health: EntityHealth }>;
}) {
  return (
    <Loaded polled={polled}>
      {health => (
        <>
          <Problems problems={health.problems} />
          {health.empty ? (
            <NothingToShow empty={health.empty} headline={health.headline} />
          ) : (
            <Chains health={health} />
          )}
        </>
      )}
    </Loaded>
  );
}

import {
  ClusterHealth,
  FleetOverview,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { memo, useCallback, useEffect, useMemo, useState } from 'react';
import { useOperatorsApi } from '../api';
import { CLUSTER_HEALTH } from '../polling/answerKinds';
import { Load, useClusterPolling } from '../polling/useClusterPolling';

/** What is known of a cluster. With neither `health` nor `error`, it is awaited. */
export interface ClusterAnswer {
  name: string;
  health?: ClusterHealth;
  error?: Error;
}

interface PollerProps {
  name: string;
  refreshSeconds: number;
  onAnswer(answer: ClusterAnswer): void;
}

const Poller = memo(({ name, refreshSeconds, onAnswer }: PollerProps) => {
  const client = useOperatorsApi();
  const load: Load<ClusterHealth> = useCallback(
    options => client.getClusterHealth(name, options),
    [client, name],
  );
  const { value: health, error } = useClusterPolling(
    load,
    () => refreshSeconds,
    CLUSTER_HEALTH,
  );
  useEffect(
    () => onAnswer({ name, health, error }),
    [name, health, error, onAnswer],
  );
  return null;
});

/**
 * Asks each cluster on its own clock, so that a slow one holds up no other.
 * Render `pollers` anywhere.
 */
export function useClusterAnswers({ clusters, refreshSeconds }: FleetOverview) {
  const [byName, setByName] = useState(new Map<string, ClusterAnswer>());
  const onAnswer = useCallback(
    (answer: ClusterAnswer) =>
      setByName(all => new Map(all).set(answer.name, answer)),
    [],
  );
  return {
    answers: useMemo(
      () => clusters.map(({ name }) => byName.get(name) ?? { name }),
      [clusters, byName],
    ),
    pollers: clusters.map(({ name }) => (
      <Poller
        key={name}
        name={name}
        refreshSeconds={refreshSeconds}
        onAnswer={onAnswer}
      />
    )),
  };
}

import {
  discoveryApiRef,
  fetchApiRef,
  useApi,
} from '@backstage/core-plugin-api';
import {
  ClusterHealth,
  ClusterTokens,
  EntityHealth,
  FleetOverview,
  SetupStatus,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { CompoundEntityRef } from '@backstage/catalog-model';
import { useMemo } from 'react';
import { BackendApis, fetchJson } from '../../shared/fetchJson';

interface ReadOptions {
  signal?: AbortSignal;
  clusterTokens?: ClusterTokens;
  details?: boolean;
}

function createClient(apis: BackendApis) {
  function read<T>(
    segments: string[],
    { signal, details, clusterTokens = {} }: ReadOptions = {},
  ) {
    const hasTokens = Object.keys(clusterTokens).length > 0;
    return fetchJson<T>(apis, segments, {
      signal,
      query: { details },
      body: hasTokens ? { clusterTokens } : undefined,
    });
  }
  return {
    entity: (
      { kind, namespace, name }: CompoundEntityRef,
      options: ReadOptions,
    ) =>
      read<EntityHealth>(
        ['health', 'entities', kind, namespace, name],
        options,
      ),
    fleet: (options: ReadOptions) =>
      read<FleetOverview>(['health', 'fleet'], options),
    cluster: (name: string, options: ReadOptions) =>
      read<ClusterHealth>(['health', 'fleet', name], options),
    status: () => read<SetupStatus>(['status']),
  };
}

/** The backend's read-only routes. */
export function useHealthClient() {
  const discoveryApi = useApi(discoveryApiRef);
  const fetchApi = useApi(fetchApiRef);
  return useMemo(
    () => createClient({ discoveryApi, fetchApi }),
    [discoveryApi, fetchApi],
  );
}

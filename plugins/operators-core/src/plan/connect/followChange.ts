import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, isEqual } from 'lodash';
import { connectedApps } from '../../inventory/appConnections';
import { Workload } from '../../inventory/types';
import { ClusterDraft } from '../ClusterDraft';
import { findWorkload } from '../workloads';
import { connectApp } from './connectApp';
import { disconnectApps } from './disconnectApps';
import { endpointOf } from './endpointOf';

/** Keeps apps in step with a workload that has changed. One whose user is gone is disconnected. */
export function followChange(
  draft: ClusterDraft,
  before: Workload,
  clusters: string[],
): void {
  const name = stringifyObjectRef(before.ref);
  const connected = () => connectedApps(draft.cluster, name);
  const workload = connected().length > 0 && findWorkload(draft, name);
  const was = endpointOf(draft.recipes, before);
  const endpoint = workload && endpointOf(draft.recipes, workload);
  if (!was || !endpoint) {
    return;
  }
  const byApp = () =>
    groupBy(
      connected(),
      ({ connection, deployed }) =>
        `${connection.component} ${deployed.ref.namespace}`,
    );
  for (const key of Object.keys(byApp())) {
    const apps = byApp()[key];
    const { component, user } = apps[0].connection;
    if (user && !endpoint.users.includes(user)) {
      disconnectApps(draft, workload, clusters, apps);
    } else if (
      !isEqual(was.offer(user).variables, endpoint.offer(user).variables)
    ) {
      const objects = apps.map(({ deployed }) => deployed);
      const app = {
        component,
        hint: { name: component.replace(/.*\//, '') },
        objects,
        namespace: objects[0].ref.namespace,
      };
      connectApp(draft, {
        workload,
        endpoint,
        app,
        options: {},
        clusters,
        follows: true,
      });
    }
  }
}

import { ConnectRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal, warning } from '../../base/findings';
import { connectedApps } from '../../inventory/appConnections';
import { Workload } from '../../inventory/types';
import { ClusterDraft } from '../ClusterDraft';
import { App, claimApp } from '../findApp';
import { warnOfStrays } from '../strayOverlays';
import { requireWorkload, subjectOf, titleOfWorkload } from '../workloads';
import { connectApp } from './connectApp';
import { disconnectApps } from './disconnectApps';
import { endpointOf } from './endpointOf';

function connect(
  draft: ClusterDraft,
  request: ConnectRequest,
  workload: Workload,
  app: App,
): void {
  const endpoint = endpointOf(draft.recipes, workload);
  if (!endpoint) {
    throw new Refusal(
      error(
        'setting-unsupported',
        `No recipe says how an app connects to a ${workload.ref.kind}.`,
        'Choose another workload, or give its kind a `connect` in a recipe.',
        { field: 'workload' },
      ),
    );
  }
  const { clusters } = request;
  connectApp(draft, { workload, endpoint, app, options: request, clusters });
}

function disconnect(
  draft: ClusterDraft,
  request: ConnectRequest,
  workload: Workload,
  app: App,
): void {
  const connected = connectedApps(draft.cluster, request.workload).filter(
    ({ deployed, connection }) =>
      app.objects.includes(deployed) || connection.component === app.component,
  );
  // Where this plan has edited the cluster, it may have undone a shared connection.
  if (connected.length === 0 && draft.cluster === draft.original) {
    draft.report(
      warning(
        'app-not-edited',
        `Git shows no connection of \`${app.hint.name}\` to the ${titleOfWorkload(workload)}, so there is nothing to undo.`,
        'Remove by hand any variables that were added by hand.',
        { field: 'component' },
      ),
    );
  }
  disconnectApps(draft, workload, request.clusters, connected);
}

export function connectWorkload(
  draft: ClusterDraft,
  request: ConnectRequest,
): string {
  const { component } = request;
  const workload = requireWorkload(draft, request.workload, 'workload');
  const title = titleOfWorkload(workload);
  draft.touches(subjectOf(workload));
  const app = claimApp(draft, component, workload.ref.namespace);
  if (!app) {
    throw new Refusal(
      error(
        'app-not-found',
        `The catalog has no \`${component}\`.`,
        'Correct the reference, or register the Component.',
        { field: 'component' },
      ),
    );
  }
  const before = draft.repository;
  (request.disconnect ? disconnect : connect)(draft, request, workload, app);
  warnOfStrays(draft, before);
  return request.disconnect
    ? `Disconnect \`${app.hint.name}\` from ${title}`
    : `Connect \`${app.hint.name}\` to ${title}`;
}

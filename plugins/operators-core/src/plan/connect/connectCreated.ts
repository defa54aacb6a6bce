import {
  CreateRequest,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty } from 'lodash';
import { warning } from '../../base/findings';
import { ClusterDraft } from '../ClusterDraft';
import { objectsOf } from '../create/Blueprint';
import { Design } from '../create/designWorkload';
import { refusalOf } from '../edit/attempts';
import { App } from '../findApp';
import { findWorkload } from '../workloads';
import { admission } from './admit';
import { connectApp } from './connectApp';
import { endpointOf } from './endpointOf';

/** The request with its app's namespace among those to admit, where the network policy would keep that out. */
export function withAppAdmitted(
  draft: ClusterDraft,
  request: CreateRequest,
  { files }: Design,
  { namespace }: App,
): CreateRequest | undefined {
  const [primary, ...members] = objectsOf(files);
  const admitting = admission(
    draft.recipes,
    draft.recipes.preset(request.preset ?? '')?.preset,
    { primary, members },
    { namespace, admit: true },
  );
  const own = { ...request.overrides?.[draft.name], ...admitting };
  return admitting && { ...request, overrides: { [draft.name]: own } };
}

/** Connects an app to a new workload, or as a new user to the workload that the user joins. */
export function connectCreated(
  draft: ClusterDraft,
  { connect, clusters }: CreateRequest,
  { design, app, admitted }: { design: Design; app: App; admitted: boolean },
): void {
  const made = refOf(objectsOf(design.files)[0]);
  const workload = findWorkload(
    draft,
    stringifyObjectRef(design.parent?.ref ?? made),
  );
  const endpoint = workload && endpointOf(draft.recipes, workload);
  if (!endpoint) {
    return;
  }
  const refusal = refusalOf(draft, () => {
    if (design.parent && !endpoint.users.includes(made.name)) {
      return;
    }
    const { cluster } = draft;
    connectApp(draft, {
      workload,
      endpoint,
      app: {
        ...app,
        objects: app.objects.map(({ ref }) => cluster.find(ref)!),
      },
      options: { ...connect, ...(design.parent && { user: made.name }) },
      under: 'connect.',
      clusters,
      admitted,
    });
  });
  // A connection that nobody asked for must not stop the workload.
  if (refusal && !isEmpty(connect)) {
    throw refusal;
  }
  draft.report(
    ...(refusal?.findings ?? []).map(({ message, remedy, place }) =>
      warning(
        'app-not-edited',
        `\`${app.hint.name}\` is not connected. ${message}`,
        remedy,
        place,
      ),
    ),
  );
}

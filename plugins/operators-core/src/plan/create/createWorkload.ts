import {
  ANNOTATIONS,
  CreateRequest,
  ObjectRef,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { withAnnotations } from '../../base/objects';
import { parentOf } from '../../repository/paths';
import { ClusterDraft } from '../ClusterDraft';
import { connectCreated, withAppAdmitted } from '../connect/connectCreated';
import { appNotFound, claimApp, folderOf } from '../findApp';
import { providerOf } from '../providerOf';
import { rotateSecret, warnOfUnusedValues } from '../rotateSecret';
import { requireWorkload } from '../workloads';
import { Blueprint, mapObjects, objectsOf } from './Blueprint';
import { deliverWorkload } from './deliverWorkload';
import { Design, designWorkload } from './designWorkload';
import { isAlreadyInGit, refuseLiveNamesakes } from './nameInUse';
import { stringifyWidening } from './widening';
import { widenWatch } from './widenWatch';

/** The units to wait for, and what the primary resource must remember of its operator. */
function linkToOperator(
  draft: ClusterDraft,
  { operator, namespace, files }: Design,
): { units: ObjectRef[]; annotations: Record<string, string> } {
  const kind = refOf(objectsOf(files)[0]);
  if (operator && draft.recipes.kind(kind)) {
    const { units, widening } = draft.plan.asExempt(() =>
      widenWatch(draft, operator, namespace),
    );
    return {
      units,
      annotations: widening
        ? { [ANNOTATIONS.widened]: stringifyWidening(widening) }
        : {},
    };
  }
  const provider = operator
    ? {
        units: operator.units,
        // An annotation counts as proof, so an assumption is not written down.
        operator:
          operator.units.length > 0 && !operator.assumedAs && operator.name,
      }
    : providerOf(draft, kind);
  return {
    units: provider.units,
    annotations: provider.operator
      ? { [ANNOTATIONS.operator]: provider.operator }
      : {},
  };
}

function addToGit(
  draft: ClusterDraft,
  design: Design,
  { placement }: CreateRequest,
  into: string | undefined,
): void {
  const [primary] = objectsOf(design.files);
  refuseLiveNamesakes(draft, objectsOf(design.files), 'name');
  const { units, annotations } = linkToOperator(draft, design);
  const files = mapObjects(design.files, object =>
    object === primary ? withAnnotations(object, annotations) : object,
  );
  deliverWorkload(
    draft,
    { ...design, files },
    { after: units, into, placement },
  );
}

/** Adds a workload to a cluster. A promotion brings its own `blueprint`. */
export function createWorkload(
  draft: ClusterDraft,
  request: CreateRequest,
  blueprint?: Blueprint,
): string {
  const parent = request.parent
    ? requireWorkload(draft, request.parent, 'parent')
    : undefined;
  const given = parent?.ref.namespace ?? request.namespace;
  const app = claimApp(draft, request.component, given);
  const namespace = given ?? app?.namespace;
  if (app && !namespace && app.objects.length === 0 && !request.manifests) {
    throw appNotFound(draft.name, app);
  }
  const connects = app && request.connect !== false;
  const home = { namespace, parent };
  const asked = designWorkload(draft, request, home, blueprint);
  const admitting = connects && withAppAdmitted(draft, request, asked, app);
  const design = admitting ? designWorkload(draft, admitting, home) : asked;

  if (isAlreadyInGit(draft, design.files)) {
    design.files.forEach(file =>
      (file.rotate ? rotateSecret : warnOfUnusedValues)(draft, file),
    );
  } else {
    const into = parent
      ? parentOf(parent.primary.declaredAt.path)
      : app && folderOf(draft, app, design.namespace);
    addToGit(draft, design, request, into);
  }
  if (connects) {
    connectCreated(draft, request, { design, app, admitted: !!admitting });
  }
  return `Create ${design.title}`;
}

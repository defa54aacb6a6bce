import {
  ANNOTATIONS,
  CreateRequest,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { pickBy } from 'lodash';
import { withAnnotations } from '../../base/objects';
import { Workload } from '../../inventory/types';
import { StageFile } from '../../methods/stage';
import { RunningOperator, Target } from '../Target';
import { findWorkload } from '../workloads';
import { mapObjects, objectsOf } from './Blueprint';
import { ensureOperator } from './ensureOperator';
import { fromManifests } from './fromManifests';
import { fromPreset } from './fromPreset';
import { requireTarget } from './widenWatch';

/** Where a workload goes. */
export interface Home {
  namespace?: string;
  /** The workload that it joins. */
  parent?: Workload;
}

export interface Design extends Home {
  /** Such as "Kafka cluster `events`". */
  title: string;
  /** The first object is the primary one. */
  files: StageFile[];
  operator?: RunningOperator;
}

/** Says in Git what belongs to which workload, and who owns that. */
function withIdentity(
  files: StageFile[],
  request: CreateRequest,
  parent: Workload | undefined,
): StageFile[] {
  const [primary] = objectsOf(files);
  const workload = stringifyObjectRef(parent?.ref ?? refOf(primary));
  const ownership = pickBy({
    [ANNOTATIONS.owner]: request.owner,
    [ANNOTATIONS.system]: request.system,
    [ANNOTATIONS.component]: request.component,
  }) as Record<string, string>;
  return mapObjects(files, object =>
    withAnnotations(object, {
      [ANNOTATIONS.workload]: workload,
      ...(object === primary && !parent && ownership),
    }),
  );
}

/** Installs a workload's operator where that is missing, and works out its files. */
export function designWorkload(
  target: Target,
  request: CreateRequest,
  home: Home,
  blueprint = (request.manifests ? fromManifests : fromPreset)(
    target,
    request,
    home,
  ),
): Design {
  const { parent } = home;
  const { namespace } = blueprint;
  const operator = ensureOperator(target, request, blueprint);
  if (operator) {
    requireTarget(operator, namespace);
  }
  const files = withIdentity(
    blueprint.render(operator?.version),
    request,
    parent,
  );
  const name = stringifyObjectRef(parent?.ref ?? refOf(objectsOf(files)[0]));
  const existing = findWorkload(target, name);
  target.touches({
    type: 'workload',
    namespace,
    name,
    owner: existing ? existing.owner : request.owner,
  });
  return {
    title: `${blueprint.title} \`${blueprint.name}\``,
    namespace,
    parent,
    files,
    operator,
  };
}

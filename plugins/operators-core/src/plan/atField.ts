import {
  CreateRequest,
  Finding,
  OperatorsRequest,
  stringifyObjectRef,
  UpdateRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { get, isEqual, pickBy } from 'lodash';
import { sameKind } from '../base/objects';
import { inventoryOf } from '../inventory/inventoryOf';
import { Workload } from '../inventory/types';
import { fieldAt } from '../recipes/rules/fieldAt';
import { DeployedObject } from '../repository/types';
import { parsePointer } from '../yaml/pointer';
import { PlanDraft } from './PlanDraft';
import { valuesOn } from './withOverrides';
import { manifestsOf } from './workloads';

/** The place that a rule objects to. */
interface Spot {
  cluster: string;
  workload: Workload;
  part: DeployedObject;
  pointer: string;
}

const RULE_CODES: Finding['code'][] = [
  'change-unsafe',
  'name-invalid',
  'value-guarded',
  'workload-version-unsupported',
];

function fieldOfCreate(
  { input }: PlanDraft,
  request: CreateRequest,
  { cluster, workload, part, pointer }: Spot,
): string | undefined {
  const { object, ref } = part;
  if ((request.namespace ?? ref.namespace) !== ref.namespace) {
    return undefined;
  }
  const index = request.manifests?.findIndex(
    ({ kind, metadata }) => kind === ref.kind && metadata?.name === ref.name,
  );
  if (index !== undefined && index >= 0) {
    return ['manifests', index, ...parsePointer(pointer)].join('.');
  }
  const found = input.recipes.preset(request.preset ?? '');
  // A preset that joins a workload makes one of its members.
  const made = request.parent ? part : workload.primary;
  if (
    !found ||
    made.ref.name !== request.name ||
    !sameKind(made.ref, found.preset.primary)
  ) {
    return undefined;
  }
  if (made === part && pointer === '/metadata/name') {
    return 'name';
  }
  return fieldAt(
    found,
    request.parent ? { primary: object, members: [] } : manifestsOf(workload),
    { object, pointer },
    valuesOn(cluster, request, found.preset).values,
  );
}

function fieldOfUpdate(
  { workload: name, values = {}, previous = {} }: UpdateRequest,
  { workload, part, pointer }: Spot,
): string | undefined {
  const { ref, preset, recipe, primary } = workload;
  if (name !== stringifyObjectRef(ref)) {
    return undefined;
  }
  const keys = parsePointer(pointer);
  // A form sends every value, so only those that differ from `previous` were asked for.
  const isAsked = (path: string | string[]) =>
    get(values, path) !== undefined &&
    !isEqual(get(values, path), get(previous, path));
  if (part === primary && (!preset || isAsked(keys))) {
    return ['values', ...keys].join('.');
  }
  return (
    preset &&
    fieldAt(
      { preset, recipe: recipe! },
      manifestsOf(workload),
      { object: part.object, pointer },
      pickBy(values, (_, key) => isAsked(key)),
    )
  );
}

/** Adds to a rule's finding the field of the request that led to it, so that a form can show it there. */
export function atField(
  draft: PlanDraft,
  requests: OperatorsRequest[],
  finding: Finding,
): Finding {
  const { cluster, object, pointer } = finding.place;
  if (!cluster || !pointer || !RULE_CODES.includes(finding.code)) {
    return finding;
  }
  const { repository, input } = draft;
  const inventory = inventoryOf(repository, cluster, input.recipes);
  const [found] = [...inventory.workloads, ...inventory.otherResources]
    .flatMap(workload =>
      [workload.primary, ...workload.members]
        .filter(({ ref }) => stringifyObjectRef(ref) === object)
        .map((part): Spot => ({ cluster, workload, part, pointer })),
    )
    .flatMap(spot =>
      requests.flatMap(request => {
        if (request.verb === 'create') {
          return fieldOfCreate(draft, request, spot) ?? [];
        }
        return request.verb === 'update'
          ? (fieldOfUpdate(request, spot) ?? [])
          : [];
      }),
    );
  return found
    ? { ...finding, place: { ...finding.place, field: found } }
    : finding;
}

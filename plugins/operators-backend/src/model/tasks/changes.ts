import {
  OperatorsRequest,
  PromoteRequest,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  exportPulumi,
  Inventory,
  inventoryOf,
  Plan,
  plan as planRequests,
  PlanInput,
  readSource,
  Subject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { TaskContext } from '../TaskContext';

function subjectsNamed(
  request: { operator: string } | { workload: string },
  { operators, workloads, otherResources }: Inventory,
): Omit<Subject, 'cluster'>[] {
  if ('operator' in request) {
    return operators
      .filter(({ name }) => name === request.operator)
      .map(({ name, namespace, owner }) => ({
        type: 'operator',
        name,
        namespace,
        owner,
      }));
  }
  return [...workloads, ...otherResources]
    .filter(({ ref }) => stringifyObjectRef(ref) === request.workload)
    .map(({ ref: { namespace }, owner }) => ({
      type: 'workload',
      name: request.workload,
      namespace,
      owner,
    }));
}

/** What the requests name that Git already holds, with the owners in Git. */
export function existingSubjects(
  { repository, recipes }: TaskContext,
  requests: OperatorsRequest[],
): Subject[] {
  return requests
    .filter(request => request.verb !== 'create' && request.verb !== 'install')
    .flatMap(request =>
      request.clusters.flatMap(cluster =>
        subjectsNamed(request, inventoryOf(repository, cluster, recipes)).map(
          subject => ({ ...subject, cluster }),
        ),
      ),
    );
}

/** The requests, and that part of a planner's input which a task's context lacks. */
type Planning<Input> = Omit<Input, keyof TaskContext> & {
  requests: OperatorsRequest[];
};

export function plan(
  context: TaskContext,
  { requests, ...input }: Planning<PlanInput>,
): Plan {
  return planRequests(requests, { ...context, ...input });
}

/** What a promotion takes from this repository. */
export function promotionSource(context: TaskContext, request: PromoteRequest) {
  return readSource(context, request);
}

export function pulumiModule(
  { recipes, facts }: TaskContext,
  { requests, ...input }: Planning<Parameters<typeof exportPulumi>[1]>,
): ReturnType<typeof exportPulumi> {
  return exportPulumi(requests, { recipes, facts, ...input });
}

import {
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  findLabelled,
  Observer,
  ReadFailure,
  sameRef,
  TraceSubject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { uniqBy } from 'lodash';
import { Destination } from './Destination';
import { Ties } from './readAnnotations';
import { HealthConfig } from './readHealthConfig';
import { covers } from './whereToLook';

export interface Search {
  ties: Ties[];
  destinations: Destination[];
  customResources: HealthConfig['customResources'];
}

function workloadAt({ git }: Destination, ref: ObjectRef) {
  return git?.inventory.workloads.find(workload => sameRef(workload.ref, ref));
}

/** With no cluster named, a resource is where Git declares it or else where it is found. */
function isAt(
  destination: Destination,
  ref: ObjectRef,
  observer: Observer,
  destinations: Destination[],
): boolean {
  return destinations.some(other => workloadAt(other, ref))
    ? workloadAt(destination, ref) !== undefined
    : observer.observe(ref).verdict !== 'missing';
}

/** What some entities' annotations lead to on one cluster. */
export function subjectsAt(
  destination: Destination,
  observer: Observer,
  { ties, destinations, customResources }: Search,
): { subjects: TraceSubject[]; failure?: ReadFailure } {
  const here = ties.filter(one => covers(one, destination));
  const searches = here.flatMap(({ labelled }) =>
    labelled ? findLabelled(observer, labelled, customResources) : [],
  );
  const named = here.flatMap(({ refs, clusters }) =>
    refs.filter(
      ref => clusters || isAt(destination, ref, observer, destinations),
    ),
  );
  const workloads = uniqBy(
    [...named, ...searches.flatMap(({ refs }) => refs)],
    stringifyObjectRef,
  ).map(ref => ({
    type: 'workload' as const,
    ref,
    workload: workloadAt(destination, ref),
  }));
  // What two units apply is listed as a member of itself.
  const members = workloads.flatMap(
    ({ ref, workload }) =>
      workload?.members.filter(member => !sameRef(member.ref, ref)) ?? [],
  );
  const { operators: inGit = [], outsideOperators = [] } =
    destination.git?.inventory ?? {};
  const operators = [...inGit, ...outsideOperators]
    .filter(({ name }) => here.some(({ operator }) => operator === name))
    .map(operator => ({ type: 'operator' as const, operator }));
  return {
    subjects: [
      ...operators,
      ...workloads.filter(
        ({ ref }) => !members.some(member => sameRef(member.ref, ref)),
      ),
    ],
    failure: searches.find(({ failure }) => failure)?.failure,
  };
}

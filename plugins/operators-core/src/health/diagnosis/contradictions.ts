import { compact } from 'lodash';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { Observed } from '../../status/Observer';
import { Trace } from '../chain/types';
import { isBroken } from './firstBroken';

const label = ({ ref }: Observed) => `${ref.kind} ${ref.name}`;

const isUnwell = (observed: Observed) =>
  isBroken(observed) || observed.verdict === 'progressing';

/** Such as `Running` or `NotReady`, where the object's own state is one word. */
function stateOf({ object, reason, verdict }: Observed): string {
  const notReady = object?.status?.conditions?.some?.(
    (entry: any) => entry?.type === 'NotReady' && entry.status === 'True',
  );
  const word = /^[A-Z]\w+(?=$|:)/.exec(reason)?.[0];
  return notReady ? 'NotReady' : (word ?? verdict);
}

function engineAgainstResource({ links }: Trace): string | undefined {
  const unit = links.delivery?.at(-1);
  const resource = links.resources?.find(isBroken);
  if (unit?.verdict !== 'healthy' || !resource) {
    return undefined;
  }
  const claim = sameKind(unit.ref, KINDS.application)
    ? 'Argo CD is Synced and Healthy'
    : 'Flux is Ready';
  return `${claim}, but ${label(resource)} is ${stateOf(resource)}.`;
}

function resourceAgainstPods({ links, primary }: Trace): string | undefined {
  const pods = links.pods?.filter(isUnwell) ?? [];
  if (primary.verdict !== 'healthy' || pods.length === 0) {
    return undefined;
  }
  const claim = `${label(primary)} is ${stateOf(primary)}`;
  if (!pods[0].object) {
    return `${claim}, but it has no pods.`;
  }
  const pending = pods.every(
    ({ object }) => (object?.status?.phase ?? 'Pending') === 'Pending',
  );
  const which =
    pods.length === 1
      ? `its pod ${pods[0].ref.name} is`
      : `${pods.length} of its pods are`;
  return `${claim}, but ${which} ${pending ? 'Pending' : 'not ready'}.`;
}

function workloadAgainstOperator({
  links,
  primary,
}: Trace): string | undefined {
  const { resources, pods = [], volumes = [], operator = [] } = links;
  const fine =
    resources &&
    [...resources, ...pods, ...volumes].every(
      ({ verdict }) => verdict === 'healthy',
    );
  const down = operator.some(
    deployment =>
      sameKind(deployment.ref, KINDS.deployment) &&
      isUnwell(deployment) &&
      !deployment.object?.status?.availableReplicas,
  );
  return fine && down
    ? `${label(primary)} is fine, but its operator is down: nothing will repair it, change it or update its status.`
    : undefined;
}

/** Describes where one link of the chain reports health and another contradicts it. */
export function contradictions(trace: Trace): string[] {
  return compact([
    engineAgainstResource(trace),
    resourceAgainstPods(trace),
    workloadAgainstOperator(trace),
  ]);
}

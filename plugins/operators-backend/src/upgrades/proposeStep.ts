import { UpgradeRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  branchName,
  note,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { pick } from 'lodash';
import { publishChange } from '../changes/publishChange';
import { ServiceContext } from '../ServiceContext';
import { Step } from './dueSteps';
import { Rollout } from './readRollouts';

const requestOf = ({ target, release }: Step): UpgradeRequest => ({
  verb: 'upgrade',
  operator: target.operator.name,
  clusters: [target.cluster.name],
  ...release,
});

/** A closed proposal is found by this name, so the format must not change. */
export const branchOf = (step: Step): string =>
  `${branchName([requestOf(step)])}-to-${step.release.version}`;

function reasonFor({ provenOn }: Step) {
  const why = provenOn
    ? `\`${provenOn.cluster.name}\` has run ${provenOn.operator.version}, with healthy workloads, for as long as \`operators.upgrades\` asks.`
    : 'This is the first cluster in `operators.upgrades` that has the operator.';
  return note(
    'upgrade-proposed',
    `Nobody sent this request: it is the operator's next step. ${why}`,
    'Merge it, or close it. A closed proposal is not opened again.',
  );
}

/** Whether the step has had a pull request, which someone closed or merged. */
export async function wasProposed(
  { git }: ServiceContext,
  step: Step,
): Promise<boolean> {
  const { pulls } = git.writableHost(step.target.cluster.repository.settings);
  return (await pulls.closed(branchOf(step))).length > 0;
}

/** Opens the step's pull request, and returns its address. It throws if the plan refuses. */
export async function proposeStep(
  context: ServiceContext,
  rollout: Rollout,
  step: Step,
): Promise<string | undefined> {
  const { url } = await publishChange(
    context,
    [requestOf(step)],
    {
      credentials: await context.auth.getOwnServiceCredentials(),
      ...pick(rollout, 'reviewers', 'teamReviewers', 'labels'),
    },
    { branch: branchOf(step), reason: reasonFor(step) },
  );
  return url;
}

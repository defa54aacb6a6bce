import { error, Refusal, warning } from '../../base/findings';
import { noFacts, recipes, TestRepository } from '../__testUtils__/planning';
import { PlanDraft } from '../PlanDraft';
import { refusalOf } from './attempts';

it('leaves nothing of a refused attempt in the plan but its subjects', () => {
  const repository = new TestRepository().model;
  const plan = new PlanDraft({ repository, recipes, facts: noFacts });
  const draft = plan.on('dev');
  draft.say('Stays');
  const refusal = new Refusal(error('edit-unsafe', 'No.', 'Stop.'));

  const result = refusalOf(draft, () => {
    plan.asExempt(() => draft.apply({ edits: new Map([['a.yaml', 'a: 1']]) }));
    draft.say('Goes');
    draft.step(draft.cluster.units[0].ref, 'Goes');
    draft.report(warning('edit-unsafe', 'Goes.', 'Go.'));
    draft.touches({ type: 'operator', name: 'strimzi' });
    throw refusal;
  });

  expect(result).toBe(refusal);
  expect(plan.changes()).toEqual([]);
  expect(plan).toMatchObject({
    summary: [{ sentence: 'Stays' }],
    rollout: [],
    verify: [],
    findings: [],
    exempt: [],
    subjects: [{ name: 'strimzi' }],
  });
});

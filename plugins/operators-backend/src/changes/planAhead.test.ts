import { Snapshot } from '@operator-onboarding/backstage-plugin-operators-core';
import { planAhead } from './planAhead';

const at = (commit: string, text: string) =>
  Snapshot.of(commit, new Map([['a.yaml', text]]));

function setUp() {
  const plan = jest.fn(async (snapshot, _signal) => ({
    commit: snapshot.commit,
    title: snapshot.read('a.yaml'),
  }));
  const planOn = planAhead({ repository: { snapshot: at('1', 'old') }, plan });
  return { plan, planOn, early: plan.mock.calls[0][1] };
}

it('keeps the early plan for a head that has the same files', async () => {
  const { plan, planOn, early } = setUp();
  expect(await planOn(at('2', 'old'))).toEqual({ commit: '2', title: 'old' });
  expect(plan).toHaveBeenCalledTimes(1);
  expect(early.aborted).toBe(false);
});

it('stops the early plan for good once the files differ', async () => {
  const { plan, planOn, early } = setUp();
  expect(await planOn(at('2', 'new'))).toEqual({ commit: '2', title: 'new' });
  expect(early.aborted).toBe(true);
  await planOn(at('3', 'old'));
  expect(plan).toHaveBeenCalledTimes(3);
});

it('plans again once the answers behind the early plan have lapsed', async () => {
  const { plan, planOn } = setUp();
  const later = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 5_000);
  await planOn(at('1', 'old')).finally(() => later.mockRestore());
  expect(plan).toHaveBeenCalledTimes(2);
});

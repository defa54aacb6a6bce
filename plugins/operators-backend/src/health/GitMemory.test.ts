import { GitMemory } from './GitMemory';

it('keeps a clock for each of two installs of an operator', () => {
  const memory = new GitMemory(600);
  const dev = { name: 'dev', kubernetesCluster: 'dev' };
  const [late, onTime]: any[] = ['a', 'b'].map(namespace => ({
    subject: { type: 'operator', operator: { name: 'gears', namespace } },
    trace: { isBehind: namespace === 'a' },
    chain: { diagnosis: { verdict: 'healthy' } },
  }));
  memory.note(dev, late);
  memory.note(dev, onTime);
  expect(memory.stateOf(dev, late.subject).behindSince).toBeDefined();
  expect(memory.stateOf(dev, onTime.subject).behindSince).toBeUndefined();
});

import { conclude } from './conclude';

const db = namespace => ({
  type: 'workload',
  name: 'db',
  ref: { group: 'acme.io', kind: 'Database', namespace, name: 'db' },
});
const gears = { type: 'operator', name: 'gears' };

it.each([
  [
    [gears, { ...gears, outsideGit: true }],
    'gears is healthy on both clusters.',
  ],
  [
    [db('a'), { ...db('a'), entityRef: 'resource:a/db' }],
    'db is healthy on both clusters.',
  ],
  [[db('a'), db('b')], 'Both workloads are healthy.'],
])('counts subjects by their identity: %j', (subjects, headline) => {
  const chains: any = subjects.map((subject, index) => ({
    subject,
    cluster: `c${index}`,
    diagnosis: { verdict: 'healthy' },
  }));
  expect(conclude(chains, true).headline).toBe(headline);
});

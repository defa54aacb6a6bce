import { ConfigReader } from '@backstage/config';
import { readHealthConfig } from './readHealthConfig';

const read = health =>
  readHealthConfig(new ConfigReader({ operators: { health } }));

it('has defaults, and takes numbers and flags as text', () => {
  expect(
    read({ timeoutSeconds: '2', notifications: { enabled: 'false' } }),
  ).toMatchObject({
    refreshSeconds: 10,
    timeoutMs: 2000,
    notifications: { enabled: false, intervalSeconds: 60 },
  });
  expect(read(undefined).notifications.enabled).toBe(true);
});

it.each([
  [
    { rules: [{ kind: 'Widget', current: 'status.size >' }] },
    'operators.health.rules.0.current',
  ],
  [
    { rules: [{ kind: 'Widget', current: 'true', faild: 'true' }] },
    'Did you mean `failed`',
  ],
  [{ rules: [{ current: 'true' }] }, 'operators.health.rules.0.kind'],
  [
    { notifications: { intervalSeconds: 0 } },
    'operators.health.notifications.intervalSeconds',
  ],
  [{ refreshSeconds: 0 }, 'operators.health.refreshSeconds'],
])('refuses %j', (health, message) => {
  expect(() => read(health)).toThrow(message);
});

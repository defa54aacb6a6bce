import { times } from 'lodash';
import { setTimeout } from 'node:timers/promises';
import { ApiClients } from './ApiClients';

it('has ten requests out for a repository, and holds back no other repository', async () => {
  const clients = new ApiClients({ requestMs: 60_000, secondMs: 1 });
  const post = (repository: string) =>
    clients
      .create({
        baseUrl: 'http://127.0.0.1',
        repository,
        authorization: async () => undefined,
      })
      .request(`POST /${repository}`);
  const held = [];
  const fetch = jest.spyOn(globalThis, 'fetch');
  fetch.mockImplementation(async url => {
    if (String(url).endsWith('/slow')) {
      await new Promise(release => held.push(release));
    }
    return new Response('{}');
  });

  const slow = times(11, () => post('slow'));
  await post('other');
  await setTimeout(100);
  expect(held).toHaveLength(10);

  fetch.mockImplementation(async () => new Response('{}'));
  held.forEach(release => release());
  await Promise.all(slow).finally(() => fetch.mockRestore());
});

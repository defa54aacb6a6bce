import http from 'node:http';
import path from 'node:path';
import { Files } from '../process/files';
import { startServer } from '../process/startServer';
import { BareRepository } from './BareRepository';
import { HostedRepository } from './HostedRepository';
import { close, listen, startFaultProxy } from './startFaultProxy';

/** Serves a Git host's API behind a fault proxy, and keeps its repositories on disk. */
export function startStandIn<T extends HostedRepository>(options: {
  api: http.RequestListener;
  /** Where the API looks up repositories, by their slug. */
  repositories: Map<string, T>;
  newRepository(origin: string, name: string, bare: BareRepository): T;
}) {
  return startServer('git-host', async dir => {
    const server = http.createServer(options.api);
    const proxy = await startFaultProxy(await listen(server));
    return {
      proxy,
      async createRepository(name: string, files: Files = {}): Promise<T> {
        const bare = await BareRepository.create(path.join(dir, name));
        const repository = options.newRepository(proxy.url, name, bare);
        options.repositories.set(repository.slug, repository);
        if (Object.keys(files).length > 0) {
          await repository.commit(files, { message: 'Start the repository' });
        }
        return repository;
      },
      async stop() {
        await Promise.all([proxy.stop(), close(server)]);
      },
    };
  });
}

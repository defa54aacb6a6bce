import { freePort } from './freePort';
import { projectPath } from './paths';
import { run } from './run';
import { answers, startDaemon } from './startDaemon';
import { waitFor } from './waitFor';

jest.setTimeout(120_000);

const serverOn = (port: number) => [
  '-e',
  `require('http').createServer((_, response) => response.end()).listen(${port}, '127.0.0.1')`,
];

const isGone = (port: number) =>
  fetch(`http://127.0.0.1:${port}`).then(
    () => false,
    () => true,
  );

describe('startDaemon', () => {
  it('stops the server on request', async () => {
    const port = await freePort();
    const daemon = await startDaemon('node', serverOn(port), {
      ready: answers(`http://127.0.0.1:${port}`),
    });
    expect(await isGone(port)).toBe(false);
    await daemon.stop();
    expect(await isGone(port)).toBe(true);
  });

  it('takes the server along when its starter is killed', async () => {
    const port = await freePort();
    const starter = `
      const { answers, startDaemon } = require(${JSON.stringify(projectPath('dev/sandbox/src/process/startDaemon.ts'))});
      startDaemon('node', ${JSON.stringify(serverOn(port))}, { ready: answers('http://127.0.0.1:${port}') })
        .then(() => process.stdout.write('started', () => process.kill(process.pid, 'SIGKILL')));`;
    const transform = ['--require', '@backstage/cli/config/nodeTransform.cjs'];
    const { stdout } = await run('node', [...transform, '-e', starter], {
      allowFailure: true,
    });
    expect(stdout).toBe('started');
    expect(
      await waitFor('the port', () => isGone(port), { timeout: 10_000 }),
    ).toBe(true);
  });

  it('says what a program that does not start has printed', async () => {
    await expect(
      startDaemon('no-such-program', [], { ready: async () => false }),
    ).rejects.toThrow(/did not start[^]*no-such-program: not found/);
  });
});

import { LIMITS } from '@operator-onboarding/backstage-plugin-operators-core';
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TIMEOUT_MS = 60_000;

export type ProgramResult =
  | { ok: true; output: string }
  | { ok: false; installed: boolean; problem: string };

/** Runs a program on PATH. The input goes to its stdin and nowhere else. */
export function runProgram(
  program: string,
  args: string[],
  env: Partial<NodeJS.ProcessEnv>,
  input: string,
): Promise<ProgramResult> {
  return new Promise(resolve => {
    const child = execFile(
      program,
      args,
      {
        env: env as NodeJS.ProcessEnv,
        timeout: TIMEOUT_MS,
        maxBuffer: LIMITS.fileBytes,
      },
      (failure, output, stderr) =>
        resolve(
          failure
            ? {
                ok: false,
                installed: failure.code !== 'ENOENT',
                problem: stderr.trim() || 'it stopped without a message',
              }
            : { ok: true, output },
        ),
    );
    // It may exit before it reads, and its exit code then tells why.
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** Gives `use` the path of a file that is alone in its folder, and removes both afterwards. */
export async function withTempFile<T>(
  name: string,
  text: string,
  use: (file: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'operators-secrets-'));
  try {
    const file = join(folder, name);
    await writeFile(file, text);
    return await use(file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

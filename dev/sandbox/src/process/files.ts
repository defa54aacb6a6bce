import { readdirSync, readFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Texts by their paths from a root. */
export type Files = Record<string, string>;

/** Makes an empty temporary directory. */
export function makeTempDir(name: string): Promise<string> {
  return fs.mkdtemp(path.join(tmpdir(), `sandbox-${name}-`));
}

/** Runs `work` in a temporary directory that holds these files, and then removes it. */
export async function withTempDir<T>(
  files: Files,
  work: (dir: string) => Promise<T>,
): Promise<T> {
  const dir = await makeTempDir('work');
  try {
    await writeFiles(dir, files);
    return await work(dir);
  } finally {
    await remove(dir);
  }
}

/** Removes a file or a whole directory, if it is there. */
export function remove(target: string): Promise<void> {
  return fs.rm(target, { recursive: true, force: true, maxRetries: 3 });
}

/** Writes files below a directory. `null` deletes. */
export async function writeFiles(
  dir: string,
  files: Record<string, string | null>,
): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    const target = path.join(dir, name);
    if (text === null) {
      await remove(target);
    } else {
      await fs.mkdir(path.dirname(target), { recursive: true });
      await fs.writeFile(target, text);
    }
  }
}

/** The sorted paths of the files below a directory, without Git's own. */
export function listFiles(dir: string): string[] {
  const entries = readdirSync(dir, {
    recursive: true,
    withFileTypes: true,
  });
  return entries
    .filter(entry => entry.isFile())
    .map(entry => path.relative(dir, path.join(entry.parentPath, entry.name)))
    .filter(name => !name.startsWith('.git/'))
    .sort();
}

/** Reads every file below a directory. */
export function readFiles(dir: string): Files {
  return Object.fromEntries(
    listFiles(dir).map(name => [
      name,
      readFileSync(path.join(dir, name), 'utf8'),
    ]),
  );
}

import { chmod } from 'node:fs/promises';
import path from 'node:path';
import { writeFiles } from '../process/files';

const SETTINGS = 'custom/conf/app.ini';

/** Where the Gitea in `dir` keeps the repository `owner/name`. */
export function repositoryPath(dir: string, slug: string): string {
  return path.join(dir, 'repositories', `${slug.toLowerCase()}.git`);
}

/** Prepares `dir` for a Gitea that needs no set-up and calls nobody. */
export async function writeGiteaSettings(
  dir: string,
  port: number,
): Promise<void> {
  const hooks = gitHooks(path.join(dir, SETTINGS));
  await writeFiles(dir, { [SETTINGS]: appIni(dir, port), ...hooks });
  for (const name of Object.keys(hooks))
    await chmod(path.join(dir, name), 0o755);
}

/**
 * Gitea's stock hooks start its large binary three times for each push. These
 * start it only where it has work to do: it ignores its own internal pushes,
 * and its `update` hook only protects the refs of pull requests.
 */
function gitHooks(settings: string): Record<string, string> {
  const hook = (command: string) =>
    `#!/bin/sh\n[ "$GITEA_INTERNAL_PUSH" = true ] || ${command}\n`;
  const gitea = `GOGC=off exec gitea hook --config='${settings}'`;
  return {
    'hooks/pre-receive': hook(`${gitea} pre-receive`),
    'hooks/update': hook('case $1 in refs/pull/*) exit 1 ;; esac'),
    'hooks/post-receive': hook(`${gitea} post-receive`),
  };
}

function appIni(dir: string, port: number): string {
  return `RUN_MODE = prod
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true

[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
DOMAIN = 127.0.0.1
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true

[repository]
ROOT = ${dir}/repositories

[git.config]
core.hooksPath = ${dir}/hooks
core.fsync = none
maintenance.auto = false
receive.autogc = false

[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000

[security]
INSTALL_LOCK = true
; Basic authentication hashes on every request, so keep it cheap.
PASSWORD_HASH_ALGO = pbkdf2$1$16

[service]
DISABLE_REGISTRATION = true

[webhook]
ALLOWED_HOST_LIST = loopback

[api]
MAX_RESPONSE_ITEMS = 1000

; A job starts at once: nothing polls for it, or waits for a batch to fill.
[queue]
TYPE = channel
BATCH_LENGTH = 1

; A channel notes a job as waiting only after handing it over. Where the worker
; is quicker, the note stays, and that pull request is "checking" for ever.
[queue.pr_patch_checker]
TYPE = level

[indexer]
ISSUE_INDEXER_TYPE = db

[picture]
DISABLE_GRAVATAR = true

[actions]
ENABLED = false

[cron.update_checker]
ENABLED = false

[log]
; At this level it says when it listens.
LEVEL = Info
logger.router.MODE =
`;
}

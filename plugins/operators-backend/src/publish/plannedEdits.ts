import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  FileChange,
  note,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { GitTree } from '@operator-onboarding/backstage-plugin-operators-node';
import { mapConcurrently } from '../git/concurrency';
import { blobSha, fileEntry } from '../git/entries';
import { TreeEdits } from '../git/types';
import { encryptSecrets } from '../secrets/encryptSecrets';
import { encryptorOf, isSecretChange } from '../secrets/secretFile';
import { hasNewTyped, rememberTyped } from '../secrets/typedValues';
import { ReadText } from './commitRecord';
import { Attempt } from './types';

/** Reads a blob from the host, unless the plan already holds its text. */
export function textReader({ host, plan }: Attempt): ReadText {
  const known = new Map(
    plan.changes.flatMap(({ before }) =>
      before === undefined ? [] : [[blobSha(before), before]],
    ),
  );
  return async ({ sha, text }) =>
    text ?? known.get(sha) ?? (await host.blob(sha)).toString();
}

/** The encrypted files of an open pull request that still serve, by path. */
async function keptSecrets(attempt: Attempt, head?: GitTree) {
  const { secrets, unattended } = attempt.options;
  const kept = new Map<string, string>();
  const changes = attempt.plan.changes.filter(isSecretChange);
  await mapConcurrently(changes, async change => {
    const entry = head?.entries.get(change.path);
    const inBase = attempt.base.tree.entries.get(change.path);
    if (
      entry &&
      entry.sha !== inBase?.sha &&
      (unattended || !change.rotate) &&
      !hasNewTyped(change, secrets, entry.sha)
    ) {
      const text = (await attempt.host.blob(entry.sha)).toString();
      if (encryptorOf(change).isEncryptionOf(change, text)) {
        kept.set(change.path, text);
      }
    }
  });
  return kept;
}

/**
 * The plan's files as they will be committed. Each Secret is encrypted once,
 * so that a later attempt recognises what an earlier one wrote.
 */
export async function plannedEdits(
  attempt: Attempt,
  head?: GitTree,
): Promise<{ edits: TreeEdits; findings: Finding[] }> {
  const { plan, base, snapshot, options } = attempt;
  const { encrypted } = attempt.progress;
  const keyOf = (change: FileChange) => JSON.stringify(change);
  const kept = await keptSecrets(attempt, head);
  const pending = plan.changes
    .filter(isSecretChange)
    .filter(change => !kept.has(change.path) && !encrypted.has(keyOf(change)));
  const { changes } = await encryptSecrets(
    { ...plan, changes: pending },
    snapshot,
    options.secrets,
  );
  changes.forEach(({ after }, at) => {
    encrypted.set(keyOf(pending[at]), after!);
    rememberTyped(pending[at], options.secrets, after!);
  });

  const edits = plan.changes.map(change => {
    const { path } = change;
    const text = isSecretChange(change)
      ? (kept.get(path) ?? encrypted.get(keyOf(change)))
      : change.after;
    const replaced = base.tree.entries.get(path);
    const entry = text === undefined ? undefined : fileEntry(text, replaced);
    return [path, entry] as const;
  });
  const findings = [...kept.keys()].map(path =>
    note(
      'secret-kept',
      `\`${path}\` keeps the values that the pull request already holds.`,
      'Type new values, or set `rotate` on the secret, to replace them.',
      { path },
    ),
  );
  return { edits: new Map(edits), findings };
}
